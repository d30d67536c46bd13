package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// widestPly limits the new positions at one distance from the start.
// A search that spreads wider would not finish within the budget.
const widestPly = 6_000

// allLinesFail reports that few positions can arise, and that none of them is the mate.
func allLinesFail(p *board.Position, winner engine.Side) bool {
	s := fullSearch{winner: winner, budget: deepBudget}
	return !looksWinnable(p, winner, &s.budget) && s.exhausts(p)
}

type fullSearch struct {
	winner  engine.Side
	budget  budget
	seen    positionSet
	nextPly []board.Position
	moves   board.MoveList
}

// exhausts visits, nearest first, every position that can arise while the winner has hope.
// It stops short at a mate or a limit.
func (s *fullSearch) exhausts(p *board.Position) bool {
	s.seen.add(identify(p))
	for ply := []board.Position{*p}; len(ply) > 0; ply, s.nextPly = s.nextPly, ply[:0] {
		for i := range ply {
			if !s.expand(&ply[i]) {
				return false
			}
		}
	}
	return true
}

// expand queues the new positions one move away, and reports whether the proof can go on.
func (s *fullSearch) expand(p *board.Position) bool {
	p.Generate(&s.moves)
	moves := s.moves.All()
	if len(moves) == 0 {
		return !hasMated(p, s.winner)
	}
	unsettled := isUnsettled(p)
	for _, m := range moves {
		next := *p
		next.PlayUnchecked(m)
		if s.seen.add(identify(&next)) && !hopeless(&next, s.winner, unsettled, &s.budget) {
			s.nextPly = append(s.nextPly, next)
		}
	}
	return s.budget.spend(budget(len(moves))) && len(s.nextPly) <= widestPly
}
