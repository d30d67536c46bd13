// Package mistakes sets a player's errors as puzzles, and brings back those that were failed. It knows no screen.
package mistakes

import (
	"context"
	"slices"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/study"
)

// In lists a side's mistakes and blunders in a study that has been reviewed, in the order of play.
func In(s *study.Study, side engine.Side) (found []*study.Node) {
	for lane := range s.Roots {
		for _, n := range s.Course(lockstep.Lane(lane)) {
			if n.Move.Fault() >= review.Mistake && n.Move.Action().Side == side {
				found = append(found, n)
			}
		}
	}
	return found
}

// A Round sets some mistakes of one study, each until it has been solved or skipped.
type Round struct {
	Study *study.Study
	// Total is how many it began with, and Clean how many were solved at the first try.
	Total, Clean int

	waiting []*study.Node
	missed  map[*study.Node]bool // in this round
	spoilt  bool                 // the current one has been missed since it was set
}

// NewRound sets those first that were failed before.
func NewRound(s *study.Study, mistakes []*study.Node) *Round {
	r := &Round{Study: s, Total: len(mistakes), missed: map[*study.Node]bool{}}
	for _, failed := range []bool{true, false} {
		for _, n := range mistakes {
			if failed == (n.Move.Recall == study.Failed) {
				r.waiting = append(r.waiting, n)
			}
		}
	}
	return r
}

// Current is the mistake for which something better is to be found. It is nil at the end.
func (r *Round) Current() *study.Node {
	if len(r.waiting) == 0 {
		return nil
	}
	return r.waiting[0]
}

// Left counts those that have yet to be done, with the current one.
func (r *Round) Left() int { return len(r.waiting) }

// Again reports that the current one has been failed before it was set this time.
func (r *Round) Again() bool { return r.Current().Move.Recall == study.Failed && !r.spoilt }

// Miss notes a wrong answer, or that the player has looked at the right one.
func (r *Round) Miss() {
	r.missed[r.Current()], r.spoilt = true, true
	r.Study.SetRecall(r.Current(), study.Failed)
}

// Solve notes a right answer. A puzzle that was missed in this round stays failed, so a later round has it too.
func (r *Round) Solve() {
	if !r.missed[r.Current()] {
		r.Clean++
		r.Study.SetRecall(r.Current(), study.Solved)
	}
}

// Next goes on. A puzzle that has just been missed comes back after the others, unless it is skipped.
func (r *Round) Next(skip bool) {
	if r.spoilt && !skip {
		r.waiting = append(slices.Clip(r.waiting), r.Current())
	}
	r.waiting, r.spoilt = r.waiting[1:], false
}

// Solution is the ply that the review's own choice leads to.
func Solution(mistake *study.Node) *lockstep.Ply { return mistake.Move.Verdict.Better[0] }

// Check gives what tells whether a ply that was tried in the place of a mistake is sound. Any action may be, so that
// can take a second, and may run on another goroutine.
func Check(game games.Entry, mistake *study.Node, tried *lockstep.Ply) func(context.Context) (right bool, _ error) {
	action := sandbox.ActionOf(tried).Action
	repeated, best := action == mistake.Move.Action().Action, action == sandbox.ActionOf(Solution(mistake)).Action
	lost := mistake.Move.Verdict.Loss
	return func(ctx context.Context) (right bool, _ error) {
		if repeated || best {
			return best, nil
		}
		reviewer := review.New(game, "")
		defer reviewer.Close()
		err := reviewer.Judge(ctx, []*lockstep.Ply{tried}, func(_ *lockstep.Ply, v review.Verdict) {
			// A quick look can take a sound action for an inaccuracy, so one that saves most of the loss has the doubt.
			right = v.Fault == review.Sound || v.Fault == review.Inaccuracy && v.Loss < lost/2
		})
		return right, err
	}
}
