package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// onlyKingMoves reports that all a side's men are walls. Such a side cannot wait,
// so the other king often gives stalemate by coming near.
func (r *reach) onlyKingMoves(side engine.Side) bool {
	return r.p.Army(side)&^r.p.All(board.King)&^r.walls == 0
}

// finalCaptures picks out the men of a side whose capture by the other king leaves it without a move.
// They remain walls, because no play follows their fall.
func (r *reach) finalCaptures(side engine.Side, kingStrikes squares) (finals squares) {
	if !r.onlyKingMoves(side) {
		return 0
	}
	for prey := kingStrikes & r.p.Army(side) &^ r.p.All(board.King); prey != 0; prey = prey.Rest() {
		barred := zone(prey.First().Bit())
		if step(board.King, r.armies[side].king&^barred)&r.openToKing(side)&^barred == 0 {
			finals |= prey.First().Bit()
		}
	}
	return finals
}

// postsWithoutStalemate holds the squares from which the winner's king can help to mate a side that moves only its king.
// Either he was there already, and left room for that king's last step, or he arrives with a discovered check.
func (r *reach) postsWithoutStalemate(winner engine.Side, mated board.Square) (posts squares) {
	for from := step(board.King, mated.Bit()) & r.armies[winner.Other()].king; from != 0; from = from.Rest() {
		posts |= ^zone(from.First().Bit())
	}
	if mated == r.p.King(winner.Other()) {
		// The last step may have come before this position.
		posts |= r.pieces(winner, board.King)
	}
	screens := r.checkingLines(winner, mated) & r.armies[winner].king &^ zone(mated.Bit())
	return posts | step(board.King, screens)
}

// checkingLines holds the lines along which a side's sliders might attack a square.
func (r *reach) checkingLines(side engine.Side, target board.Square) (lines squares) {
	for role := board.Bishop; role <= board.Queen; role++ {
		rays := board.Attacks(board.Piece{Side: side, Role: role}, target, r.walls)
		if rays&flood(role, r.pieces(side, role), ^r.walls) != 0 {
			lines |= rays
		}
	}
	return lines
}
