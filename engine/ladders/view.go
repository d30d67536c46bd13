package ladders

import (
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/message"
)

// Mode is the game that is being played.
func (g *Game) Mode() Mode { return g.position.site.mode }

// Layout is the layout's number, or 0 if the game began from a given position.
func (g *Game) Layout() int { return g.position.site.layout }

// Ground is the floor on which the armies start. In Classic it is this lane's board, and the game has no other.
func (g *Game) Ground() Floor { return g.position.site.ground }

// Unlocked reports whether a floor's pieces are in play.
func (g *Game) Unlocked(f Floor) bool { return g.position.unlocked[f] }

// Mover is the side whose turn it is, or would be but for a chance turn or the end.
func (g *Game) Mover() engine.Side { return g.position.turn }

// MoveNumber is the number that a score sheet gives the next action.
func (g *Game) MoveNumber() int { return int(g.position.plies/2) + 1 }

// Checked is the square of the king that is in check, or NoSquare.
func (g *Game) Checked() Square {
	if p := &g.position; p.won == "" && p.inCheck(p.turn) {
		return p.kings[p.turn]
	}
	return NoSquare
}

// UnderAirstrike reports that the mover's king is in check from an airstrike that the enemy holds.
func (g *Game) UnderAirstrike() bool {
	king := g.Checked()
	return king != NoSquare && g.position.underAirstrike(king, g.position.turn)
}

// A Cell is all that is on a square.
type Cell struct {
	Piece   chess.Piece
	Laser   Laser // the piece's, or in Escape its category's
	Tanks   int   // the piece's tank calls
	Carrier bool  // the piece has the enemy's flag
	Pickup  Pickup
	Ladder  bool
	// Goal is the side that is making for this square: its gate, the enemy's keep, or the home of the enemy's flag. It
	// may be Nobody.
	Goal engine.Side
	// Flag is the side whose flag stands here, at its home. It may be Nobody.
	Flag engine.Side
}

// At describes a square.
func (g *Game) At(s Square) Cell {
	p, u := &g.position, g.position.unit(s)
	c := Cell{u.Piece, *p.laserOf(s), int(u.tanks), u.flag, p.pickupAt(s), p.site.isLadder(s), engine.Nobody, engine.Nobody}
	for side := range engine.Nobody {
		if p.site.goalOn(side, s.Floor()).Has(s.Flat()) {
			c.Goal = side
		}
		if p.site.mode == Flag && c.Goal == side && !p.stocks[side].carrying {
			c.Flag = side.Other()
		}
	}
	return c
}

// Used lists the ladders that the piece on a square may not step on again.
func (g *Game) Used(s Square) []Square { return g.position.site.laddersIn(g.position.unit(s).record) }

// Arrival is the ladder beside which a side's piece comes out, if it takes the ladder on a square.
func (g *Game) Arrival(rung Square, side engine.Side) Square {
	beside, _ := g.position.site.landing(g.position.site.ladderAt(rung), side)
	return beside
}

// A Weapon is a laser or tank calls, with the holder. In Escape a laser's holder is a category, and At is NoSquare.
type Weapon struct {
	Holder chess.Role
	At     Square
	Laser  Laser
	Tanks  int
}

// Holdings is all that a side holds.
type Holdings struct {
	Bank, Airstrikes, KingLives int
	SiegeTurns                  int // in a row, begun with a piece in the keep
	Carrying                    bool
	Weapons                     []Weapon
}

// Holdings lists what a side holds.
func (g *Game) Holdings(side engine.Side) Holdings {
	s := g.position.stocks[side]
	h := Holdings{int(s.bank), int(s.airstrikes), int(s.kingLives), int(s.siege), s.carrying, nil}
	for role, laser := range s.shared {
		if laser.Shots > 0 {
			h.Weapons = append(h.Weapons, Weapon{chess.Role(role), NoSquare, laser, 0})
		}
	}
	g.position.eachUnit(func(at Square, u *unit) {
		if u.Side == side && (u.laser.Shots > 0 || u.tanks > 0) {
			h.Weapons = append(h.Weapons, Weapon{u.Role, at, u.laser, int(u.tanks)})
		}
	})
	return h
}

// Refusal says why the mover may not make a play, or is nil if it may. A Move needs no exit and no promotion, and a
// Summon no square.
func (g *Game) Refusal(a Play) error {
	w := actionSpec{a.Kind, chess.NoRole, a.Role, anywhere, anywhere, anywhere}
	for place, s := range map[*spot]Square{&w.from: a.From, &w.to: a.To, &w.exit: a.Exit} {
		if s != NoSquare {
			*place = spotOf(s)
		}
	}
	p := &g.position
	switch {
	case g.Turn().Side() == engine.Nobody:
		return message.Errorf("it is nobody's turn")
	case slices.ContainsFunc(g.plays, func(legal Play) bool { return p.matches(w, legal) }):
		return nil
	case a.Kind == Summon && a.To == NoSquare:
		f := p.kings[p.turn].Floor()
		w.to = spotOf(f.At(nearest(p.free(f), p.kings[p.turn].Flat()&7^chess.Square(56*p.turn), p.turn) & 63))
	}
	return message.Errorf("%v", p.whyNot(w))
}

// MovesLike reports that the piece on one square would go to another on an empty floor, if it might also castle and capture.
func (g *Game) MovesLike(from, to Square) bool {
	piece := g.position.unit(from).Piece
	return openReach(piece, from).Has(to.Flat()) || slices.ContainsFunc(g.Castlings(piece.Side), func(a Play) bool {
		return a.From == from && a.To == to
	})
}

// Castlings lists, without exits, the ways in which a side keeps the right to castle.
func (g *Game) Castlings(side engine.Side) (plays []Play) {
	for rooks := g.position.castling & half(side); rooks != 0; rooks = rooks.Rest() {
		plays = append(plays, castlingPlay(g.position.kings[side], rooks.First()))
	}
	return plays
}

// MayPremove reports whether a piece might be able to go between two squares of a floor once the opponent has acted.
// A ladder trip needs a choice of exit, so it is never one.
func (g *Game) MayPremove(piece chess.Piece, from, to Square) bool {
	rungs := g.position.site.rungs[from.Floor()]
	return g.Unlocked(from.Floor()) && openReach(piece, from).Has(to.Flat()) && (between(from, to)|to.bit())&rungs == 0
}
