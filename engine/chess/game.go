package chess

import (
	"errors"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// The draw rules' limits, in occurrences of a position and in plies without a capture or pawn move.
const (
	claimRepeats, automaticRepeats = 3, 5
	claimQuiet, automaticQuiet     = 100, 150
)

// A Game is a position with as much of its past as repetition needs. It implements engine.Game.
type Game struct {
	position  board.Position
	previous  *Game // nil after a move that cannot be undone
	repeats   uint8 // how often the position has stood, this time included
	recounted bool  // no draw is automatic
	outcome   engine.Outcome
}

func newGame(position board.Position, previous *Game, recounted bool) *Game {
	g := &Game{position: position, repeats: 1, recounted: recounted}
	// In crazyhouse a capture or a pawn's move can be undone by a drop.
	if position.QuietPlies() > 0 || position.Variant() == Crazyhouse {
		g.previous = previous
	}
	for past := g.previous; past != nil; past = past.previous {
		if past.position.Repeats(&g.position) {
			g.repeats = min(past.repeats+1, automaticRepeats)
			break
		}
	}
	g.outcome = g.judge()
	return g
}

func (g *Game) judge() engine.Outcome {
	switch ending := g.position.Outcome(); {
	case ending.Over() || g.recounted:
		return ending
	case g.dead():
		return engine.Draw(engine.DeadPosition)
	case g.repeats >= automaticRepeats:
		return engine.Draw(engine.Fivefold)
	case idlePlies(&g.position) >= automaticQuiet:
		return engine.Draw(engine.SeventyFiveMoves)
	}
	return engine.Outcome{}
}

// idlePlies is what the 50- and 75-move rules count. Crazyhouse has neither.
func idlePlies(p *board.Position) int {
	if p.Variant() == Crazyhouse {
		return 0
	}
	return p.QuietPlies()
}

// Turn is the side to move, until the game is over.
func (g *Game) Turn() engine.Turn {
	if g.outcome.Over() {
		return engine.TurnOver
	}
	return engine.TurnOf(g.position.Turn())
}

// Legal lists the side's moves in UCI form.
func (g *Game) Legal(side engine.Side) []engine.Action {
	if g.Turn() != engine.TurnOf(side) {
		return nil
	}
	moves := g.position.Moves()
	actions := make([]engine.Action, len(moves))
	for i, m := range moves {
		actions[i] = g.action(m)
	}
	return actions
}

func (g *Game) action(m board.Move) engine.Action {
	return engine.Action(m.UCI(g.Variant()))
}

func (g *Game) find(text string, legal []board.Move) (board.Move, error) {
	if g.outcome.Over() {
		return 0, message.Errorf("%.40q cannot be played: the game is over", text)
	}
	return g.position.ParseMove(text, legal)
}

// Parse gives the canonical action for a move typed in UCI, SAN or long algebraic notation.
func (g *Game) Parse(text string) (engine.Action, error) {
	m, err := g.find(text, g.position.Moves())
	if err != nil {
		return "", err
	}
	return g.action(m), nil
}

// Apply plays a move given exactly as Legal writes it.
func (g *Game) Apply(side engine.Side, action engine.Action) (engine.Step, error) {
	if !g.outcome.Over() && side != g.position.Turn() {
		return engine.Step{}, message.Errorf("it is %s's turn", g.position.Turn().Name())
	}
	var legal board.MoveList
	g.position.Generate(&legal)
	m, err := g.find(string(action), legal.All())
	if err != nil {
		return engine.Step{}, err
	}
	if g.action(m) != action {
		return engine.Step{}, message.Errorf("%.40q must be written %s", action, g.action(m))
	}
	position := g.position
	position.PlayUnchecked(m)
	next := newGame(position, g, g.recounted)
	step := engine.Step{
		Next: next, Label: g.position.SAN(m, legal.All()) + position.Mark(position.CountMoves() > 0), Events: g.events(m),
	}
	if position.InCheck() {
		step.Events = append(step.Events, Check{})
	}
	return step, nil
}

// Resolve always fails.
func (g *Game) Resolve(engine.Seed) (engine.Step, error) {
	return engine.Step{}, errors.New("chess has no chance turns")
}

// Outcome is how the game ended by its own rules.
func (g *Game) Outcome() engine.Outcome { return g.outcome }

// Claims lists the draws that the position allows.
func (g *Game) Claims() (claims []engine.Reason) {
	if g.outcome.Over() {
		return nil
	}
	if g.repeats >= claimRepeats {
		claims = append(claims, engine.Threefold)
	}
	if idlePlies(&g.position) >= claimQuiet {
		claims = append(claims, engine.FiftyMoves)
	}
	return claims
}

// OutOfTime loses for the side, unless the other cannot win.
func (g *Game) OutOfTime(side engine.Side) engine.Outcome {
	if g.CannotWin(side.Other()) {
		return engine.Draw(engine.TimeoutDraw)
	}
	return engine.Win(side.Other(), engine.Timeout)
}

// AppendState appends the rules' tag, the position and how often it has stood.
func (g *Game) AppendState(b []byte) []byte {
	b = append(append(b, g.Variant().String()...), "/1\x00"...)
	return append(g.position.AppendState(b), g.repeats)
}

// FEN writes the position.
func (g *Game) FEN() string { return g.position.FEN() }

// Perft counts the move paths of the given length that start with each legal move. By convention it ignores draws.
func (g *Game) Perft(depth int, each func(first engine.Action, paths uint64)) {
	for _, m := range g.position.Moves() {
		next := g.position
		next.PlayUnchecked(m)
		each(g.action(m), next.Perft(depth-1))
	}
}
