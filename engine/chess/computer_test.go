package chess

import (
	"slices"
	"testing"

	"rookery/engine"
)

func playOut(t *testing.T, g *Game, levels [2]engine.Level, seed uint64) engine.Outcome {
	t.Helper()
	for !g.Outcome().Over() {
		seed++
		g = play(t, g, string(g.Choose(engine.Brief{Side: g.Mover(), Level: levels[g.Mover()], Seed: seed})))
	}
	return g.Outcome()
}

func TestTheComputerFindsShortWins(t *testing.T) {
	for _, c := range []struct {
		fen   string
		level engine.Level
		want  engine.Action
	}{
		{"6k1/5ppp/8/8/8/8/8/R3K3 w", 1, "a1a8"},
		{"kbK5/pp6/1P6/8/8/8/8/R7 w", 4, "a1a6"},
		{"q3k3/8/8/3N4/8/8/7P/4K3 w", 3, "d5c7"},
	} {
		if got := start(t, Standard, c.fen).Choose(engine.Brief{Level: c.level}); got != c.want {
			t.Errorf("%s: level %d plays %s, want %s", c.fen, c.level, got, c.want)
		}
	}
}

func TestAStoppedSearchEndsAtOnceWithALegalMove(t *testing.T) {
	g, polls := start(t, Standard, ""), 0
	action := g.Choose(engine.Brief{Level: engine.MaxLevel, Stop: func() bool { polls++; return true }})
	if polls != 1 || !slices.Contains(g.Legal(engine.White), action) {
		t.Errorf("%q after %d polls", action, polls)
	}
}
