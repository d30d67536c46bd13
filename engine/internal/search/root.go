package search

import (
	"cmp"
	"slices"

	"rookery/engine"
)

const infinite = 2 * engine.Won

// A candidate is a move at the root, with what was last found of it.
type candidate[Move comparable] struct {
	Option[Move]
	bias  Score // a level's prejudice for it, which is part of the score
	score Score
	line  []Move
	depth int
	bound bound
}

// rootOptions narrows them to some actions, if any of those is legal.
func rootOptions[Move comparable](root Root[Move], only []engine.Action) []Option[Move] {
	options := root.Options(0, 0, nil)
	if wanted := slices.DeleteFunc(slices.Clone(options), func(o Option[Move]) bool {
		return len(only) == 0 || !slices.Contains(only, root.Action(0, o.Move))
	}); len(wanted) > 0 {
		return wanted
	}
	return options
}

func byScore[Move comparable](a, b candidate[Move]) int { return cmp.Compare(b.score, a.score) }

// orderRoot sorts the options by their evaluation, so that a search that runs out of nodes has seen the likely ones.
// The table's move comes first, and any that the level overlooks are left out.
func (s *searcher[Move]) orderRoot(options []Option[Move]) []candidate[Move] {
	var seen, unseen []candidate[Move]
	known := s.table.find(s.line[0].tableKey(), 0)
	for _, o := range options {
		s.Play(0, o.Move)
		next := &s.line[1]
		next.Node = s.Inspect(1)
		if !next.Over {
			next.Ending = s.Evaluate(1) - min(0, s.Exchange(0, o.Move))
		}
		if c := (candidate[Move]{Option: o, score: next.Ending.Before(), line: []Move{o.Move}}); s.overlooked(0, o.Slot) {
			unseen = append(unseen, c)
		} else {
			seen = append(seen, c)
		}
	}
	if len(seen) == 0 {
		seen = unseen
	}
	slices.SortStableFunc(seen, byScore)
	toFront(seen, max(0, slices.IndexFunc(seen, func(c candidate[Move]) bool { return c.Code == known.code })))
	return seen
}

func toFront[T any](list []T, i int) {
	moved := list[i]
	copy(list[1:], list[:i])
	list[0] = moved
}

// deepen searches ever further for some lines, and leaves their candidates first. It reports each pass that has changed them.
func (s *searcher[Move]) deepen(candidates []candidate[Move], lines int, report func()) {
	for s.depth = 1; s.depth <= s.level.depth && !s.stopped; s.depth++ {
		for i := 0; i < lines && !s.stopped; i++ {
			s.aspire(candidates[i:])
			if !s.stopped {
				slices.SortStableFunc(candidates[:i+1], byScore)
			}
		}
		if candidates[0].depth == s.depth {
			report()
		}
		if !slices.ContainsFunc(candidates[:lines], s.isOpen) {
			return
		}
	}
}

// isOpen reports that looking further could change a line. Pruning can hide a shorter win, but one that is well within the
// depth is short enough to make progress.
func (s *searcher[Move]) isOpen(c candidate[Move]) bool {
	plies, forced := c.score.Forced()
	return !forced || plies > 1 && plies+2+s.level.patience > s.depth
}

// aspire finds the best of some candidates, first within a narrow window round the last score.
func (s *searcher[Move]) aspire(candidates []candidate[Move]) {
	const fromDepth, firstWindow = 4, 14
	alpha, beta, window := -infinite, infinite, Score(firstWindow)
	if s.depth >= fromDepth {
		alpha, beta = candidates[0].score-window, candidates[0].score+window
	}
	for !s.stopped {
		window *= 2
		switch score := s.searchRoot(candidates, alpha, beta); boundOf(score, alpha, beta) {
		case upperBound:
			alpha = max(-infinite, score-window)
		case lowerBound:
			beta = min(infinite, score+window)
		default:
			return
		}
	}
}

// biased leaves a forced ending alone, or a slower win could be preferred for ever.
func biased(score, bias Score) Score {
	if _, forced := score.Forced(); forced {
		return score
	}
	return score + bias
}

// searchRoot moves each better candidate to the front. The last best is searched first, so a cut-off pass never makes
// it worse.
func (s *searcher[Move]) searchRoot(candidates []candidate[Move], alpha, beta Score) Score {
	best := -infinite
	for i := range candidates {
		c := &candidates[i]
		s.makeMove(0, &c.Option)
		var reduction int
		if c.isQuiet() && !s.line[1].Threatened && !s.exhaustive {
			// Three plies are left to every move, so that no mate in two is missed.
			reduction = min(int(lateMoveReductions[s.depth][min(i, lateMoves)])/plyParts-1, s.depth-3)
		}
		n := node{pv: true, beta: biased(beta, -c.bias)}
		score := biased(s.searchChild(&n, s.depth-1, reduction, i == 0, biased(alpha, -c.bias)), c.bias)
		if s.stopped {
			break
		}
		best = max(best, score)
		if score > alpha {
			s.expect(0, c.Move)
			alpha, c.score, c.depth, c.line = score, score, s.depth, append(c.line[:0], s.line[0].expected...)
			c.bound = boundOf(score, -infinite, beta)
			toFront(candidates, i)
			if score >= beta {
				break
			}
		}
	}
	return best
}

// thought completes from the table a line that a cut-off has left short.
func (s *searcher[Move]) thought(c candidate[Move]) engine.Thought {
	t := engine.Thought{Score: biased(c.score, -c.bias), Depth: c.depth, Nodes: s.nodes}
	for ply, line := 0, slices.Clone(c.line); ply < len(line); ply++ {
		t.Line = append(t.Line, s.Action(ply, line[ply]))
		s.Play(ply, line[ply])
		if next := s.Inspect(ply + 1); ply+1 == len(line) && len(line) < min(c.depth, MaxPly-1) && !next.Over {
			code, options := s.table.find(next.tableKey(), ply+1).code, s.Options(ply+1, 0, nil)
			if i := slices.IndexFunc(options, func(o Option[Move]) bool { return o.Code == code }); i >= 0 {
				line = append(line, options[i].Move)
			}
		}
	}
	return t
}
