package chess

import (
	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/search"
)

var (
	worth = [...]search.Score{Pawn: 100, Knight: 310, Bishop: 325, Rook: 500, Queen: 950, King: 0}
	// What a piece gains for each square that it reaches, and for each step toward the centre.
	mobilityWeight = [...]int{Knight: 4, Bishop: 4, Rook: 2, Queen: 1}
	centreWeight   = [...]int{Knight: 6, Bishop: 4, Rook: 1, Queen: 1}
)

// centrality runs from 0 in a corner to 6 in the centre.
func centrality(s Square) int { return min(s.File(), 7-s.File()) + min(s.Rank(), 7-s.Rank()) }

func material(p *board.Position, side engine.Side) (total search.Score) {
	for role := Pawn; role < King; role++ {
		total += worth[role] * search.Score((p.All(role) & p.Army(side)).Count())
	}
	return total
}

// strength values one side's material and how it stands.
func strength(p *board.Position, side engine.Side) search.Score {
	ours, theirs := p.Army(side), p.Army(side.Other())
	officers := theirs &^ p.All(Pawn) &^ p.All(King)
	endgame := officers.Count()+2*(officers&p.All(Queen)).Count() <= 3
	placing := 0
	for role := Pawn; role <= King; role++ {
		for b := p.All(role) & ours; b != 0; b = b.Rest() {
			s := b.First()
			advance := s.Rank() ^ (7 * int(side))
			switch {
			case role == Pawn && endgame:
				placing += 3 * advance * advance
			case role == Pawn:
				placing += min(advance, 4) * [8]int{0, 0, 3, 9, 9, 0, -1, 0}[s.File()]
			case role == King && endgame:
				placing += 8 * centrality(s)
			case role == King:
				placing += [8]int{20, 35, 25, 0, 5, 0, 40, 20}[s.File()] - 25*advance
			default:
				reach := board.Attacks(Piece{Side: side, Role: role}, s, ours|theirs) &^ ours
				placing += mobilityWeight[role]*reach.Count() + centreWeight[role]*centrality(s)
			}
		}
	}
	if theirs&^p.All(King) == 0 && p.King(side) != NoSquare {
		// A bare king is mated at the edge, with the other king's help.
		bare := p.King(side.Other())
		placing -= 15*centrality(bare) + 15*bare.Distance(p.King(side))
	}
	return material(p, side) + search.Score(placing)
}
