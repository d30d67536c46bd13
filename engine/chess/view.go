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

// InPocket stands for the pocket as the place that a piece is dropped from. It is above NoSquare.
func InPocket(role Role) Square { return NoSquare + Square(role) }

// A Move is a legal action with its squares, so that screens never parse notation.
type Move struct {
	Action    engine.Action
	From, To  Square // From is InPocket for a drop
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

// Blast is the event of an explosion. Each piece that it takes, the captor too, has its own Capture.
type Blast struct{ At Square }

// Cue is the sound of an explosion.
func (Blast) Cue() engine.Cue { return engine.CueBlast }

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
	events := []engine.Event{Slide{origin(m), m.To()}}
	switch at := g.position.Victim(m); {
	case at == NoSquare:
	case g.Variant() == Atomic:
		for b := g.position.Blast(m); b != 0; b = b.Rest() {
			events = append(events, Capture{b.First(), g.position.At(b.First())})
		}
		events = append(events, Blast{m.To()})
	default:
		events = append(events, Capture{at, g.position.At(at)})
	}
	return events
}

func origin(m board.Move) Square {
	if m.IsDrop() {
		return InPocket(m.Role())
	}
	return m.From()
}

// Variant is the game that is being played.
func (g *Game) Variant() Variant { return g.position.Variant() }

// A Pocket counts the pieces in hand, by role.
type Pocket = board.Pocket

// Pocket is what a side may drop, in crazyhouse.
func (g *Game) Pocket(side engine.Side) Pocket { return g.position.Pocket(side) }

// ChecksToWin is how many checks win three-check.
const ChecksToWin = board.ChecksToWin

// ChecksGiven counts a side's checks, in three-check.
func (g *Game) ChecksGiven(side engine.Side) int { return g.position.ChecksGiven(side) }

// IsGoal reports whether a king wins by reaching a square: the hill, or the finish line.
func (g *Game) IsGoal(s Square) bool {
	return g.Variant() == KingOfTheHill && board.Hill.Has(s) || g.Variant() == RacingKings && s.Rank() == 7
}

// Count is the number of a side's pieces on the board.
func (g *Game) Count(side engine.Side) int { return g.position.Army(side).Count() }

// MustCapture reports that the rules force the mover to capture.
func (g *Game) MustCapture() bool {
	moves := g.Moves()
	return g.Variant() == Antichess && len(moves) > 0 && moves[0].Captures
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
		move := Move{g.action(m), origin(m), m.To(), NoSquare, m.Promotion(), g.position.Victim(m) != NoSquare}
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
