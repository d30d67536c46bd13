package flick

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"testing"

	"rookery/engine"
)

var balanceScale = flag.Uint64("balance.scale", 0, "multiplies the number of games, and measures the levels too")

// A player gives its action.
type player func(g *Game, seed uint64) string

func computer(level engine.Level) player {
	return func(g *Game, seed uint64) string { return choose(g, level, seed) }
}

// A playedGame is how a game ended, and after how many turns a side.
type playedGame struct {
	engine.Outcome
	turns int
}

func selfPlay(t failer, players [2]player, seed uint64) playedGame {
	g, plies := start(t, engine.Setup{}), 0
	for ; g.turn != engine.TurnOver; plies++ {
		g = play(t, g, players[g.Turn().First()](g, seed<<10+uint64(plies)))
	}
	return playedGame{g.Outcome(), (plies - 1) / 2}
}

// results counts one player's games.
type results struct {
	won, drawn, lost int
	turns            []int
}

func (r *results) add(g playedGame, side engine.Side) {
	r.turns = append(r.turns, g.turns)
	switch g.Winner {
	case side:
		r.won++
	case engine.Nobody:
		r.drawn++
	default:
		r.lost++
	}
}

func (r *results) percent(games int) float64 { return 100 * float64(games) / float64(len(r.turns)) }
func (r *results) score() float64            { return r.percent(r.won) + r.percent(r.drawn)/2 }
func (r *results) median() int               { return slices.Sorted(slices.Values(r.turns))[len(r.turns)/2] }

func (r *results) String() string {
	return fmt.Sprintf("%.1f%% (%d won, %d drawn, %d lost), median %d turns", r.score(), r.won, r.drawn, r.lost, r.median())
}

// against plays each colour in turn.
func against(t failer, own, other player, games uint64) *results {
	var r results
	for seed := range games {
		var players [2]player
		side := engine.Side(seed % 2)
		players[side], players[side.Other()] = own, other
		r.add(selfPlay(t, players, seed), side)
	}
	return &r
}

func games(quick uint64) uint64 { return quick * max(1, *balanceScale) }

func TestBalanceAGameHasAMiddle(t *testing.T) {
	t.Parallel()
	var white results
	for seed := range games(200) {
		white.add(selfPlay(t, [2]player{computer(3), computer(3)}, seed), engine.White)
	}
	t.Logf("at level 3 White scores %v", &white)
	if white.median() < 9 || white.score() < 42 || white.score() > 58 || white.percent(white.drawn) >= 20 {
		t.Error("the game is out of balance")
	}
}

// force stands its heavy pieces in the king's file, and fires the foremost of the heaviest straight at the other king.
func force(g *Game, _ uint64) string {
	side := g.Turn().First()
	if g.arranging {
		return string(drawn(side, "...BQB.. ...NRN.. ..PPRPP. ..PPKPP.").Action())
	}
	king := g.at[g.King(side.Other())]
	striker := slices.MaxFunc(g.shooters(side), func(a, b Piece) int {
		return cmp.Or(stats[a.Role].Power-stats[b.Role].Power, cmp.Compare(b.At.Sub(king).Length(), a.At.Sub(king).Length()))
	})
	return string(Aim{striker.ID, Bearing(striker.At, king)}.Action())
}

func TestBalanceThoughtBeatsForce(t *testing.T) {
	t.Parallel()
	r := against(t, force, computer(4), games(60))
	t.Logf("against level 4 force scores %v", r)
	if r.percent(r.won) > 20 {
		t.Error("force wins too often")
	}
}

func TestBalanceOfTheLevels(t *testing.T) {
	if *balanceScale == 0 {
		t.Skip("-balance.scale is not given")
	}
	for level, count := range [...]uint64{2: 50, 3: 50, 4: 50, 5: 50, 6: 30, 7: 12, 8: 12} {
		if count == 0 {
			continue
		}
		t.Run(fmt.Sprint(level), func(t *testing.T) {
			t.Parallel()
			r := against(t, computer(engine.Level(level)), computer(engine.Level(level-2)), games(count))
			t.Logf("level %d against %d scores %v", level, level-2, r)
			if r.score() < 75 {
				t.Error("the levels are too close")
			}
		})
	}
}

func TestBalanceOfTheFormations(t *testing.T) {
	if *balanceScale == 0 {
		t.Skip("-balance.scale is not given")
	}
	for i, made := range readyMade {
		t.Run(made.name, func(t *testing.T) {
			t.Parallel()
			r := against(t, func(g *Game, seed uint64) string {
				if g.arranging {
					return string(Formations(g.Turn().First())[i].Action())
				}
				return choose(g, 3, seed)
			}, computer(3), games(60))
			t.Logf("at level 3 %s scores %v", made.name, r)
			if r.score() < 35 || r.score() > 65 {
				t.Error("the formation decides too much")
			}
		})
	}
}
