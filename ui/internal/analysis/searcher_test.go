package analysis

import (
	"context"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/engine/games"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestThreadsGiveLegalLinesAndStopWhenTold(t *testing.T) {
	for name, position := range map[string]string{
		"standard": "", "crazyhouse": "", "tavreli": "", "siege": "", "flick": "w0Q@4,2 w1K@1,1 b0K@4,6 b1P@6,6",
	} {
		game, _ := games.Find(name)
		options, _ := game.Complete(nil)
		lanes, err := game.Rules().Start(engine.Setup{Options: options, Position: position})
		if err != nil {
			t.Fatal(err)
		}
		s, state := New(game, 1, 3), lanes[0]
		for range 2 {
			ctx, cancel := context.WithCancel(t.Context())
			lines := s.Analyse(ctx, state, engine.Question{Lines: 2, Report: func(lines []engine.Thought) {
				if lines[0].Depth >= 2 {
					cancel()
				}
			}})
			cancel()
			step, err := state.Apply(state.Turn().First(), lines[0].Line[0])
			if err != nil || len(lines) != 2 || slices.Equal(lines[0].Line, lines[1].Line) {
				t.Fatalf("%s: %+v, %v", name, lines, err)
			}
			state = step.Next
		}
	}
}

func TestNodesAreCountedOverAllThreads(t *testing.T) {
	const nodes = 60_000
	game, _ := games.Find("standard")
	lanes, _ := game.Rules().Start(engine.Setup{})
	if best := New(game, 1, 2).Analyse(t.Context(), lanes[0], engine.Question{Nodes: nodes})[0]; best.Nodes < nodes {
		t.Errorf("%+v", best)
	}
}
