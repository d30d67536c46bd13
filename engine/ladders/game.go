package ladders

import (
	"errors"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/message"
)

// The draw rules' limits, in occurrences of a state and in plies since the count restarted.
const (
	claimRepeats, automaticRepeats = 3, 5
	claimQuiet, automaticQuiet     = 100, 150
)

// callPause is how long tanks or a bomber take to cross the screen.
const callPause = 2 * time.Second

// A Game is a position with as much of its past as repetition needs. In Classic it is one board. It implements engine.Game.
type Game struct {
	position position
	plays    []Play // the legal ones
	previous *Game  // nil after an action that cannot be undone
	passed   Square // the en passant square, even if no capture there is legal
	repeats  uint8  // how often the state has stood, this time included
	outcome  engine.Outcome
}

func newGame(p *position, previous *Game) *Game {
	g := &Game{position: *p, plays: slices.Clone(p.legal(make([]Play, 0, 256))), passed: p.enPassant, repeats: 1}
	p = &g.position
	// As in chess, a capture in passing that is not legal does not tell positions apart.
	if !slices.ContainsFunc(g.plays, p.inPassing) {
		p.enPassant = NoSquare
	}
	if p.quiet > 0 {
		g.previous = previous
	}
	for past := g.previous; past != nil; past = past.previous {
		if past.position.state == p.state {
			g.repeats = past.repeats + 1
			break
		}
	}
	if g.outcome = g.judge(); g.outcome.Over() {
		g.plays = nil
	}
	return g
}

func (p *position) inPassing(a Play) bool {
	return a.Kind == Move && a.To == p.enPassant && p.unit(a.From).Role == chess.Pawn
}

func (g *Game) judge() engine.Outcome {
	if ending := g.position.ending(len(g.plays) > 0); ending.Over() {
		return ending
	}
	switch plain := g.position.asChess(); {
	case plain != nil && plain.Outcome().Reason == engine.DeadPosition:
		return plain.Outcome()
	case g.repeats >= automaticRepeats:
		return engine.Draw(engine.Fivefold)
	case g.position.quiet >= automaticQuiet:
		return engine.Draw(engine.SeventyFiveMoves)
	}
	return engine.Outcome{}
}

// Turn is the side to move, or the chance turn that draws a mystery laser's type.
func (g *Game) Turn() engine.Turn {
	switch {
	case g.outcome.Over():
		return engine.TurnOver
	case g.position.undecided:
		return engine.TurnChance
	}
	return engine.TurnOf(g.position.turn)
}

// Plays lists the legal actions of the side to move. The slice must not be changed.
func (g *Game) Plays() []Play {
	if g.position.undecided {
		return nil
	}
	return g.plays
}

// Legal lists the side's actions.
func (g *Game) Legal(side engine.Side) []engine.Action {
	if g.Turn() != engine.TurnOf(side) {
		return nil
	}
	actions := make([]engine.Action, len(g.plays))
	for i, a := range g.plays {
		actions[i] = a.Action()
	}
	return actions
}

// Apply plays an action given exactly as Legal writes it.
func (g *Game) Apply(side engine.Side, action engine.Action) (engine.Step, error) {
	if mover := g.Turn().Side(); mover != engine.Nobody && mover != side {
		return engine.Step{}, message.Errorf("it is %s's turn", mover.Name())
	}
	var text [16]byte
	i := slices.IndexFunc(g.Plays(), func(a Play) bool { return string(a.appendTo(text[:0])) == string(action) })
	if i < 0 {
		canonical, err := g.Parse(string(action))
		if err == nil {
			err = message.Errorf("%.40q must be written %s", action, canonical)
		}
		return engine.Step{}, err
	}
	next, a := g.position, g.plays[i]
	var log eventLog
	next.play(a, &log)
	if next.won == "" && next.inCheck(next.turn) {
		emit(&log, chess.Check{})
	}
	step := engine.Step{Next: newGame(&next, g), Label: string(action), Events: log}
	if a.Kind == CallAirstrike || a.Kind == CallTanks {
		step.Pause = callPause
	}
	return step, nil
}

// Resolve draws the type of the mystery laser that has just been collected.
func (g *Game) Resolve(seed engine.Seed) (engine.Step, error) {
	if g.Turn() != engine.TurnChance {
		return engine.Step{}, errors.New("no mystery laser is waiting to be drawn")
	}
	next := g.position
	var log eventLog
	next.decide(newDice(seed).laser, &log)
	return engine.Step{Next: newGame(&next, nil), Label: "mystery", Events: log}, nil
}

// Outcome is how the game, or a Classic board, ended by its own rules.
func (g *Game) Outcome() engine.Outcome { return g.outcome }

// Claims lists the draws that the state allows.
func (g *Game) Claims() (claims []engine.Reason) {
	if g.repeats >= claimRepeats && !g.outcome.Over() {
		claims = append(claims, engine.Threefold)
	}
	if g.position.quiet >= claimQuiet && !g.outcome.Over() {
		claims = append(claims, engine.FiftyMoves)
	}
	return claims
}

// OutOfTime loses for the side, except on a Classic board that has become plain chess, which decides for itself.
func (g *Game) OutOfTime(side engine.Side) engine.Outcome {
	if plain := g.position.asChess(); plain != nil {
		return plain.OutOfTime(side)
	}
	return engine.Win(side.Other(), engine.Timeout)
}

// AppendState appends the rules' tag, the position in its notation, and how often it has stood.
func (g *Game) AppendState(b []byte) []byte {
	t := g.position.site
	b = append(append(b, t.mode.String()...), '/', '0'+byte(t.version), 0)
	return g.position.appendText(append(b, t.ammo, g.repeats))
}

// Perft counts the action paths of the given length that start with each legal action. By convention it ignores draws.
// A mystery laser stays undrawn, and so is never fired.
func (g *Game) Perft(depth int, each func(first engine.Action, paths uint64)) {
	for _, a := range g.Plays() {
		next := g.position
		next.play(a, nil)
		each(a.Action(), next.perft(depth-1))
	}
}

func (p *position) perft(depth int) (paths uint64) {
	if depth == 0 {
		return 1
	}
	if p.ending(true).Over() {
		return 0
	}
	plays := p.legal(make([]Play, 0, 256))
	if depth == 1 {
		return uint64(len(plays))
	}
	for _, a := range plays {
		next := *p
		next.play(a, nil)
		paths += next.perft(depth - 1)
	}
	return paths
}
