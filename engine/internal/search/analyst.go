package search

import (
	"cmp"
	"math"
	"slices"

	"rookery/engine"
)

// An analyst keeps its table and its history from one question to the next.
type analyst[Move comparable] struct {
	rootOf   func(engine.Game) Root[Move]
	searcher searcher[Move]
}

// NewAnalyst makes one for the states that rootOf takes. Each root must have a tree of its own.
func NewAnalyst[Move comparable](memory engine.Megabytes, rootOf func(engine.Game) Root[Move]) engine.Analyst {
	return newAnalyst(table{buckets: make([]bucket, max(1, memory)*bucketsPerMegabyte)}, rootOf)
}

func newAnalyst[Move comparable](shared table, rootOf func(engine.Game) Root[Move]) *analyst[Move] {
	return &analyst[Move]{rootOf, searcher[Move]{table: shared, history: newHistory(math.MaxInt64)}}
}

func (a *analyst[Move]) Colleague() engine.Analyst { return newAnalyst(a.searcher.table, a.rootOf) }

func (a *analyst[Move]) Analyse(g engine.Game, q engine.Question) []engine.Thought {
	const patience = 6
	s, root := &a.searcher, a.rootOf(g)
	s.level = level{
		depth: min(cmp.Or(q.Depth, MaxPly), MaxPly), nodes: cmp.Or(q.Nodes, math.MaxInt64) / root.Cost, patience: patience,
	}
	s.stop = q.Stop
	s.table.age++
	s.begin(root)
	forgetSingles(s.keys[:len(root.Past)+1])
	candidates := s.orderRoot(rootOptions(root, q.Only))
	best := candidates[:min(max(q.Lines, 1), len(candidates))]
	thoughts := func() (all []engine.Thought) {
		for _, c := range best {
			all = append(all, s.thought(c))
		}
		return all
	}
	report := func() {
		if q.Report != nil {
			q.Report(thoughts())
		}
	}
	switch {
	case !s.prove(candidates, min(q.Proof, MaxPly-1)):
		s.deepen(candidates, len(best), report)
	case len(best) > 1:
		s.deepen(candidates[1:], len(best)-1, report)
	default:
		report()
	}
	if c := best[0]; len(q.Only) == 0 && c.depth > 0 {
		// A review goes back from here, and then knows what the move before led to.
		s.table.store(s.line[0].tableKey(), 0, entry{code: c.Code, score: c.score, depth: int8(c.depth), bound: c.bound})
	}
	return thoughts()
}

// forgetSingles blanks the positions of a game that have stood only once. To return to one is no draw yet, and a player who
// allows it has lost nothing.
func forgetSingles(keys []Key) {
	for i, key := range slices.Backward(keys) {
		if !slices.Contains(keys[:i], key) {
			keys[i] = 0
		}
	}
}
