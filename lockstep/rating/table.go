package rating

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"rookery/engine"
	"rookery/lockstep"
)

// A Result is a rated match that has ended.
type Result struct {
	Match   lockstep.MatchID
	Date    time.Time
	Game    string
	Players [2]lockstep.Player // by side
	Winner  engine.Side
}

// A Point is a player's rating after a match.
type Point struct {
	match lockstep.MatchID
	Date  time.Time
	Rating
}

// A Row is one player in one game.
type Row struct {
	Game string
	Key  lockstep.Key
	Name string // as in the player's latest match of the game
	// Rating is as of the game's latest match, whoever played it.
	Rating
	History []Point
}

// on is the rating at a date no earlier than the player's latest match.
func (r Row) on(date time.Time) Rating {
	if len(r.History) == 0 {
		return Initial()
	}
	latest := r.History[len(r.History)-1]
	return latest.idle(date.Sub(latest.Date))
}

// Change gives the ratings before and after a match, if it counted.
func (r Row) Change(match lockstep.MatchID) (before, after Rating, counted bool) {
	before = Initial()
	for _, point := range r.History {
		if point.match == match {
			return before, point.Rating, true
		}
		before = point.Rating
	}
	return before, before, false
}

// A Table is sorted by game, and within one from the highest rating down.
type Table []Row

// Rank takes the results in the order of their dates, and then of their ids. Each is a rating period of its own.
// Idle time is measured between those dates, so a table does not change while no result is added.
func Rank(results []Result) (table Table) {
	results = slices.Clone(results)
	slices.SortFunc(results, func(a, b Result) int {
		return cmp.Or(a.Date.Compare(b.Date), bytes.Compare(a.Match[:], b.Match[:]))
	})
	type place struct {
		game string
		key  lockstep.Key
	}
	rows, latest := map[place]int{}, map[string]time.Time{}
	for _, result := range slices.CompactFunc(results, func(a, b Result) bool { return a.Match == b.Match }) {
		var at [2]int
		for side, player := range result.Players {
			i, known := rows[place{result.Game, player.Key}]
			if !known {
				i, table = len(table), append(table, Row{Game: result.Game, Key: player.Key})
				rows[place{result.Game, player.Key}] = i
			}
			at[side] = i
		}
		latest[result.Game] = result.Date
		before := [2]Rating{table[at[engine.White]].on(result.Date), table[at[engine.Black]].on(result.Date)}
		for side := range engine.Nobody {
			row := &table[at[side]]
			after := before[side].after(tau, ratedGame{before[side.Other()], result.score(side)}).settled()
			row.Name, row.History = result.Players[side].Name, append(row.History, Point{result.Match, result.Date, after})
		}
	}
	for i, row := range table {
		table[i].Rating = row.on(latest[row.Game])
	}
	slices.SortFunc(table, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(b.Value, a.Value), a.Key.Compare(b.Key))
	})
	return table
}

func (r Result) score(side engine.Side) float64 {
	switch r.Winner {
	case side:
		return 1
	case engine.Nobody:
		return 0.5
	}
	return 0
}

// Find gives a player's row in a game, which for a newcomer has the initial rating and no history.
func (t Table) Find(game string, key lockstep.Key) Row {
	if i := slices.IndexFunc(t, func(r Row) bool { return r.Key == key && r.Game == game }); i >= 0 {
		return t[i]
	}
	return Row{Game: game, Key: key, Rating: Initial()}
}
