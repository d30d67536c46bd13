package flick

import (
	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// Life is what a king can take before he falls.
type Life int16

// FullLife is what a king starts with.
const FullLife Life = 100

// King is a side's king, or NoPiece before his setup and after his fall.
func (g *Game) King(side engine.Side) ID {
	for p := range g.Army(side) {
		if p.Role == board.King {
			return p.ID
		}
	}
	return NoPiece
}

// KingMove is the event of a king being put on a square.
type KingMove struct {
	King     ID
	From, To Point
}

// Cue is the sound of a move.
func (KingMove) Cue() engine.Cue { return engine.CueMove }

// KingMoveAction is the action that puts the mover's king on a square.
func KingMoveAction(to Square) engine.Action { return engine.Action("K@" + to.String()) }

// KingSquares lists where a side's king may be put now.
func (g *Game) KingSquares(side engine.Side) (squares []Square) {
	if g.arranging || g.turn != engine.TurnOf(side) {
		return nil
	}
	for s := range board.NoSquare {
		if move := (KingMove{King: g.King(side), To: Centre(s)}); halfOf(s) == side && g.obstacle(move) == NoPiece {
			squares = append(squares, s)
		}
	}
	return squares
}

// obstacle is the piece that the king would touch, or he himself if he already stands there.
func (g *Game) obstacle(m KingMove) ID {
	placed := Piece{m.King, board.King, m.To}
	for p := range g.Pieces() {
		if p == placed || p.ID != m.King && p.disc().Touches(placed.disc()) {
			return p.ID
		}
	}
	return NoPiece
}

func (g *Game) kingMove(side engine.Side, to Square) (KingMove, error) {
	king := g.King(side)
	m := KingMove{king, g.at[king], Centre(to)}
	if err := checkHalf(side, to); err != nil {
		return m, message.Errorf("a king moves only within his own half: %w", err)
	}
	switch obstacle := g.obstacle(m); obstacle {
	case NoPiece:
		return m, nil
	case king:
		return m, message.Errorf("the king already stands on %v", to)
	default:
		return m, message.Errorf("a king may not be put where he touches a piece, and on %v he would touch the %v %v",
			to, g.roles[obstacle].Name(), obstacle)
	}
}

// Action is the action that makes the move.
func (m KingMove) Action() engine.Action { return KingMoveAction(SquareUnder(m.To)) }

func (m KingMove) after(g *Game) Game {
	next := *g
	next.at[m.King] = m.To
	next.pass(false)
	return next
}

func (m KingMove) play(g *Game) engine.Step {
	return engine.Step{Next: new(m.after(g)), Label: string(m.Action()), Events: []engine.Event{m}}
}
