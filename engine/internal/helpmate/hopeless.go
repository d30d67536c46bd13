package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// hopeless reports that a search need not go past a position. The static analysis is dear and
// seldom changes with a move that can be taken back, so it runs only after the other kinds.
func hopeless(p *board.Position, winner engine.Side, wasUnsettled bool, b *budget) bool {
	return p.LacksMaterial(winner) || (wasUnsettled || p.QuietPlies() == 0) && lockedOut(p, winner, b)
}

// isUnsettled reports that even a quiet move may change the reach: by leaving a check, or by giving up a right.
func isUnsettled(p *board.Position) bool {
	return p.InCheck() || hasSpecialRight(p)
}

func hasMated(p *board.Position, winner engine.Side) bool {
	return p.Turn() != winner && p.InCheck() && p.CountMoves() == 0
}
