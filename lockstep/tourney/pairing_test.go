package tourney

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func slowLargest(players []int, allowed func(a, b int) bool) int {
	if len(players) < 2 {
		return 0
	}
	most := slowLargest(players[1:], allowed)
	for _, other := range players[1:] {
		if allowed(players[0], other) {
			most = max(most, 1+slowLargest(without(players[1:], other), allowed))
		}
	}
	return most
}

func TestTheLargestMatchingIsAsLargeAsAFullSearchFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5_000 {
		players, edges := random.Perm(random.IntN(13)), map[[2]int]bool{}
		for range random.IntN(2*len(players) + 1) {
			a, b := random.IntN(len(players)), random.IntN(len(players))
			edges[[2]int{a, b}], edges[[2]int{b, a}] = true, true
		}
		allowed := func(a, b int) bool { return edges[[2]int{a, b}] }
		pairs, left := largestMatching(players, allowed), players
		for _, pair := range pairs {
			left = without(left, pair[:]...)
			if !edges[pair] {
				t.Fatalf("%v is no edge of %v", pair, edges)
			}
		}
		if len(pairs) != slowLargest(players, allowed) || len(left) != len(players)-2*len(pairs) {
			t.Fatalf("%v in %v", pairs, edges)
		}
	}
}

// playOut draws rounds until none is left. The chain itself refuses a repeat, or a player who is named twice or left out.
func (o *office) playOut(score func(Game) Score, between func()) {
	for o.nextRound() {
		for _, g := range o.Current().Games {
			o.must(Decision{Rule: &Ruling{Board: g.Board, Score: score(g)}})
		}
		between()
	}
}

func randomScores(seed uint64) func(Game) Score {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(Game) Score { return WhiteWins + Score(random.IntN(3)) }
}

func colourFaults(p past) (imbalance int, threeRunning bool) {
	var words []string
	for _, side := range p.colours {
		words = append(words, side.String())
	}
	text := strings.Join(words, " ")
	imbalance = strings.Count(text, "white") - strings.Count(text, "black")
	return max(imbalance, -imbalance), strings.Contains(text, "white white white") ||
		strings.Contains(text, "black black black")
}

func TestInARoundRobinEverybodyMeetsOnceWithFairColoursAndEqualByes(t *testing.T) {
	for players := 2; players <= 13; players++ {
		o := newOffice(t, RoundRobin, 0, players)
		planned := o.Planned()
		o.playOut(randomScores(1), func() {})
		if len(o.Played) != planned || planned != players-1+players%2 {
			t.Errorf("%d players had %d rounds of %d", players, len(o.Played), planned)
		}
		for _, p := range o.history() {
			if imbalance, three := colourFaults(p); len(p.met) != players-1 ||
				p.byes != players%2 || imbalance > 1 || three {
				t.Errorf("%d players: %+v", players, p)
			}
		}
	}
}

func TestASwissPlaysAllItsRoundsWithFairColoursAndOneByeAtMost(t *testing.T) {
	for players := 2; players <= 33; players++ {
		for seed := range uint64(6) {
			rounds := min(5+int(seed%2)*2, (players-1)|1)
			o := newOffice(t, Swiss, rounds, players)
			o.playOut(randomScores(seed), func() {})
			if len(o.Played) != rounds {
				t.Fatalf("%d players had %d rounds of %d", players, len(o.Played), rounds)
			}
			for _, p := range o.history() {
				// A field that is hardly larger than the rounds may leave no other draw.
				if imbalance, three := colourFaults(p); p.byes > 1 && players > rounds+2 ||
					players > 2*rounds && (imbalance > 2 || three) {
					t.Errorf("%d players, %d rounds: %+v", players, rounds, p)
				}
			}
		}
	}
}

func TestASwissPairsHalfAgainstHalfAndLeavesOnePerfectScore(t *testing.T) {
	o := newOffice(t, Swiss, 0, 16)
	o.playOut(func(g Game) Score {
		white, black := o.index(g.Players[0]), o.index(g.Players[1])
		if h := o.history(); g.Board.Round == 1 && max(white, black)-min(white, black) != 8 ||
			g.Board.Round <= 3 && h[white].points != h[black].points {
			t.Errorf("%+v pairs %d with %d", g.Board, white, black)
		}
		if white < black {
			return WhiteWins
		}
		return BlackWins
	}, func() {})
	if rows := o.Standings(); len(o.Played) != 4 || rows[0].Key != key(0) ||
		rows[0].Points != 4*fullPoint || rows[1].Points != 3*fullPoint {
		t.Errorf("%+v", rows)
	}
}

func TestLatecomersAndWithdrawalsNeverBreakADraw(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		format := rapid.SampledFrom([]Format{Swiss, RoundRobin}).Draw(r, "format")
		o := newOffice(t, format, 0, rapid.IntRange(2, 9).Draw(r, "players"))
		o.playOut(randomScores(rapid.Uint64().Draw(r, "seed")), func() {
			if p, _ := o.Player(key(rapid.IntRange(0, 11).Draw(r, "who"))); p.Withdrawn {
				o.must(Decision{Admit: &p.Entrant})
			} else {
				o.must(Decision{Withdraw: &p.Key})
			}
		})
		for i, p := range o.history() {
			if format == RoundRobin && o.Active() >= 2 && len(p.met) != len(o.Field)-1 {
				r.Fatalf("player %d met %d of %d in %d rounds", i, len(p.met), len(o.Field)-1, len(o.Played))
			}
		}
	})
}
