package review

import (
	"context"
	"runtime"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/analysis"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/uci"
)

// MostLines is how many an adviser gives at the most.
const MostLines = 5

// After so much work on one position, ours and an outside engine rest.
const (
	adviceNodes = 60_000_000
	adviceTime  = time.Minute
)

// Advice is the best lines from a position, as far as the engine has looked.
type Advice struct {
	Engine string // the name of an outside one
	Depth  int
	Lines  []Line // the best first
}

// A Line is play that an engine expects.
type Line struct {
	Score engine.Score // for White, as in a verdict
	Plies []*lockstep.Ply
}

// An Adviser looks ever deeper into one position at a time. It is not safe for concurrent use.
type Adviser struct {
	game     games.Entry
	program  string // of an outside engine, until that has failed
	outside  *uci.Engine
	searcher *analysis.Searcher
}

// NewAdviser takes an outside engine's program, or none. Ours advises in the games that the engine lacks. Close it afterwards.
func NewAdviser(game games.Entry, program string) *Adviser {
	return &Adviser{game: game, program: program}
}

// Close ends the outside engine.
func (a *Adviser) Close() {
	if a.outside != nil {
		a.outside.Close()
	}
	a.outside = nil
}

// Advise reports whenever it has looked further after a ply that has a mover, until it rests or the context ends.
// After an outside engine's fault it may be called again, and then ours advises.
func (a *Adviser) Advise(ctx context.Context, at *lockstep.Ply, lines int, report func(Advice)) (err error) {
	// A core is left to the window.
	threads := max(1, runtime.GOMAXPROCS(0)-1)
	if a.outside == nil && a.searcher == nil {
		a.outside, err = startOutside(ctx, a.program, a.game, at.Line()[0].Step.Next, threads)
	}
	switch {
	case err != nil:
	case a.outside != nil:
		err = a.outside.Analyse(ctx, at, lines, adviceTime, func(thoughts []engine.Thought) {
			report(adviceOf(a.outside.Name, at, thoughts))
		})
	default:
		if a.searcher == nil {
			a.searcher = analysis.New(a.game, 2*memory, threads)
		}
		tell := func(thoughts []engine.Thought) { report(adviceOf("", at, thoughts)) }
		tell(a.searcher.Analyse(ctx, at.Step.Next, engine.Question{Lines: lines, Nodes: adviceNodes, Report: tell}))
	}
	if err != nil {
		a.Close()
	}
	if err != nil && ctx.Err() == nil {
		a.program = ""
		return err
	}
	return nil
}

func adviceOf(name string, at *lockstep.Ply, thoughts []engine.Thought) Advice {
	const longest = 12
	advice, last := Advice{Engine: name}, at.Step.Next.Turn().Side().Other()
	for _, t := range thoughts {
		if plies := sandbox.Follow(at, t.Line[:min(len(t.Line), longest)]); len(plies) > 0 {
			advice.Depth = max(advice.Depth, t.Depth)
			advice.Lines = append(advice.Lines, Line{forSide(last, t.Score.Before()), plies})
		}
	}
	return advice
}

// Passed is a start from which the other side moves, so that its best line is what it threatens after a ply.
func Passed(game games.Entry, at *lockstep.Ply) (*lockstep.Ply, error) {
	state, err := game.Pass(at.Step.Next)
	return &lockstep.Ply{Side: engine.Nobody, Step: engine.Step{Next: state}}, err
}
