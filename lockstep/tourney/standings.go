package tourney

import (
	"cmp"
	"slices"
)

// A Standing is a player's line in the table.
type Standing struct {
	Player
	Rank   int // shared by players who are level on everything
	Points Points
	// Buchholz sums the opponents' points, and SonnebornBerger weighs each by the score against that opponent.
	// In a Swiss an unplayed round counts as a game against a dummy.
	Buchholz        Points
	SonnebornBerger float64 // in whole points; always a multiple of ¼
	Wins            int     // in a Swiss, only those at the board

	reach int // in a knockout
}

// Standings sorts by points, Buchholz in a Swiss, Sonneborn-Berger and wins, and last by the order of entry.
// In a knockout only how far a player has come counts.
func (t *Tournament) Standings() []Standing {
	h, rows := t.history(), make([]Standing, len(t.Field))
	weigh, reaches := t.tieBreak(h), t.reaches()
	for i, p := range h {
		row := Standing{Player: t.Field[i], Points: p.points, reach: reaches[t.Field[i].Key]}
		for _, o := range p.outings {
			opposition, won := weigh(p, o)
			row.Buchholz += opposition
			row.SonnebornBerger += o.scored.Float() * opposition.Float()
			if won {
				row.Wins++
			}
		}
		rows[i] = row
	}
	order := func(a, b Standing) int {
		if t.Format == Knockout {
			return b.reach - a.reach
		}
		if t.Format != Swiss {
			a.Buchholz = b.Buchholz
		}
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Buchholz, a.Buchholz),
			cmp.Compare(b.SonnebornBerger, a.SonnebornBerger), b.Wins-a.Wins)
	}
	slices.SortStableFunc(rows, order)
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && order(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}
