package search

import (
	"cmp"
	"math"
	"math/rand/v2"

	"rookery/engine"
)

// A level is weak as people are: it looks less far, has vaguer taste, and fails to notice some moves.
type level struct {
	depth int
	nodes int64
	noise Score // the most by which it misjudges a move
	// Of a hundred moves it overlooks so many of the opponent's, and of its own.
	overlooks, overlooksOwn uint64
	// careless says that it may even overlook a reply that ends the game.
	careless bool
	// patience is for how many more plies it looks for a shorter win than the one that it has.
	patience int
}

var levels = [engine.MaxLevel + 1]level{
	1: {depth: 1, nodes: 4_000, noise: 120, overlooks: 65, overlooksOwn: 35, careless: true},
	2: {depth: 2, nodes: 8_000, noise: 80, overlooks: 30},
	3: {depth: 3, nodes: 12_000, noise: 55, overlooks: 15},
	4: {depth: 4, nodes: 20_000, noise: 35, overlooks: 6},
	5: {depth: 5, nodes: 35_000, noise: 20, overlooks: 2},
	6: {depth: 7, nodes: 60_000, noise: 10},
	7: {depth: 10, nodes: 170_000, noise: 5},
	8: {depth: MaxPly, nodes: 500_000, noise: 2},
}

// openingNoise is the least noise of any level in the opening, so that its games differ.
const openingNoise = 30

// Best is a level's action. Nothing is kept from one to the next, so the root and the brief alone decide it.
func Best[Move comparable](root Root[Move], brief engine.Brief) engine.Action {
	random, options := rand.New(rand.NewPCG(brief.Seed, 0)), rootOptions(root, brief.Only)
	if brief.Level == 0 || len(options) == 1 && brief.Report == nil {
		return root.Action(0, options[random.IntN(len(options))].Move)
	}
	l := levelFor(brief, root.Style)
	if root.Opening {
		l.noise = max(l.noise, openingNoise)
	}
	s := &searcher[Move]{
		history: newHistory(l.nodes), level: l, seed: brief.Seed,
		table: table{buckets: make([]bucket, min(max(l.nodes/8, 64), 16*bucketsPerMegabyte))},
	}
	if brief.Stop != nil {
		s.stop = func(int64) bool { return brief.Stop() }
	}
	s.begin(root)
	candidates := s.orderRoot(options)
	for i := range candidates {
		candidates[i].bias = Score(random.Int32N(int32(l.noise)))
	}
	s.deepen(candidates, 1, func() {
		if brief.Report != nil {
			brief.Report(s.thought(candidates[0]))
		}
	})
	return root.Action(0, candidates[0].Move)
}

func levelFor(brief engine.Brief, style Style) level {
	l := levels[min(brief.Level, engine.MaxLevel)]
	l.nodes /= style.Cost
	if brief.Depth > 0 || brief.Nodes > 0 {
		l.depth, l.nodes = min(cmp.Or(brief.Depth, MaxPly), MaxPly), cmp.Or(brief.Nodes, math.MaxInt64)
	}
	return l
}

// overlooked is the same for a move wherever it comes up in one search: a threat that is not seen is not parried.
func (s *searcher[Move]) overlooked(ply int, slot Slot) bool {
	return s.level.overlooks != 0 && s.isBlindTo(ply, slot)
}

func (s *searcher[Move]) isBlindTo(ply int, slot Slot) bool {
	share := s.level.overlooks
	if ply%2 == 0 {
		share = s.level.overlooksOwn
	}
	if share == 0 || s.line[ply].Threatened || s.line[ply+1].Over && (ply == 0 || !s.level.careless) {
		return false
	}
	return uint64(Key(s.seed).With(uint64(slot), uint64(ply%2)))>>16%100 < share
}
