package search

import "rookery/engine"

// A node is one visit to a position.
type node struct {
	ply, depth  int
	alpha, beta Score
	pv          bool // its exact score is wanted
	cut         bool // its first moves are expected to refute the one before
	improving   bool // the mover stands better than at its last turn
	known       entry
}

func (s *searcher[Move]) search(ply, depth int, alpha, beta Score, cut bool) Score {
	f := &s.line[ply]
	f.expected = f.expected[:0]
	if depth <= 0 || f.Over || ply >= MaxPly-1 || s.stopped {
		return s.quiesce(ply, 1, alpha, beta)
	}
	n := node{
		ply: ply, depth: min(depth, MaxPly), pv: beta > alpha+1, cut: cut,
		alpha: max(alpha, Score(ply)-engine.Won), beta: min(beta, engine.Won-Score(ply)-1),
	}
	if n.alpha >= n.beta {
		return n.alpha
	}
	if f.excluded != 0 {
		n.improving = s.improving(ply)
		score, _ := s.searchMoves(&n, 0)
		return score
	}
	n.known = s.table.find(f.tableKey(), ply)
	if !n.pv && n.known.cutsOff(depth, n.alpha, n.beta) && (!s.exhaustive || int(n.known.depth) == depth) {
		return n.known.score
	}
	estimate := s.evaluate(ply, n.known)
	n.improving = s.improving(ply)
	var extension int
	if !s.exhaustive {
		if score, enough := s.pruneEarly(&n, estimate); enough {
			return score
		}
		var refuted bool
		if extension, refuted = s.singularity(&n); refuted {
			return n.beta
		}
		if n.depth >= 4 && n.known.code == 0 && (n.pv || n.cut) {
			// A position that has no best move yet is seldom an important one.
			n.depth--
		}
	}
	score, best := s.searchMoves(&n, extension)
	if !s.stopped {
		s.learn(&n, score, &best)
	}
	return score
}

// learn stores a result, and corrects the evaluation by it unless a capture explains the difference.
func (s *searcher[Move]) learn(n *node, score Score, best *Option[Move]) {
	f, b := &s.line[n.ply], boundOf(score, n.alpha, n.beta)
	s.table.store(f.tableKey(), n.ply, entry{code: best.Code, score: score, depth: int8(n.depth), bound: b})
	if !f.Threatened && best.Gain == 0 && (b == exact || b == lowerBound == (score > f.static)) {
		s.correct(f.side, &f.Node, score-f.static, n.depth)
	}
}

func (s *searcher[Move]) improving(ply int) bool {
	return !s.line[ply].Threatened && (ply < 2 || s.line[ply].static > s.line[ply-2].static)
}

// searchMoves gives the best move only if it is better than alpha. The extension is for the table's move.
func (s *searcher[Move]) searchMoves(n *node, extension int) (best Score, bestMove Option[Move]) {
	ply, alpha, f := n.ply, n.alpha, &s.line[n.ply]
	s.beginPicking(ply, n.known.code)
	depth := n.depth
	if f.Threatened && len(f.options) <= s.Evasions && ply < MaxPly/2 && !s.exhaustive {
		depth++
	}
	best, f.tried, s.line[ply+1].killers = -infinite, f.tried[:0], [2]Code{}
	for o, r := s.pick(ply); o != nil; o, r = s.pick(ply) {
		if o.Code == f.excluded || s.isPruned(n, o, r, alpha, &best) {
			continue
		}
		s.makeMove(ply, o)
		if s.overlooked(ply, o.Slot) {
			continue
		}
		plies := depth - 1
		if r == hashMove {
			plies += extension
		}
		score := s.searchChild(n, plies, s.reduction(n, o, r), len(f.tried) == 0, alpha)
		if s.stopped {
			return best, bestMove
		}
		f.tried, best = append(f.tried, *o), max(best, score)
		if score > alpha {
			alpha, bestMove = score, *o
			if n.pv {
				s.expect(ply, o.Move)
			}
			if score >= n.beta {
				s.recordCutoff(ply, depth)
				break
			}
		}
	}
	switch {
	case len(f.tried) > 0:
		return best, bestMove
	case f.excluded != 0:
		return alpha, bestMove
	}
	return s.Evaluate(ply), bestMove
}

// searchChild scores the move that has just been played, by principal variation search: any but the first must earn its
// full depth and window.
func (s *searcher[Move]) searchChild(n *node, depth, reduction int, first bool, alpha Score) Score {
	if !first {
		reduction = max(0, min(reduction, depth-1))
		score := -s.search(n.ply+1, depth-reduction, -alpha-1, -alpha, reduction > 0 || !n.cut)
		if score > alpha && reduction > 0 {
			score = -s.search(n.ply+1, depth, -alpha-1, -alpha, !n.cut)
		}
		if score <= alpha || !n.pv {
			return score
		}
	}
	return -s.search(n.ply+1, depth, -n.beta, -alpha, !n.pv && !n.cut)
}

// quiesce is the quiescence search. It follows only forcing moves past the horizon, so that no exchange is judged halfway.
func (s *searcher[Move]) quiesce(ply, qdepth int, alpha, beta Score) Score {
	f := &s.line[ply]
	switch {
	case f.Over:
		return adjustMate(f.Ending, ply)
	case s.stopped:
		return 0
	case ply >= MaxPly-1:
		return s.Evaluate(ply)
	}
	known := s.table.find(f.tableKey(), ply)
	if known.cutsOff(0, alpha, beta) && !s.exhaustive {
		return known.score
	}
	result := entry{score: s.evaluate(ply, known)}
	if result.score >= beta {
		return result.score
	}
	scope := qdepth
	if f.Threatened {
		scope = 0
	}
	s.beginPickingForcing(ply, scope, known.code)
	for o, r := s.pick(ply); o != nil; o, r = s.pick(ply) {
		if result.score > -engine.Won/2 && !s.exhaustive {
			if r < badCapture/2 || f.Threatened && o.isQuiet() {
				break
			}
			if most := f.static + o.Gain + s.Delta; s.Delta > 0 && !f.Threatened && most <= alpha {
				result.score = max(result.score, most)
				continue
			}
		}
		s.makeMove(ply, o)
		if s.overlooked(ply, o.Slot) {
			continue
		}
		if score := -s.quiesce(ply+1, qdepth+1, -beta, -max(alpha, result.score)); score > result.score {
			result.score, result.code = score, o.Code
		}
		if result.score >= beta || s.stopped {
			break
		}
	}
	if !s.stopped {
		result.bound = boundOf(result.score, alpha, beta)
		s.table.store(f.tableKey(), ply, result)
	}
	return result.score
}
