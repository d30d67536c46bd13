package tavreli

import (
	"strings"

	"rookery/engine"
)

// A Move is a legal action with its squares, so that screens never parse notation.
type Move struct {
	Action   engine.Action
	From, To Square
	Count    int
	Champion Square // the one that castles, or no square
	Captures bool
}

// Slide is the event of the top of a tower going to another square. Castling has two, the magus's first.
type Slide struct {
	From, To Square
	Count    int
	captures bool
}

// Check is the event of a magus coming under attack.
type Check struct{}

// Cue is the sound of a move or a capture.
func (s Slide) Cue() engine.Cue {
	if s.captures {
		return engine.CueCapture
	}
	return engine.CueMove
}

// Cue is the sound of a check.
func (Check) Cue() engine.Cue { return engine.CueCheck }

func (p *position) captures(m move) bool {
	return p.bySide[p.turn.Other()&1].Has(m.to) || p.takesInPassing(m)
}

func (p *position) events(m move) []engine.Event {
	events := []engine.Event{Slide{m.from, m.to, int(m.count), p.captures(m)}}
	if partner := champion(m); p.castles(m) {
		events = append(events, Slide{From: partner.from, To: partner.to, Count: 1})
	}
	return events
}

// Tower lists the pieces on a square, from the top.
func (g *Game) Tower(s Square) []Piece { return g.position.tower(s) }

// Mover is the side whose move it is, or would be if the game were not over.
func (g *Game) Mover() engine.Side { return g.position.turn }

// MoveNumber is the number that a score sheet gives the next move.
func (g *Game) MoveNumber() int { return int(g.position.plies/2) + 1 }

// Checked is the square of the magus who is in check, or no square.
func (g *Game) Checked() Square {
	if p := &g.position; p.checkers(p.turn) != 0 {
		return p.magus(p.turn)
	}
	return noSquare
}

// Moves lists the legal moves with their squares.
func (g *Game) Moves() (moves []Move) {
	p := &g.position
	if g.outcome.Over() {
		return nil
	}
	for _, m := range p.moves() {
		partner := noSquare
		if p.castles(m) {
			partner = champion(m).from
		}
		moves = append(moves, Move{p.action(m), m.from, m.to, int(m.count), partner, p.captures(m)})
	}
	return moves
}

// MayPremove reports whether a piece might be able to go between two squares once the opponent has moved.
func MayPremove(piece Piece, from, to Square) bool {
	side, next := piece.Side(), ahead(piece.Side(), from)
	switch piece.Kind() {
	case Warrior:
		return to == next || to == ahead(side, next) && piece&hasRight != 0 || piece.attacks(from, 0).Has(to)
	case Magus:
		return from.Distance(to) == 1 || from == 4+56*Square(side) && (to == from+2 || to == from-2)
	default:
		return piece.attacks(from, 0).Has(to)
	}
}

// Prisoners counts the enemy pieces in a side's towers.
func (g *Game) Prisoners(side engine.Side) (count int) {
	for b := g.position.bySide[side]; b != 0; b = b.Rest() {
		for _, piece := range g.Tower(b.First()) {
			if piece.Side() != side {
				count++
			}
		}
	}
	return count
}

// Draft is the tower that a square's text in a FEN gives, from its top, whether or not the rules allow it there.
func Draft(s Square, text string) (tower []Piece) {
	for text != "" {
		var alone position
		first := pieceText.FindString(text)
		if first == "" || alone.stack(s, first, new(slot)) != nil {
			break
		}
		// Only the top of a tower is promoted by its place.
		piece := alone.top(s)
		if tower != nil && !strings.ContainsAny(first, "Hh~") {
			piece &^= isPromoted
		}
		tower, text = append(tower, piece), text[len(first):]
	}
	return tower
}
