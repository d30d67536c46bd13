package review

import (
	"context"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/uci/ucitest"
)

// adviceAt stops the adviser once it has some depth.
func adviceAt(t *testing.T, a *Adviser, at *lockstep.Ply, lines, depth int) (last Advice) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	err := a.Advise(ctx, at, lines, func(advice Advice) {
		last = advice
		if advice.Depth >= depth && len(advice.Lines) == lines {
			stop()
		}
	})
	if err != nil || len(last.Lines) != lines {
		t.Fatalf("%d lines: %v", len(last.Lines), err)
	}
	return last
}

func TestInEveryGameTheThreatIsTheOtherSidesAction(t *testing.T) {
	for _, game := range games.All() {
		board, err := sandbox.Start(game, engine.Setup{})
		at := board.Lanes[0]
		for err == nil && sandbox.Mover(at) == engine.Nobody {
			at, err = sandbox.Branch(at, game.Choose(at.Step.Next, engine.Brief{Side: at.Step.Next.Turn().First()}))
		}
		if err != nil {
			t.Fatal(err)
		}
		passed, err := Passed(game, at)
		if err != nil {
			t.Fatal(game.Name, err)
		}
		threat := adviceAt(t, NewAdviser(game, ""), passed, 2, 1).Lines[0].Plies[0]
		if sandbox.ActionOf(threat).Side != sandbox.Mover(at).Other() {
			t.Errorf("%s: the threat is %s", game.Name, threat.Step.Label)
		}
	}
}

func TestStockfishGivesSeveralLinesAndIsAskedAgainAfterBeingStopped(t *testing.T) {
	game, at := played(t, "standard", "", "f3 e5 g4")
	a := NewAdviser(game, ucitest.Real(t, "stockfish"))
	defer a.Close()
	adviceAt(t, a, at.Previous, MostLines, 4)
	advice := adviceAt(t, a, at, 2, 4)
	if best := advice.Lines[0]; advice.Engine == "" || best.Plies[0].Step.Label != "Qh4#" || ScoreFigures(best.Score) != "#-1" {
		t.Errorf("%q gives %s at %v", advice.Engine, best.Plies[0].Step.Label, best.Score)
	}
}
