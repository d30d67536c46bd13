// Package search is the alpha-beta search that the computer players share. It knows no game, and is
// budgeted in nodes, so that a level plays the same on every machine.
package search

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"rookery/engine"
)

// A Score is in hundredths of a pawn, as the side to move sees it.
type Score int32

// Win is the score of a game that is won on the spot.
const Win Score = 1 << 20

// Final scores a game that is over, for the side whose turn it would be.
func Final(ending engine.Outcome, mover engine.Side) Score {
	switch ending.Winner {
	case mover:
		return Win
	case engine.Nobody:
		return 0
	default:
		return -Win
	}
}

// MaxPly bounds the length of a searched line.
const MaxPly = 48

// A Tree is a game's stack of positions, one for each ply of the line being searched. The root is ply 0.
type Tree[Move comparable] interface {
	// Moves lists the legal moves, the likeliest first. The slice lasts until the next call for that ply.
	Moves(ply int, forcingOnly bool) []Move
	// Play puts the position after the move at ply+1.
	Play(ply int, m Move)
	// Ended scores a position in which the game is over.
	Ended(ply int) (Score, bool)
	// Threatened reports that the side to move cannot afford to stand still.
	Threatened(ply int) bool
	Evaluate(ply int) Score
}

// A budget limits a level: how far it looks, and by how much it may misjudge a move.
type budget struct {
	depth, nodes int
	blur         Score
}

var budgets = [engine.MaxLevel + 1]budget{
	1: {1, 1_000, 300},
	2: {2, 3_000, 150},
	3: {3, 10_000, 70},
	4: {4, 40_000, 35},
	5: {5, 150_000, 20},
	6: {MaxPly, 500_000, 10},
	7: {MaxPly, 1_500_000, 5},
	8: {MaxPly, 5_000_000, 2},
}

type candidate[Move comparable] struct {
	move        Move
	bias, score Score
}

type searcher[Move comparable] struct {
	tree      Tree[Move]
	stop      func() bool
	nodesLeft int
}

// Best chooses a move at the root, which must have one.
func Best[Move comparable](tree Tree[Move], brief engine.Brief) Move {
	random := rand.New(rand.NewPCG(brief.Seed, 0))
	moves := tree.Moves(0, false)
	if brief.Level == 0 || len(moves) == 1 {
		return moves[random.IntN(len(moves))]
	}
	limit := budgets[min(brief.Level, engine.MaxLevel)]
	candidates := make([]candidate[Move], len(moves))
	for i, m := range moves {
		candidates[i] = candidate[Move]{move: m, bias: Score(random.Int32N(int32(limit.blur)))}
	}
	s := searcher[Move]{tree: tree, stop: brief.Stop, nodesLeft: limit.nodes}
	for depth := 1; depth <= limit.depth && s.nodesLeft > 0 && candidates[0].score < Win/2; depth++ {
		s.rank(candidates, depth)
	}
	return candidates[0].move
}

// rank sorts the best candidate first. The last best is searched first, so a cut-off pass never makes it worse.
func (s *searcher[Move]) rank(candidates []candidate[Move], depth int) {
	best, done := -2*Win, 0
	for i := range candidates {
		c := &candidates[i]
		s.tree.Play(0, c.move)
		score := -s.search(1, depth-1, -2*Win, c.bias-best)
		if s.nodesLeft <= 0 {
			break
		}
		// A mate is not blurred, or a slower one could be preferred for ever.
		if c.score = score; -Win/2 < score && score < Win/2 {
			c.score += c.bias
		}
		best, done = max(best, c.score), i+1
	}
	slices.SortStableFunc(candidates[:done], func(a, b candidate[Move]) int { return cmp.Compare(b.score, a.score) })
}

func (s *searcher[Move]) search(ply, depth int, alpha, beta Score) Score {
	if s.nodesLeft--; s.nodesLeft%1024 == 0 && s.stop != nil && s.stop() {
		s.nodesLeft = 0
	}
	if score, over := s.tree.Ended(ply); over {
		return score - score/Win*Score(ply)
	}
	if ply == MaxPly || s.nodesLeft <= 0 {
		return s.tree.Evaluate(ply)
	}
	best := -2 * Win
	// Past the horizon only forcing moves are followed, so that no exchange is judged halfway.
	settling := depth <= 0 && !s.tree.Threatened(ply)
	if settling {
		if best = s.tree.Evaluate(ply); best >= beta {
			return best
		}
	}
	for _, m := range s.tree.Moves(ply, settling) {
		s.tree.Play(ply, m)
		best = max(best, -s.search(ply+1, depth-1, -beta, -max(alpha, best)))
		if best >= beta || s.nodesLeft <= 0 {
			break
		}
	}
	return best
}
