package tourney

import (
	"cmp"
	"slices"

	"rookery/engine"
)

// A past is one player's tournament so far. Players are known by their places in the field.
type past struct {
	points  Points
	met     map[int]bool
	colours []engine.Side // in the games that were not forfeited
	byes    int
}

func (t *Tournament) history() []past {
	h := make([]past, len(t.Field))
	for i := range h {
		h[i].met = map[int]bool{}
	}
	for _, round := range t.Played {
		for _, key := range round.Byes {
			// Latecomers to a round robin can leave several players idle again and again.
			p := &h[t.index(key)]
			if p.byes++; p.byes == 1 || t.Format == Swiss {
				p.points += fullPoint
			}
		}
		for _, g := range round.Games {
			for side := range engine.Nobody {
				p := &h[t.index(g.Players[side])]
				p.points, p.met[t.index(g.Players[side.Other()])] = p.points+g.Score().For(side), true
				if !g.Ruling.NoShow {
					p.colours = append(p.colours, side)
				}
			}
		}
	}
	return h
}

// A Standing is a player's line in the table.
type Standing struct {
	Player
	Rank   int // shared by players who are level on everything
	Points Points
	// Buchholz sums the opponents' points, and SonnebornBerger weighs each by the score against that opponent.
	// In a Swiss a bye counts as a win over somebody with the player's own points.
	Buchholz        Points
	SonnebornBerger float64 // in whole points; always a multiple of ¼
	Wins            int
}

// Standings sorts by points, Buchholz in a Swiss, Sonneborn-Berger and wins, and last by the order of entry.
func (t *Tournament) Standings() []Standing {
	h, rows := t.history(), make([]Standing, len(t.Field))
	count := func(row *Standing, scored, opponent Points) {
		row.Buchholz += opponent
		row.SonnebornBerger += scored.Float() * opponent.Float()
	}
	for i, p := range t.Field {
		if rows[i] = (Standing{Player: p, Points: h[i].points}); t.Format == Swiss {
			for range h[i].byes {
				count(&rows[i], fullPoint, h[i].points)
			}
		}
	}
	for _, round := range t.Played {
		for _, g := range round.Games {
			for side := range engine.Nobody {
				row, scored := &rows[t.index(g.Players[side])], g.Score().For(side)
				if g.Score() != Undecided {
					count(row, scored, h[t.index(g.Players[side.Other()])].points)
				}
				if scored == fullPoint {
					row.Wins++
				}
			}
		}
	}
	order := func(a, b Standing) int {
		if t.Format != Swiss {
			a.Buchholz = b.Buchholz
		}
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Buchholz, a.Buchholz), cmp.Compare(b.SonnebornBerger, a.SonnebornBerger), b.Wins-a.Wins)
	}
	slices.SortStableFunc(rows, order)
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && order(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}
