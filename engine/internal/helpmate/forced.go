package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

const (
	// forcedPlies is the length of the longest forced line.
	forcedPlies = 12
	// forcedChoice limits the product of the numbers of legal moves along a forced line.
	// An ordinary position passes it in two or three plies, which ends the search at once.
	forcedChoice = 500
)

// forcedLinesFail reports that the winner is locked out, or soon will be without hope whatever is played.
func forcedLinesFail(p *board.Position, winner engine.Side) bool {
	s := forcedSearch{winner: winner, budget: quickBudget}
	return lockedOut(p, winner, &s.budget) || s.fails(p, forcedPlies, forcedChoice)
}

type forcedSearch struct {
	winner engine.Side
	budget budget
}

func (s *forcedSearch) fails(p *board.Position, plies, choice int) bool {
	count := p.CountMoves()
	switch {
	case count == 0:
		return !hasMated(p, s.winner)
	case count > choice || plies == 0:
		return false
	}
	var moves board.MoveList
	p.Generate(&moves)
	unsettled := isUnsettled(p)
	var next board.Position // declared in the loop, it would escape to the heap
	for _, m := range moves.All() {
		next = *p
		next.PlayUnchecked(m)
		if !s.budget.spend(1) {
			return false
		}
		if !hopeless(&next, s.winner, unsettled, &s.budget) && !s.fails(&next, plies-1, choice/count) {
			return false
		}
	}
	return true
}
