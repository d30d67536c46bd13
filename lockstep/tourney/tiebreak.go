package tourney

import "slices"

// A tieBreak gives the points of a player's opposition in a round, and whether the round counts as a win.
type tieBreak func(past, playerRound) (opposition Points, won bool)

func (t *Tournament) tieBreak(h []past) tieBreak {
	if t.Format == Swiss && t.Scoring != firstScoring {
		return t.fideTieBreak(h)
	}
	return func(p past, o playerRound) (Points, bool) {
		switch {
		case o.attendance == atBoard || o.attendance == forfeited:
			return h[o.opponent].points, o.scored == fullPoint
		case o.attendance == bye && t.Format == Swiss:
			return p.points, false
		}
		return 0, false
	}
}

// fideTieBreak follows article 16 of FIDE's C.07 (March 2026): an unplayed round is a game against a dummy
// with the player's own points, up to a limit.
func (t *Tournament) fideTieBreak(h []past) tieBreak {
	complete := len(t.Played)
	if !t.RoundDone() {
		complete--
	}
	return func(p past, o playerRound) (Points, bool) {
		switch {
		case o.attendance == atBoard:
			return h[o.opponent].adjusted(), o.scored == fullPoint
		case o.attendance == undecided:
			return 0, false
		case complete < 2:
			// Here we depart from C.07. The first losers have no points, so a dummy with any would put the bye above
			// the winners.
			return 0, false
		case o.attendance == forfeited:
			return min(p.points, h[o.opponent].adjusted()), false
		}
		return min(p.points, halfPoint*Points(len(t.Played))), false
	}
}

// adjusted is what a player is worth to the opponents. The last rounds that were missed or sat out count as draws.
func (p past) adjusted() Points {
	points := p.points
	for _, o := range slices.Backward(p.outings) {
		if o.attendance != missed && o.attendance != rested {
			break
		}
		points += halfPoint - o.scored
	}
	return points
}
