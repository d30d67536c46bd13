package uci

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/lockstep"
)

const linesOption = "MultiPV"

// Analyse reports the engine's best lines after a ply whenever it has looked further, for some time or until the context
// ends. An engine that cannot give several gives one. After an error it can only be closed.
func (e *Engine) Analyse(
	ctx context.Context, ply *lockstep.Ply, lines int, limit time.Duration, report func([]engine.Thought),
) error {
	if e.has(linesOption) {
		e.tell(setting(linesOption, e.within(linesOption, lines)))
	}
	e.tell(e.position(ply), fmt.Sprint("go movetime ", limit.Milliseconds()))
	ranking := ranking{from: ply.Step.Next.(*chess.Game).Undrawn(), most: lines, report: report}
	_, err := e.await(ctx, "bestmove", limit+e.patience.Overtime, ranking.note)
	if errors.Is(err, errSilent) || err != nil && errors.Is(err, ctx.Err()) {
		// It owes an answer, and cannot be asked again before that has come.
		e.tell("stop")
		_, err = e.await(context.WithoutCancel(ctx), "bestmove", e.patience.Overtime, func([]string) {})
	}
	switch {
	case err != nil:
		return e.blame(err, "hangs: it gave no move when it was told to stop")
	case len(ranking.lines) == 0 && ctx.Err() == nil:
		return &FaultError{e.Name, "gives no score, so it cannot analyse"}
	}
	return nil
}

// A ranking gathers the lines that an engine tells one by one.
type ranking struct {
	from   *chess.Game
	most   int
	lines  []engine.Thought
	report func([]engine.Thought)
}

func (r *ranking) note(words []string) {
	const longest = 64
	words, _ = split(words, "string")
	_, rest := split(words, "score")
	_, moves := split(words, "pv")
	score, read := readScore(rest)
	rank := max(1, numberAfter(words, "multipv"))
	if !read || rank > min(r.most, len(r.lines)+1) || slices.Contains(rest, "lowerbound") || slices.Contains(rest, "upperbound") {
		return
	}
	line := readLine(r.from, moves[:min(len(moves), longest)])
	if len(line) == 0 {
		return
	}
	if rank > len(r.lines) {
		r.lines = append(r.lines, engine.Thought{})
	}
	r.lines[rank-1] = engine.Thought{Score: score, Line: line, Depth: max(1, numberAfter(words, "depth"))}
	// Before the last has come, a move may stand twice: in its new place, and in its old one.
	if rank == len(r.lines) {
		r.report(slices.Clone(r.lines))
	}
}
