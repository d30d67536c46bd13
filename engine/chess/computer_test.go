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

func TestTheComputerMatesABareKingWithAQueenOrARook(t *testing.T) {
	for _, fen := range []string{
		"8/8/8/4k3/8/8/8/KQ6 w", "8/8/8/4k3/8/8/8/KR6 w", "7r/8/8/8/3K4/8/8/k7 b", "8/8/2k5/8/8/8/5K2/7R b",
	} {
		for _, level := range []engine.Level{4, 6} {
			g := start(t, Standard, fen)
			for !g.Outcome().Over() && len(g.Claims()) == 0 {
				g = play(t, g, string(g.Choose(engine.Brief{Side: g.Mover(), Level: level})))
			}
			if g.Outcome().Reason != "checkmate" {
				t.Errorf("%s: level %d gets to %s", fen, level, g.FEN())
			}
		}
	}
}

func TestTheComputerRepeatsWhenBehindAndNotWhenAhead(t *testing.T) {
	shuffled := func(fen string, moves ...string) *Game {
		g := start(t, Standard, fen)
		for _, move := range moves {
			g = play(t, g, move)
		}
		return g
	}
	const fen = "1n4k1/8/8/8/8/8/PPP5/RK1Q4 w"
	var score engine.Score
	brief := engine.Brief{Level: 6, Report: func(t engine.Thought) { score = t.Score }}
	if got := shuffled(fen, "Qd2", "Nc6", "Qd1", "Nb8", "Qd2", "Nc6", "Qd1").Choose(brief); got != "c6b8" || score != 0 {
		t.Errorf("Black plays %s for %d", got, score)
	}
	brief.Only = []engine.Action{"d1d2", "a2a3"}
	if got := shuffled(fen, "Qd2", "Nc6", "Qd1", "Nb8", "Qd2", "Nc6", "Qd1", "Nb8").Choose(brief); got != "a2a3" {
		t.Errorf("White plays %s", got)
	}
	// Perpetual check is the only way to save this.
	start(t, Standard, "6k1/6p1/8/7Q/8/8/qr6/r4BK1 w").Choose(engine.Brief{Level: 6, Report: brief.Report})
	if score < -50 {
		t.Errorf("White sees %d", score)
	}
}

func TestTheComputerPlaysForEachVariantsGoal(t *testing.T) {
	for variant, fen := range map[Variant]string{
		Antichess:     "8/8/8/8/2r5/8/8/N7 w",
		Atomic:        "rnbqkbnr/1ppppppp/8/p3N3/8/8/PPPPPPPP/RNBQKB1R w KQkq",
		Crazyhouse:    "5r1k/6pp/7N/8/8/8/8/4K3[Q] w",
		Horde:         "7k/5Pp1/5PPP/8/8/8/8/8 w",
		KingOfTheHill: "4k3/pppp4/8/8/8/8/5K2/8 w",
		RacingKings:   "8/8/8/6K1/8/k7/8/8 w",
		ThreeCheck:    "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2+3 0 1",
	} {
		var score engine.Score
		g := start(t, variant, fen)
		g.Choose(engine.Brief{Level: 6, Report: func(t engine.Thought) { score = t.Score }})
		if _, forced := score.Forced(); !forced || playOut(t, g, [2]engine.Level{6, 6}, 0).Winner != engine.White {
			t.Errorf("%s: White sees %d", variant, score)
		}
	}
}

func TestALevelKeepsToItsBudgetOfNodes(t *testing.T) {
	var last engine.Thought
	start(t, Standard, "").Choose(engine.Brief{
		Level: engine.MaxLevel, Nodes: 30_000, Report: func(t engine.Thought) { last = t },
	})
	if last.Nodes > 30_000 || last.Depth < 6 {
		t.Errorf("%+v", last)
	}
}
