package flick

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"time"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

const (
	// drawnAfter is how many turns in a row may remove no piece and damage no king.
	drawnAfter = 12
	setupTime  = 60 * time.Second
	// unveiling lets the players look at the two armies before a clock runs.
	unveiling = time.Second
)

// A Game is a board at rest. It implements engine.Arranged.
type Game struct {
	version engine.RulesVersion

	roles [NoPiece]Role // NoRole for a piece that is not on the board
	at    [NoPiece]Point
	life  [2]Life
	turn  engine.Turn
	quiet uint8 // turns since a piece was removed or a king damaged

	arranging, hidden bool
}

// Turn is both sides' until one has a hidden setup, and then the other's.
func (g *Game) Turn() engine.Turn { return g.turn }

// SetupTime implements engine.Arranged.
func (g *Game) SetupTime() time.Duration {
	if g.arranging {
		return setupTime
	}
	return 0
}

// Hidden reports that the armies are being arranged unseen.
func (g *Game) Hidden() bool { return g.hidden }

// Life is what is left of a king's life.
func (g *Game) Life(side engine.Side) Life { return g.life[side] }

// Piece is the piece with an ID. Its role is NoRole if it is not on the board.
func (g *Game) Piece(id ID) Piece { return Piece{id, g.roles[id], g.at[id]} }

// Pieces gives the pieces on the board, in the order of their IDs.
func (g *Game) Pieces() iter.Seq[Piece] { return g.between(0, NoPiece) }

// Army gives one side's pieces on the board.
func (g *Game) Army(side engine.Side) iter.Seq[Piece] {
	return g.between(firstOf(side), firstOf(side)+armySize)
}

func (g *Game) between(first, end ID) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for id := first; id < end; id++ {
			if g.roles[id] != board.NoRole && !yield(g.Piece(id)) {
				return
			}
		}
	}
}

func (g *Game) put(p Piece) { g.roles[p.ID], g.at[p.ID] = p.Role, p.At }

// Legal lists the side's king moves. Shots and setups are too many to list.
func (g *Game) Legal(side engine.Side) (actions []engine.Action) {
	for _, s := range g.KingSquares(side) {
		actions = append(actions, KingMoveAction(s))
	}
	return actions
}

// Apply plays an action given in its canonical text.
func (g *Game) Apply(side engine.Side, action engine.Action) (engine.Step, error) {
	d, err := g.read(side, string(action))
	if err != nil {
		return engine.Step{}, err
	}
	if d.Action() != action {
		return engine.Step{}, message.Errorf("%.40q must be written %s", action, d.Action())
	}
	return d.play(g), nil
}

// pass ends a turn of play.
func (g *Game) pass(eventful bool) {
	g.quiet++
	if eventful {
		g.quiet = 0
	}
	g.turn = engine.TurnOf(g.turn.Side().Other())
	if g.Outcome().Over() {
		g.turn = engine.TurnOver
	}
}

// Outcome is how the game ended by its own rules.
func (g *Game) Outcome() engine.Outcome {
	switch white, black := g.life[engine.White] > 0, g.life[engine.Black] > 0; {
	case !white && !black:
		return engine.Draw(BothKingsFell)
	case !white:
		return engine.Win(engine.Black, KingFell)
	case !black:
		return engine.Win(engine.White, KingFell)
	case g.quiet >= drawnAfter:
		return engine.Draw(TwelveTurns)
	}
	return engine.Outcome{}
}

// TurnsToDraw is how many more uneventful turns would draw the game.
func (g *Game) TurnsToDraw() int { return drawnAfter - int(g.quiet) }

// Resolve always fails.
func (*Game) Resolve(engine.Seed) (engine.Step, error) {
	return engine.Step{}, errors.New("flick chess has no chance turns")
}

// Claims is always empty.
func (*Game) Claims() []engine.Reason { return nil }

// OutOfTime always loses.
func (*Game) OutOfTime(side engine.Side) engine.Outcome {
	return engine.Win(side.Other(), engine.Timeout)
}

// AppendState appends the rules' tag, the turn, the counters and every piece.
func (g *Game) AppendState(b []byte) []byte {
	b = fmt.Appendf(b, "flick/%d\x00", g.version)
	b = append(b, byte(g.turn), g.quiet, byte(g.life[engine.White]), byte(g.life[engine.Black]))
	for p := range g.Pieces() {
		b = append(b, byte(p.ID), byte(p.Role))
		b = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(b, uint64(p.At.X)), uint64(p.At.Y))
	}
	return b
}
