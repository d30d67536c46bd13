package tavreli

import (
	"cmp"
	"encoding/binary"
	"errors"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// The draw rules' limits, in appearances of a position and in quiet plies.
const (
	drawnRepeats               = 3
	claimQuiet, automaticQuiet = 100, 150
)

// Rules is version 1 of the game.
type Rules struct{}

// Start gives the game's one lane.
func (Rules) Start(setup engine.Setup) ([]engine.Game, error) {
	g, err := begin(setup.Position, false)
	if err != nil {
		return nil, err
	}
	return []engine.Game{g}, nil
}

// Recount starts a game that was played elsewhere, and so may go on past an automatic draw. The position may be empty.
func (Rules) Recount(fen string) (*Game, error) { return begin(fen, true) }

// Combine is the outcome of the one lane.
func (Rules) Combine(lanes []engine.Outcome) engine.Outcome { return lanes[0] }

func begin(fen string, recounted bool) (*Game, error) {
	p, err := parseFEN(cmp.Or(fen, board.StartFEN))
	if err != nil {
		return nil, message.Errorf("bad position: %w", err)
	}
	return newGame(p, nil, recounted), nil
}

// A Game is a position with its past. It implements engine.Game.
type Game struct {
	position  position
	identity  identity
	previous  *Game // all the way back, because even a capture can be undone
	repeats   uint8
	recounted bool
	outcome   engine.Outcome
}

func newGame(p position, previous *Game, recounted bool) *Game {
	g := &Game{position: p, identity: p.identity(), previous: previous, repeats: 1, recounted: recounted}
	if past := g.previous.find(&g.identity); past != nil {
		g.repeats = min(past.repeats+1, drawnRepeats)
	}
	switch canMove := p.generate(nil) > 0; {
	case !canMove && p.checkers(p.turn) != 0:
		g.outcome = engine.Win(p.turn.Other(), engine.Checkmate)
	case !canMove:
		g.outcome = engine.Draw(engine.Stalemate)
	case recounted:
	case g.repeats >= drawnRepeats:
		g.outcome = engine.Draw(engine.Threefold)
	case p.quiet >= automaticQuiet:
		g.outcome = engine.Draw(engine.SeventyFiveMoves)
	}
	return g
}

// find gives the latest state, this one or earlier, in which a position stood. The game may be nil.
func (g *Game) find(id *identity) *Game {
	for g != nil && (g.identity.occupied != id.occupied || g.identity != *id) {
		g = g.previous
	}
	return g
}

// Turn is the side to move, until the game is over.
func (g *Game) Turn() engine.Turn {
	if g.outcome.Over() {
		return engine.TurnOver
	}
	return engine.TurnOf(g.position.turn)
}

// Legal lists each square, count and destination as one action.
func (g *Game) Legal(side engine.Side) (actions []engine.Action) {
	if g.Turn() == engine.TurnOf(side) {
		for _, m := range g.position.moves() {
			actions = append(actions, g.position.action(m))
		}
	}
	return actions
}

func (g *Game) read(text string) (move, error) {
	if g.outcome.Over() {
		return move{}, message.Errorf("%.40q cannot be played: the game is over", text)
	}
	return g.position.parse(text)
}

// Parse gives the canonical action for a move as people write it.
func (g *Game) Parse(text string) (engine.Action, error) {
	m, err := g.read(text)
	if err != nil {
		return "", err
	}
	return g.position.action(m), nil
}

// Apply plays a move given exactly as Legal writes it.
func (g *Game) Apply(side engine.Side, action engine.Action) (engine.Step, error) {
	if g.Turn() == engine.TurnOf(side.Other()) || side >= engine.Nobody {
		return engine.Step{}, message.Errorf("it is %s's turn", g.position.turn.Name())
	}
	m, err := g.read(string(action))
	if err != nil {
		return engine.Step{}, err
	}
	if written := g.position.action(m); written != action {
		return engine.Step{}, message.Errorf("%.40q must be written %s", action, written)
	}
	after := g.position
	after.play(m)
	next := newGame(after, g, g.recounted)
	step := engine.Step{Next: next, Label: string(action), Events: g.position.events(m)}
	if next.Checked() != noSquare {
		step.Events = append(step.Events, Check{})
		step.Label += map[bool]string{false: "+", true: "#"}[next.outcome.Reason == engine.Checkmate]
	}
	return step, nil
}

// Resolve always fails.
func (*Game) Resolve(engine.Seed) (engine.Step, error) {
	return engine.Step{}, errors.New("Tavreli has no chance turns")
}

// Outcome is how the game ended by its own rules.
func (g *Game) Outcome() engine.Outcome { return g.outcome }

// Claims holds at most the fifty-move rule: a third repetition needs no claim.
func (g *Game) Claims() []engine.Reason {
	if g.outcome.Over() || g.position.quiet < claimQuiet {
		return nil
	}
	return []engine.Reason{engine.FiftyMoves}
}

// OutOfTime always loses.
func (*Game) OutOfTime(side engine.Side) engine.Outcome {
	return engine.Win(side.Other(), engine.Timeout)
}

// AppendState appends the rules' tag, the position, the counters, and how often it has stood.
func (g *Game) AppendState(b []byte) []byte {
	b = binary.BigEndian.AppendUint64(append(b, "tavreli/1\x00"...), uint64(g.identity.occupied))
	for _, piece := range g.identity.pieces {
		b = append(b, byte(piece))
	}
	b = binary.BigEndian.AppendUint32(b, g.identity.bottoms)
	b = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint16(b, g.position.quiet), g.position.plies)
	return append(b, byte(g.identity.turn), byte(g.identity.passing), g.repeats)
}

// FEN writes the position, with its towers in brackets.
func (g *Game) FEN() string { return g.position.fen() }

// Perft counts the move paths of the given length that start with each legal move. By convention it ignores draws.
func (g *Game) Perft(depth int, each func(first engine.Action, paths uint64)) {
	frames := make([]perftFrame, max(0, depth-2))
	for _, m := range g.position.moves() {
		next, paths := g.position, uint64(1)
		next.play(m)
		if depth > 1 {
			paths = next.perft(frames)
		}
		each(g.position.action(m), paths)
	}
}

// Pass hands the turn over, to find what is threatened. No position before it can be repeated.
func (g *Game) Pass() (*Game, error) {
	p := g.position
	if p.checkers(p.turn) != 0 {
		return nil, message.Errorf("a side in check cannot pass")
	}
	p.turn, p.skipped = p.turn.Other(), noSquare
	p.plies++
	return newGame(p, nil, g.recounted), nil
}
