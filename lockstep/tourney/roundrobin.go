package tourney

import (
	"slices"

	"rookery/engine"
)

// circle gives one round, counted from 0, of the classic schedule in which one seat stays and the others turn.
func circle(players, round int) (pairs [][2]int) {
	turning := (players - 1) | 1
	for step := range turning/2 + 1 {
		pair := [2]int{(round + step) % turning, (round - step + turning) % turning}
		if step == 0 {
			pair[1-round%2] = turning
		} else if step%2 == 0 {
			pair[0], pair[1] = pair[1], pair[0]
		}
		if max(pair[0], pair[1]) < players {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// berger gives one round, counted from 0, of FIDE's Berger tables.
func berger(players, round int) (pairs [][2]int) {
	turning := (players - 1) | 1
	pivot := round * (turning + 1) / 2 % turning
	for step := range turning/2 + 1 {
		pair := [2]int{(pivot + step) % turning, (pivot - step + turning) % turning}
		if step == 0 {
			pair[1-round%2] = turning
		}
		if max(pair[0], pair[1]) < players {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// twiceBerger plays the tables twice, with the colours reversed. As FIDE advises, the first cycle's last two rounds
// change places, so that nobody has a colour three times running.
func twiceBerger(players, round int) [][2]int {
	cycle := (players - 1) | 1
	switch {
	case round >= cycle:
		pairs := berger(players, round-cycle)
		for i := range pairs {
			slices.Reverse(pairs[i][:])
		}
		return pairs
	case round >= cycle-2 && cycle > 1 && players%2 == 0:
		return berger(players, 2*cycle-3-round)
	}
	return berger(players, round)
}

// meetings is how often two players meet at most, where that is limited.
func (f Format) meetings() int {
	if f == DoubleRoundRobin {
		return 2
	}
	return 1
}

// cycle is how many rounds it takes for everybody to meet once.
func (t *Tournament) cycle() int { return (len(t.Field) - 1) | 1 }

// scheduled is how many rounds the tables have. They serve only the field that started.
func (t *Tournament) scheduled() int {
	if len(t.Played) > 0 && len(t.Field) != t.starters {
		return 0
	}
	return t.Format.meetings() * t.cycle()
}

func (t *Tournament) gamesLeft(p past) int {
	left := t.Format.meetings() * (len(t.Field) - 1)
	for opponent := range p.faced {
		left -= p.games(opponent)
	}
	return left
}

func (t *Tournament) untilAllMeet() (rounds int) {
	most := 0
	for _, p := range t.history() {
		most = max(most, t.gamesLeft(p))
	}
	if most == 0 && len(t.Played) > 0 {
		return len(t.Played)
	}
	return max(t.scheduled(), len(t.Played)+most)
}

// roundRobin keeps to the tables for as long as they fit what has been played.
func (t *Tournament) roundRobin(h []past, players []int) (pairs [][2]int) {
	if len(t.Played) < t.scheduled() {
		table := map[Format]func(int, int) [][2]int{RoundRobin: circle, DoubleRoundRobin: twiceBerger}[t.Format]
		pairs = slices.DeleteFunc(table(len(t.Field), len(t.Played)), func(pair [2]int) bool {
			return !slices.Contains(players, pair[0]) || !slices.Contains(players, pair[1])
		})
	}
	if len(pairs) == 0 || slices.ContainsFunc(pairs, func(pair [2]int) bool { return h[pair[0]].met[pair[1]] }) {
		// Those with the most games left go first.
		players = slices.Clone(players)
		slices.SortStableFunc(players, func(a, b int) int { return t.gamesLeft(h[b]) - t.gamesLeft(h[a]) })
		pairs = withColours(h, pairOff(players, func(a, b int) bool { return !h[a].met[b] }))
	}
	for i, pair := range pairs {
		if h[pair[0]].faced[pair[1]][engine.White] > 0 {
			slices.Reverse(pairs[i][:])
		}
	}
	return pairs
}
