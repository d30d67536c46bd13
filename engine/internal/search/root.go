package search

import (
	"math/rand/v2"
	"slices"

	"rookery/engine"
)

const infinite = 2 * engine.Won

// A candidate is a move at the root, with the level's prejudice for it.
type candidate[Move comparable] struct {
	Option[Move]
	bias Score
}

// Best chooses an action.
func Best[Move comparable](root Root[Move], brief engine.Brief) engine.Action {
	random := rand.New(rand.NewPCG(brief.Seed, 0))
	options := root.Options(0, 0, nil)
	if wanted := slices.DeleteFunc(slices.Clone(options), func(o Option[Move]) bool {
		return len(brief.Only) == 0 || !slices.Contains(brief.Only, root.Action(0, o.Move))
	}); len(wanted) > 0 {
		options = wanted
	}
	if brief.Level == 0 || len(options) == 1 && brief.Report == nil {
		return root.Action(0, options[random.IntN(len(options))].Move)
	}
	s := newSearcher(root, brief)
	candidates := s.orderRoot(options)
	for i := range candidates {
		candidates[i].bias = Score(random.Int32N(int32(s.level.noise)))
	}
	s.iterativeDeepening(candidates)
	return root.Action(0, candidates[0].Move)
}

// orderRoot sorts the options by their evaluation, so that a search that runs out of nodes has seen the likely ones.
func (s *searcher[Move]) orderRoot(options []Option[Move]) (candidates []candidate[Move]) {
	for _, o := range options {
		s.Play(0, o.Move)
		next := &s.line[1]
		next.Node = s.Inspect(1)
		if !next.Over {
			next.Ending = s.Evaluate(1) - min(0, s.Exchange(0, o.Move))
		}
		o.rank = rank(-next.Ending)
		if s.overlooked(0, o.Slot) {
			o.rank = badCapture
		}
		candidates = append(candidates, candidate[Move]{Option: o})
	}
	slices.SortStableFunc(candidates, func(a, b candidate[Move]) int { return int(b.rank - a.rank) })
	if unseen := slices.IndexFunc(candidates, func(c candidate[Move]) bool { return c.rank == badCapture }); unseen > 0 {
		return candidates[:unseen]
	}
	return candidates
}

// iterativeDeepening searches ever further, and leaves the best candidate first.
func (s *searcher[Move]) iterativeDeepening(candidates []candidate[Move]) {
	const aspireFrom, firstWindow = 4, 25
	var score Score
	for depth := 1; depth <= s.level.depth && !s.stopped; depth++ {
		alpha, beta, window := -infinite, infinite, Score(firstWindow)
		if depth >= aspireFrom {
			alpha, beta = score-window, score+window
		}
		for inWindow := false; !inWindow && !s.stopped; window *= 3 {
			switch score = s.searchRoot(candidates, depth, alpha, beta); boundOf(score, alpha, beta) {
			case upperBound:
				alpha = max(-infinite, score-window)
			case lowerBound:
				beta = min(infinite, score+window)
			default:
				inWindow = true
			}
		}
		if score > alpha && s.brief.Report != nil {
			s.report(candidates[0], depth, score)
		}
		// Pruning can hide a shorter win, but one that is well within the depth is short enough to make progress.
		if plies, forced := score.Forced(); forced && (plies == 1 || plies+2 <= depth) {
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
func (s *searcher[Move]) searchRoot(candidates []candidate[Move], depth int, alpha, beta Score) Score {
	best := -infinite
	for i, c := range candidates {
		s.makeMove(0, c.Option)
		var reduction int
		if depth >= 3 && c.Gain == 0 && !c.Tactical && !s.line[1].Threatened {
			// Three plies are left to every move, so that no mate in two is missed.
			reduction = max(0, min(lateMoveReduction(depth, i)-1, depth-3))
		}
		score := biased(s.searchChild(0, depth, reduction, i == 0, biased(alpha, -c.bias), biased(beta, -c.bias)), c.bias)
		if s.stopped {
			break
		}
		best = max(best, score)
		if score > alpha {
			alpha = score
			copy(candidates[1:], candidates[:i])
			candidates[0] = c
			if score >= beta {
				break
			}
		}
	}
	return best
}

// report reads the expected line out of the table.
func (s *searcher[Move]) report(best candidate[Move], depth int, score Score) {
	thought := engine.Thought{Score: biased(score, -best.bias), Depth: depth, Nodes: s.nodes}
	for ply, move, known := 0, best.Move, true; known && ply < min(depth+2, MaxPly); ply++ {
		thought.Line = append(thought.Line, s.Action(ply, move))
		s.Play(ply, move)
		node := s.Inspect(ply + 1)
		move = s.table.find(node.Key, ply+1).move
		known = !node.Over && ply+1 < MaxPly &&
			slices.ContainsFunc(s.Options(ply+1, 0, nil), func(o Option[Move]) bool { return o.Move == move })
	}
	s.brief.Report(thought)
}
