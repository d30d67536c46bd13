package analyser

import (
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/tree"
	"rookery/lockstep"
	"rookery/ui/internal/mistakes"
	"rookery/ui/internal/review"
	"rookery/ui/internal/study"
	"rookery/ui/window/internal/look"
)

// A summary is what takes a walk through the whole game to find. It is made when the study changes, and never for a step.
type summary struct {
	revision int
	lane     lockstep.Lane

	tally       review.Tally
	judged, all int
	barred      bool // a review would be advice in a match that goes on
	puzzles     [2]int
	faults      []*study.Node // of every lane: the mistakes and blunders, or else the inaccuracies

	course         []*study.Node // of the lane
	chances, times []look.Reading
	scored, spent  bool // some move has a score, and a time
}

func summarise(b *Board) *summary {
	f := b.file
	s := &summary{revision: f.Revision(), lane: b.Screen.Lane, course: f.Course(b.Screen.Lane)}
	s.tally, s.judged, s.all = f.Tally()
	var all []*study.Node
	for lane := range f.Roots {
		all = append(all, f.Course(lockstep.Lane(lane))...)
	}
	s.barred = b.held || !f.HasGame() && slices.ContainsFunc(all, b.ongoing.Near)
	for _, least := range []review.Fault{review.Mistake, review.Inaccuracy} {
		if len(s.faults) == 0 {
			s.faults = slices.DeleteFunc(slices.Clone(all), func(n *study.Node) bool { return n.Move.Fault() < least })
		}
	}
	for side := range engine.Nobody {
		s.puzzles[side] = len(mistakes.In(f.Study, side))
	}
	s.plotChances()
	s.plotTimes()
	return s
}

// plotChances gives a setup those of the move before.
func (s *summary) plotChances() {
	for i, n := range s.course {
		var reading look.Reading
		switch score, known := study.Score(n); {
		case known:
			grade := study.Grade(n)
			reading = look.Reading{
				Share: review.Chance(score), Known: true, Marked: grade == tree.Mistake || grade == tree.Blunder,
			}
			s.scored = true
		case i == 0:
			reading = look.Reading{Share: 0.5, Known: true}
		case n.Move.Ply.Step.Next.Outcome().Over():
			reading = look.Reading{Share: review.Chance(engine.Final(n.Move.Ply.Step.Next.Outcome(), engine.White)), Known: true}
		case !review.Judgeable(n.Move.Action()):
			reading = look.Reading{Share: s.chances[i-1].Share, Known: s.chances[i-1].Known}
		}
		s.chances = append(s.chances, reading)
	}
}

// plotTimes has White's above the middle, and Black's below.
func (s *summary) plotTimes() {
	longest := time.Nanosecond
	for _, n := range s.course {
		longest, s.spent = max(longest, n.Move.Spent), s.spent || n.Move.Spent > 0
	}
	for _, n := range s.course {
		height := float64(n.Move.Spent) / float64(longest) / 2
		if n.Move.Action().Side == engine.Black {
			height = -height
		}
		s.times = append(s.times, look.Reading{Share: 0.5 + height, Known: true})
	}
}

// nextFault is the first after a node of the game, going round at the end. It is nil if there is none.
func (s *summary) nextFault(after *study.Node) *study.Node {
	if len(s.faults) == 0 {
		return nil
	}
	next := slices.IndexFunc(s.faults, func(n *study.Node) bool {
		return n.Move.Lane > after.Move.Lane || n.Move.Lane == after.Move.Lane && n.Move.Index > after.Move.Index
	})
	return s.faults[max(next, 0)]
}
