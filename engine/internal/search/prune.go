package search

import (
	"math/bits"

	"rookery/engine"
)

// This file has the guesses by which the search looks further along some lines than along others.

// pruneEarly ends a search before any move is tried: by reverse futility pruning, or else by null-move pruning.
func (s *searcher[Move]) pruneEarly(n *node, estimate Score) (_ Score, enough bool) {
	ply, depth, beta, f := n.ply, n.depth, n.beta, &s.line[n.ply]
	// A sacrifice at the root gets its follow-up, whatever the evaluation says.
	if _, forced := beta.Forced(); forced || n.pv || f.Threatened || ply == 1 && depth <= 3 || estimate < beta {
		return 0, false
	}
	margin := s.Futility * Score(depth)
	if n.improving {
		margin -= s.Futility * 2 / 3
	}
	if s.Futility > 0 && depth <= 8 && estimate-margin >= beta {
		return estimate, true
	}
	if depth < 3 || f.afterNullMove || !s.NullMove(ply) {
		return 0, false
	}
	s.enter(ply+1, passed)
	score := -s.search(ply+1, depth-4-depth/3-int(min(3, (estimate-beta)/150)), -beta, 1-beta, !n.cut)
	if _, forced := score.Forced(); forced {
		return beta, score > 0
	}
	return score, score >= beta
}

// singularity searches the position without the table's move. If no other comes near it, that move earns an extension.
// If another is good enough too, the move before is refuted.
func (s *searcher[Move]) singularity(n *node) (extension int, refuted bool) {
	const fromDepth, clearly = 6, 15
	f, known := &s.line[n.ply], n.known
	if _, forced := known.score.Forced(); forced || n.depth < fromDepth || known.code == 0 || known.bound&lowerBound == 0 ||
		int(known.depth) < n.depth-3 || n.ply >= 2*s.depth {
		return 0, false
	}
	near := known.score - Score(n.depth)
	f.excluded = known.code
	others := s.search(n.ply, (n.depth-1)/2, near-1, near, n.cut)
	f.excluded = 0
	switch {
	case others < near-clearly && !n.pv && !f.Threatened && n.ply < s.depth:
		return 2, false
	case others < near && !f.Threatened:
		return 1, false
	case others < near:
		return 0, false
	case near >= n.beta:
		return 0, true
	case known.score >= n.beta || n.cut:
		return -1, false
	}
	return 0, false
}

// isPruned picks out, near the horizon, a move that cannot bring enough, that comes late, that has often failed, or that
// gives something away. It raises the best score to what the quiet moves that it drops might have had.
func (s *searcher[Move]) isPruned(n *node, o *Option[Move], r rank, alpha Score, best *Score) bool {
	f, depth := &s.line[n.ply], n.depth
	// Nothing is skipped until a move has been found that does not lose.
	if *best <= -engine.Won/2 || f.Threatened || s.Futility == 0 || s.exhaustive || r >= goodCapture {
		return false
	}
	reduced := max(1, depth-int(lateMoveReductions[min(depth, MaxPly)][min(len(f.tried), lateMoves)])/plyParts)
	if o.isQuiet() {
		if most := f.static + s.Futility*Score(reduced+1); reduced <= 6 && most <= alpha {
			*best = max(*best, most)
			f.dropQuiets()
			return true
		}
		// While every move so far loses something, there is a threat. Its answer may come late, and have failed everywhere else.
		answered := *best >= f.static-2*s.Futility
		enough := 3 + depth*depth
		if !n.improving {
			enough = (enough + 1) / 2
		}
		if answered && len(f.tried) > enough {
			f.dropQuiets()
			return true
		}
		if answered && depth <= 6 && r < -rank(depth)*maxHistory/4 {
			return true
		}
	}
	if o.Gain > 0 {
		reduced = depth
	}
	return r < killer && reduced <= 6 && s.Exchange(n.ply, o.Move) < -s.Futility*Score(reduced)
}

const (
	plyParts  = 16 // reductions are summed in such parts of a ply
	lateMoves = 63
)

// lateMoveReductions say by how much a move is searched less for coming late, by the depth and the moves before it.
var lateMoveReductions = func() (parts [MaxPly + 1][lateMoves + 1]uint8) {
	// The logarithm to base 2, in eighths.
	log := func(n int) int {
		whole := bits.Len(uint(n)) - 1
		return 8*whole + n<<3>>whole&7
	}
	for depth := 1; depth <= MaxPly; depth++ {
		for tried := range parts[depth] {
			parts[depth][tried] = uint8((log(depth)*log(tried+1) + 200) * plyParts / 310)
		}
	}
	return parts
}()

// reduction is by how many plies the move that has just been played is searched less at first.
func (s *searcher[Move]) reduction(n *node, o *Option[Move], r rank) int {
	tried := s.line[n.ply].tried
	if n.depth < 3 || len(tried) < 1 || n.pv && len(tried) < 2 || r >= goodCapture || s.exhaustive {
		return 0
	}
	parts := int(lateMoveReductions[n.depth][min(len(tried), lateMoves)])
	if r < killer && o.Gain == 0 {
		parts -= int(r) * plyParts / (maxHistory * 2 / 3)
	} else {
		parts -= plyParts
	}
	if n.pv {
		parts -= plyParts
	}
	if o.Tactical || s.line[n.ply+1].Threatened {
		parts -= plyParts
	}
	if !n.improving {
		parts += plyParts * 3 / 4
	}
	if n.cut {
		parts += plyParts
	}
	return parts / plyParts
}
