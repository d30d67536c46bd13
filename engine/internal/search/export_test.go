package search

import "math"

// Unpruned is the root's score at a depth, with the table, the windows and the order of the moves, but no guesses.
func Unpruned[Move comparable](root Root[Move], depth int) Score {
	s := &searcher[Move]{
		history: newHistory(0), table: table{buckets: make([]bucket, 1<<10)}, exhaustive: true,
		level: level{depth: depth, nodes: math.MaxInt64, patience: MaxPly},
	}
	s.begin(root)
	candidates := s.orderRoot(rootOptions(root, nil))
	s.deepen(candidates, 1, func() {})
	return candidates[0].score
}
