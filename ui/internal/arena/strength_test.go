package arena

import (
	"flag"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/uci"
)

var (
	strengthGames = flag.Int("strength.games", 100, "how many games each pairing with an outside engine has")
	strengthTime  = flag.Duration("strength.time", 100*time.Millisecond, "both sides' time for a move")
)

// make bench-strength runs this. Atomic is left out, because Debian's Fairy-Stockfish gets its rules wrong.
func BenchmarkStrength(b *testing.B) {
	b.Run("standard", func(b *testing.B) { against(b, "standard", "stockfish", "2400") })
	for _, name := range []string{
		"threecheck", "racingkings", "antichess", "crazyhouse", "kingofthehill", "horde", "chess960",
	} {
		b.Run(name, func(b *testing.B) { against(b, name, "fairy-stockfish", "2000") })
	}
}

func against(b *testing.B, name, program, elo string) {
	b.Helper()
	game, _ := games.Find(name)
	outside, err := uci.Start(b.Context(), program, uci.UsualPatience)
	if err != nil {
		b.Fatal(err)
	}
	defer outside.Close()
	other := func(ply *lockstep.Ply) (engine.Action, engine.Score) {
		action, err := outside.Choose(b.Context(), ply, *strengthTime)
		if err != nil {
			b.Fatalf("%v, in %s", err, game.Position(ply.Step.Next))
		}
		return action, outside.Score
	}
	onTheClock := func() func() bool {
		end := time.Now().Add(*strengthTime)
		return func() bool { return time.Now().After(end) }
	}
	var results tally
	for number := range *strengthGames / 2 {
		results.playPair(b, opening(b, game, number), true, func() (contender, contender) {
			if err := outside.NewGame(b.Context(), name,
				map[string]string{"UCI_LimitStrength": "true", "UCI_Elo": elo}); err != nil {
				b.Fatal(err)
			}
			return builtIn(game, engine.MaxLevel, seeded(number), onTheClock), other
		})
	}
	results.report(b)
}
