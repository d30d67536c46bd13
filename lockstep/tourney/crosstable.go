package tourney

import (
	"rookery/engine"
	"rookery/lockstep"
)

// An Outing is one of a player's games, or a round with a bye or a leave.
type Outing struct {
	Game     Game
	Side     engine.Side // Nobody if there was no game
	Opponent int         // a line of the crosstable, from 1
	Leave    Leave
	Points   Points
}

// A Line is one player's in a crosstable. It has a column for each round, or in an arena for each of the player's
// games. A column is empty for a round that was missed, and holds the deciders too.
type Line struct {
	Standing
	Columns [][]Outing
}

// Crosstable is the standings with all that has been played. Every line has as many columns.
func (t *Tournament) Crosstable() (lines []Line) {
	places, byes, columns := map[lockstep.Key]int{}, map[lockstep.Key]int{}, 0
	for i, s := range t.Standings() {
		lines, places[s.Key] = append(lines, Line{Standing: s}), i
	}
	for number, round := range t.Played {
		add := func(player lockstep.Key, o Outing) {
			l, column := &lines[places[player]], number
			if t.Format == Arena {
				column = len(l.Columns)
			}
			l.widen(column + 1)
			l.Columns[column], columns = append(l.Columns[column], o), max(columns, column+1)
		}
		for _, key := range round.Byes {
			add(key, Outing{Side: engine.Nobody, Points: t.byePoints(byes[key])})
			byes[key]++
		}
		for _, r := range round.Rests {
			add(r.Player, Outing{Side: engine.Nobody, Leave: r.Leave, Points: r.Leave.points()})
		}
		for _, g := range round.Games {
			for side := range engine.Nobody {
				add(g.Players[side], Outing{g, side, places[g.Players[side.Other()]] + 1, NoLeave, g.Score().For(side)})
			}
		}
	}
	for i := range lines {
		lines[i].widen(columns)
	}
	return lines
}

func (l *Line) widen(columns int) {
	l.Columns = append(l.Columns, make([][]Outing, max(0, columns-len(l.Columns)))...)
}
