package tourney

import (
	"cmp"
	"slices"
	"testing"

	"rookery/engine"
)

// everyDraw lists the ways to pair all of the players, or all but one, with no repeat.
func everyDraw(players []int, met func(a, b int) bool) (draws [][][2]int) {
	if len(players) < 2 {
		return [][][2]int{nil}
	}
	if len(players)%2 == 1 {
		for _, idle := range players {
			draws = append(draws, everyDraw(without(players, idle), met)...)
		}
		return draws
	}
	for _, other := range players[1:] {
		if !met(players[0], other) {
			for _, rest := range everyDraw(without(players[1:], other), met) {
				draws = append(draws, append(rest, [2]int{players[0], other}))
			}
		}
	}
	return draws
}

// A pairSet has a bit for each pair of at most 11 players.
type pairSet uint64

func setOf(draw [][2]int) (set pairSet) {
	for _, pair := range draw {
		high, low := max(pair[0], pair[1]), min(pair[0], pair[1])
		set |= 1 << (high*(high-1)/2 + low)
	}
	return set
}

// slowLeavesRounds reports that some more of the draws share no pair with one, or with each other.
func slowLeavesRounds(draws []pairSet, draw pairSet, rounds int) bool {
	left := slices.DeleteFunc(slices.Clone(draws), func(other pairSet) bool { return other&draw != 0 })
	for i := 0; rounds > 0 && i < len(left); i++ {
		if slowLeavesRounds(left[i+1:], left[i], rounds-1) {
			return true
		}
	}
	return rounds == 0
}

// colourBreaks counts the players who get a colour for the third time running, or for the third time more than the other.
func colourBreaks(h []past, pair [2]int) (breaks int) {
	for side := range engine.Nobody {
		colours, lead := h[pair[side]].colours, 0
		for _, colour := range colours {
			if colour == side {
				lead++
			} else {
				lead--
			}
		}
		if lead >= 2 || slices.Equal(colours[max(0, len(colours)-2):], []engine.Side{side, side}) {
			breaks++
		}
	}
	return breaks
}

// A cost is what is wrong with a draw, the worst first.
type cost struct{ earlierByes, breaks int }

func (c cost) compare(other cost) int {
	return cmp.Or(c.earlierByes-other.earlierByes, c.breaks-other.breaks)
}

func costOf(h []past, players []int, draw [][2]int, breaks func(pair [2]int) int) (c cost) {
	for _, pair := range draw {
		c.breaks += breaks(pair)
		players = without(players, pair[:]...)
	}
	for _, idle := range players {
		c.earlierByes = h[idle].byes
	}
	return c
}

// checkDraw holds the next draw against every other. It tells whether a fair one had to give way to the later rounds.
func (o *office) checkDraw(d Draw) (broke, gaveWay bool) {
	o.tb.Helper()
	h, players, roundsAfter := o.history(), o.due(), o.Planned()-len(o.Played)-1
	met := func(a, b int) bool { return h[a].met[b] }
	least := func(draw [][2]int) cost {
		return costOf(h, players, draw, func(pair [2]int) int {
			return min(colourBreaks(h, pair), colourBreaks(h, [2]int{pair[1], pair[0]}))
		})
	}
	draws := everyDraw(players, met)
	costs := map[pairSet]cost{}
	for _, draw := range draws {
		costs[setOf(draw)] = least(draw)
	}
	slices.SortStableFunc(draws, func(a, b [][2]int) int { return costs[setOf(a)].compare(costs[setOf(b)]) })
	var sets []pairSet
	for _, draw := range draws {
		sets = append(sets, setOf(draw))
	}
	leavesRounds := func(draw [][2]int) bool { return slowLeavesRounds(sets, setOf(draw), roundsAfter) }
	best := slices.IndexFunc(draws, leavesRounds)

	var made [][2]int
	for _, pair := range d.Pairs {
		made = append(made, [2]int{o.index(pair[engine.White]), o.index(pair[engine.Black])})
	}
	got, want := costOf(h, players, made, func(pair [2]int) int { return colourBreaks(h, pair) }), least(draws[max(0, best)])
	if got != want || best >= 0 && !leavesRounds(made) {
		o.tb.Errorf("round %d is %v, at %+v, but %v is at %+v and leaves the later rounds",
			len(o.Played)+1, made, got, draws[max(0, best)], want)
	}
	return got.breaks > 0, got.breaks > 0 && least(draws[0]).breaks == 0
}

func TestASwissBreaksNoMoreColourRulesThanAFullSearchMust(t *testing.T) {
	for _, size := range []struct {
		players, rounds int
		from, to        uint64 // seeds
	}{
		{7, 5, 0, 300}, {4, 3, 0, 30}, {5, 5, 0, 50}, {6, 5, 0, 50},
		{7, 7, 0, 60}, {8, 5, 0, 50}, {8, 7, 0, 30}, {9, 7, 0, 10},
		{10, 9, 15, 16},   // only an unfair draw leaves the later rounds
		{10, 9, 117, 118}, // the best draw does not leave them, but another fair one does
	} {
		var broke, gaveWay int
		for seed := size.from; seed < size.to; seed++ {
			o, score := newOffice(t, Swiss, size.rounds, size.players), randomScores(seed)
			for d, possible := o.NextDraw(); possible; d, possible = o.NextDraw() {
				unfair, forLaterRounds := o.checkDraw(d)
				if unfair {
					broke++
				}
				if forLaterRounds {
					gaveWay++
				}
				o.must(Decision{Pair: &d})
				for _, g := range o.Current().Games {
					o.must(Decision{Rule: &Ruling{Board: g.Board, Score: score(g)}})
				}
			}
			if len(o.Played) != size.rounds {
				t.Errorf("%+v, seed %d: it ends after %d rounds", size, seed, len(o.Played))
			}
		}
		t.Logf("%+v: %d draws break a colour rule, %d of them for the sake of the later rounds", size, broke, gaveWay)
	}
}

func TestAnExhaustedSearchStillDrawsAndBreaksFewRules(t *testing.T) {
	// Of 40 players 30 must have Black, so 10 pairs are made of two of them.
	h, players := make([]past, 40), make([]int, 40)
	for i := range h {
		players[i] = i
		if i < 30 {
			h[i].colours = []engine.Side{engine.White, engine.White}
		}
	}
	for _, effort := range []int{0, maxEffort + 1} {
		s := newSearch(h)
		s.effort = effort
		var first [][2]int
		eachSwissDraw(s, h, players, func(draw [][2]int) bool {
			first = draw
			return true
		})
		if len(first) != 20 || s.breaks(first...) != 10 {
			t.Errorf("after an effort of %d: %d breaks in %v", effort, s.breaks(first...), first)
		}
	}
}
