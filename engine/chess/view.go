package chess

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

type (
	// A Square is numbered from a1 (0), along each rank, to h8 (63).
	Square = board.Square
	// A Role is a kind of piece.
	Role = board.Role
	// A Piece is a role of one side. The zero value is an empty square.
	Piece = board.Piece
)

// The roles, and the values that stand for none.
const (
	NoSquare = board.NoSquare
	NoRole   = board.NoRole
	Pawn     = board.Pawn
	Knight   = board.Knight
	Bishop   = board.Bishop
	Rook     = board.Rook
	Queen    = board.Queen
	King     = board.King
)

// SquareAt is the square on a file and a rank, both counted from 0.
func SquareAt(file, rank int) Square { return board.SquareAt(file, rank) }

// A Move is a legal action with its squares, so that screens never parse notation.
type Move struct {
	Action    engine.Action
	From, To  Square
	Rook      Square // the castling rook, or NoSquare
	Promotion Role
	Captures  bool
}

// Slide is the event of a piece going from one square to another. Castling has two, the king's first.
type Slide struct{ From, To Square }

// Capture is the event of a piece leaving the board.
type Capture struct {
	At    Square
	Piece Piece
}

// Check is the event of a king coming under attack.
type Check struct{}

// Cue is the sound of a move.
func (Slide) Cue() engine.Cue { return engine.CueMove }

// Cue is the sound of a capture.
func (Capture) Cue() engine.Cue { return engine.CueCapture }

// Cue is the sound of a check.
func (Check) Cue() engine.Cue { return engine.CueCheck }

func (g *Game) events(m board.Move) []engine.Event {
	if m.IsCastle() {
		king, rook := m.CastleTargets()
		return []engine.Event{Slide{m.From(), king}, Slide{m.To(), rook}}
	}
	events := []engine.Event{Slide{m.From(), m.To()}}
	if at := g.position.Victim(m); at != NoSquare {
		events = append(events, Capture{at, g.position.At(at)})
	}
	return events
}

// Pieces gives the piece on every square.
func (g *Game) Pieces() (pieces [64]Piece) {
	for s := range NoSquare {
		pieces[s] = g.position.At(s)
	}
	return pieces
}

// Mover is the side whose move it is, or would be if the game were not over.
func (g *Game) Mover() engine.Side { return g.position.Turn() }

// MoveNumber is the number that a score sheet gives the next move.
func (g *Game) MoveNumber() int { return g.position.MoveNumber() }

// Checked is the square of the king that is in check, or NoSquare.
func (g *Game) Checked() Square {
	if g.position.InCheck() {
		return g.position.King(g.position.Turn())
	}
	return NoSquare
}

// Moves lists the legal moves with their squares.
func (g *Game) Moves() (moves []Move) {
	if g.outcome.Over() {
		return nil
	}
	for _, m := range g.position.Moves() {
		move := Move{g.action(m), m.From(), m.To(), NoSquare, m.Promotion(), g.position.Victim(m) != NoSquare}
		if m.IsCastle() {
			move.Rook = m.To()
			move.To, _ = m.CastleTargets()
		}
		moves = append(moves, move)
	}
	return moves
}

// Surplus lists the enemy pieces that a side is up by, greatest first, and its lead in pawns, which may be negative.
func (g *Game) Surplus(side engine.Side) (won []Piece, lead int) {
	for role := Queen; role >= Pawn; role-- {
		all := g.position.All(role)
		ahead := (all & g.position.Army(side)).Count() - (all & g.position.Army(side.Other())).Count()
		lead += ahead * [...]int{Pawn: 1, Knight: 3, Bishop: 3, Rook: 5, Queen: 9}[role]
		for range ahead {
			won = append(won, Piece{Side: side.Other(), Role: role})
		}
	}
	return won, lead
}
