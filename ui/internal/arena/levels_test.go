package arena

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
)

var levelsScale = flag.Int("levels.scale", 1, "multiplies the number of games between levels")

// pairsAt is how many openings a level plays against the one two below. The slow levels get few.
var pairsAt = [engine.MaxLevel + 1]int{2: 20, 3: 20, 4: 20, 5: 20, 6: 12, 7: 8, 8: 3}

func levelAgainst(tb testing.TB, game games.Entry, level, lower engine.Level, pairs int) (results tally) {
	tb.Helper()
	for number := range pairs {
		// The lower levels throw won games away, so nobody resigns to them.
		results.playPair(tb, opening(tb, game, number), lower >= 3,
			levelSeat(game, level, seeded(number)), levelSeat(game, lower, seeded(number)))
	}
	return results
}

// make bench-levels runs this. The results are the same on every machine.
func BenchmarkLevels(b *testing.B) {
	for level := engine.Level(2); level <= engine.MaxLevel; level++ {
		for _, game := range games.All() {
			b.Run(fmt.Sprintf("%d/%s", level, game.Name), func(b *testing.B) {
				levelAgainst(b, game, level, level-2, pairsAt[level]**levelsScale).report(b)
			})
		}
	}
}

// BenchmarkAnswer times a level on every third position of a level 3 game. Level 0, which only lists the actions, is
// the baseline.
func BenchmarkAnswer(b *testing.B) {
	const mostPlies = 36
	for _, game := range games.All() {
		var positions []*lockstep.Ply
		player := builtIn(game, 3, seeded(0))
		for ply, plies := opening(b, game, 0), 0; plies < mostPlies && !ply.Step.Next.Outcome().Over(); plies++ {
			if plies%3 == 0 {
				positions = append(positions, ply)
			}
			action, _ := player(ply)
			ply = advance(b, ply, action)
		}
		b.Run(game.Name, func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			for _, level := range []engine.Level{0, 1, 4, engine.MaxLevel} {
				var times []time.Duration
				for _, ply := range positions {
					start := time.Now()
					builtIn(game, level, seeded(0))(ply)
					times = append(times, time.Since(start))
				}
				b.ReportMetric(slices.Max(times).Seconds()*1000, fmt.Sprintf("level%d-worst-ms", level))
			}
		})
	}
}

func TestLevelThreeBeatsLevelOneInEveryGame(t *testing.T) {
	for _, game := range games.All() {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			pairs := 3
			if game.Name == "atomic" {
				pairs = 40 // many of its openings are lost already, and its games are short
			}
			if results := levelAgainst(t, game, 3, 1, pairs); results.share() < 0.65 {
				t.Errorf("level 3 against 1: %+v", results)
			}
		})
	}
}
