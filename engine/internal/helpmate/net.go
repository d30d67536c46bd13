package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// allowsMate looks for a square on which the loser's king may be in check with every flight closed:
// attacked by the winner's men or king, or filled by one of his own men. It says yes if the budget runs out.
func (r *reach) allowsMate(winner engine.Side, b *budget) bool {
	ours, theirs := &r.armies[winner], &r.armies[winner.Other()]
	checks := theirs.king & ours.attacks
	if checks == 0 {
		return false
	}
	var own blockers
	own.gather(r, winner.Other())
	for ; checks != 0; checks = checks.Rest() {
		if !b.spend(checkCost) {
			return true
		}
		flights := step(board.King, checks.First().Bit()) &^ r.walls &^ ours.attacks
		for posts := r.posts(winner, checks.First()); posts != 0; posts = posts.Rest() {
			open := flights &^ step(board.King, posts.First().Bit())
			if open == flights {
				// All posts that are too far to help are alike.
				posts &= step(board.King, flights) | posts.First().Bit()
			}
			if open&^theirs.men == 0 && (!b.spend(fillCost(open)) || own.canFill(open)) {
				return true
			}
		}
	}
	return false
}

// posts holds the squares on which the winner's king may stand when the other is mated on the given one.
func (r *reach) posts(winner engine.Side, mated board.Square) squares {
	ours := &r.armies[winner]
	posts := (ours.king | ours.finals) &^ zone(mated.Bit())
	if r.onlyKingMoves(winner.Other()) {
		posts &= r.postsWithoutStalemate(winner, mated)
	}
	return posts
}
