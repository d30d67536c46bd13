package games

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
)

const fiveFloors = " ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 open=-2,-1,0,+1,+2 "

func stateOf(t *testing.T, name, position, actions string) (Entry, engine.Game) {
	t.Helper()
	game, _ := Find(name)
	options, _ := game.Complete(nil)
	lanes, err := game.Rules().Start(engine.Setup{Options: options, Position: position})
	if err != nil {
		t.Fatal(err)
	}
	state := lanes[len(lanes)/2]
	for action := range strings.FieldsSeq(actions) {
		state = after(t, state, engine.Action(action))
	}
	return game, state
}

func after(t *testing.T, state engine.Game, line ...engine.Action) engine.Game {
	t.Helper()
	for _, action := range line {
		step, err := state.Apply(state.Turn().First(), action)
		if err != nil {
			t.Fatalf("in %s: %v", line, err)
		}
		state = step.Next
	}
	return state
}

func TestAFreePieceIsTakenAtEveryDepth(t *testing.T) {
	game, state := stateOf(t, "standard", "r2qr1k1/p2n1ppp/4p3/1pp5/P2Pb3/2P2N2/4QPPP/R1B2RK1 w - - 0 16", "")
	game.Analyst(1).Analyse(state, engine.Question{Depth: 10, Report: func(lines []engine.Thought) {
		if lines[0].Line[0] != "e2e4" || lines[0].Score < 200 {
			t.Errorf("%+v", lines[0])
		}
	}})
	for level := engine.Level(2); level <= 6; level++ {
		if action := game.Choose(state, engine.Brief{Level: level}); action != "e2e4" {
			t.Errorf("level %d plays %s", level, action)
		}
	}
}

// A piece that is attacked may have its only retreats late in the order. No depth may give it up for that.
func TestNoDepthLosesAPieceThatCanRetreat(t *testing.T) {
	game, state := stateOf(t, "standard", "", "")
	for seed := range uint64(400) {
		if state.Outcome().Over() || seed%50 == 0 {
			_, state = stateOf(t, "standard", "", "")
		}
		var scores []engine.Score
		game.Analyst(1).Analyse(state, engine.Question{Depth: 7, Report: func(lines []engine.Thought) {
			scores = append(scores, min(max(lines[0].Score, -600), 600))
		}})
		for depth := 4; depth < len(scores); depth++ {
			// One depth that is a piece below the first three and the last has invented a loss.
			if min(scores[0], scores[1], scores[2], scores[len(scores)-1])-scores[depth-1] > 250 {
				t.Errorf("%s: %v", game.Position(state), scores)
			}
		}
		state = after(t, state, game.Choose(state, engine.Brief{Side: state.Turn().First(), Level: 2, Seed: seed}))
	}
}

func TestAnAnalystFindsTheTacticsOfEachFamily(t *testing.T) {
	const camps = "0:4k3/3ppp2/8/8/8/8/3PPP2/4K3 "
	for _, c := range []struct {
		game, position, want string
		winIn                int // plies, or 0 if it wins only material
	}{
		{"standard", "kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6", 3},
		{"standard", "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k", "b3b8", 3},
		{"standard", "r6k/6pp/8/4N3/8/1Q6/8/6K1 w", "e5f7", 7},
		{"standard", "8/5P1k/5K2/8/8/8/8/8 w", "f7f8r", 3},
		{"standard", "q3k3/8/8/3N4/8/8/7P/4K3 w", "d5c7", 0},
		{"standard", "7k/ppp5/8/PPP5/8/8/8/7K w", "b5b6", 0},
		{"crazyhouse", "5r1k/6pp/7N/8/8/8/8/4K3[Q] w", "Q@g8", 3},
		{"atomic", "rnbqkbnr/1ppppppp/8/p3N3/8/8/PPPPPPPP/RNBQKB1R w KQkq", "e5d7 e5f7", 1},
		{"antichess", "8/8/8/8/2r5/8/8/N7 w", "a1c2", 2},
		{"kingofthehill", "4k3/pppp4/8/8/8/8/5K2/8 w", "f2e3 f2f3", 3},
		{"racingkings", "8/8/6K1/8/8/k7/8/8 w", "g6f7 g6g7 g6h7", 3},
		{"threecheck", "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2+3 0 1", "d1h5 d1f3", 5},
		{"horde", "7k/5Pp1/5PPP/8/8/8/8/8 w", "f6g7 h6g7 f7f8q f7f8r", 1},
		{"tavreli", "4k3/8/8/3(pQ)4/8/8/8/3RK3 w", "d1-d5", 0},
		{"tavreli", "7k/8/8/8/8/8/R7/1R2K3 w", "a2-a7 b1-b7 a2-g2 b1-g1", 3},
		{
			"escape", "0:4k3/8/8/8/8/8/8/8 +2:8/8/8/8/4K3/8/8/8 w" + fiveFloors + "goals=+2e2,-2e7",
			"+2e4:+2d3 +2e4:+2e3 +2e4:+2f3", 3,
		},
		{"hunt", "0:4k3/8/2q5/8/8/2P5/8/4K3 w" + fiveFloors + "lasers=0c3:rail:1", "0c3*0c6", 0},
		{"siege", "+2:8/8/8/8/8/8/8/4R3 " + camps + "w" + fiveFloors + "goals=+2e5,-2e3", "+2e1:+2e5 +2e1:+2e6", 6},
		{"flag", "+2:8/8/8/8/8/8/8/7R " + camps + "w" + fiveFloors + "goals=+2h7,-2g1", "+2h1:+2h7", 3},
		{"classic5", "6k1/5ppp/8/8/8/8/8/R3K3 w", "0a1:0a8", 1},
	} {
		game, state := stateOf(t, c.game, c.position, "")
		best := game.Analyst(1).Analyse(state, engine.Question{Nodes: 150_000})[0]
		plies, forced := best.Score.Forced()
		if !slices.Contains(strings.Fields(c.want), string(best.Line[0])) || best.Score < 100 ||
			c.winIn > 0 && (!forced || plies != c.winIn) {
			t.Errorf("%s, %s: %+v", c.game, c.position, best)
		}
	}
}

// winsWithin is the plainest search there is, over the rules themselves.
func winsWithin(t *testing.T, state engine.Game, side engine.Side, plies int) bool {
	t.Helper()
	if ending := state.Outcome(); ending.Over() || plies == 0 {
		return ending.Over() && ending.Winner == side
	}
	attacking := state.Turn().First() == side
	return attacking == slices.ContainsFunc(state.Legal(state.Turn().First()), func(a engine.Action) bool {
		return winsWithin(t, after(t, state, a), side, plies-1) == attacking
	})
}

func TestAProofFindsExactlyTheShortWins(t *testing.T) {
	var proofs int
	for name, position := range map[string]string{
		"standard": "7k/8/8/5K2/8/8/8/R7 w", "tavreli": "7k/8/8/5K2/8/8/8/R7 w", "kingofthehill": "k7/8/8/8/8/8/8/7K w",
	} {
		game, state := stateOf(t, name, position, "")
		for seed := uint64(0); seed < 8 && !state.Outcome().Over(); seed++ {
			side := state.Turn().First()
			best := game.Analyst(1).Analyse(state, engine.Question{Proof: 5, Depth: 1})[0]
			proved := best.Score >= engine.Won-5
			if proved != winsWithin(t, state, side, 5) || proved && after(t, state, best.Line...).Outcome().Winner != side {
				t.Errorf("%s, %s: %+v", name, game.Position(state), best)
			} else if proved {
				proofs++
			}
			state = after(t, state, game.Choose(state, engine.Brief{Side: side, Level: 2, Seed: seed}))
		}
	}
	if proofs < 5 {
		t.Errorf("only %d positions had a win", proofs)
	}
}

func TestEveryGameHasSeveralLegalLinesThatDeepen(t *testing.T) {
	for _, game := range All() {
		_, state := stateOf(t, game.Name, "", "")
		for engine.SetupTime(state) > 0 {
			state = after(t, state, game.Choose(state, engine.Brief{Side: state.Turn().First(), Level: 1}))
		}
		var depths []int
		lines := game.Analyst(1).Analyse(state, engine.Question{Lines: 3, Depth: 2, Report: func(lines []engine.Thought) {
			depths = append(depths, lines[0].Depth)
		}})
		firsts := map[engine.Action]bool{}
		for i, line := range lines {
			after(t, state, line.Line...)
			firsts[line.Line[0]] = true
			if i > 0 && line.Score > lines[i-1].Score {
				t.Errorf("%s: %+v", game.Name, lines)
			}
		}
		polls := 0
		stopped := game.Analyst(1).Analyse(state, engine.Question{Stop: func(int64) bool { polls++; return true }})
		if len(firsts) != 3 || !slices.Equal(depths, []int{1, 2}) || polls != 1 || len(stopped[0].Line) == 0 {
			t.Errorf("%s: %+v at the depths %v, and %+v after %d polls", game.Name, lines, depths, stopped, polls)
		}
	}
}

func TestAnAnalystAndItsColleagueRememberAPosition(t *testing.T) {
	game, state := stateOf(t, "standard", "", "e2e4 e7e5 g1f3 b8c6")
	first, q := game.Analyst(4), engine.Question{Depth: 11}
	fresh := first.Analyse(state, q)[0].Nodes
	if again := first.Colleague().Analyse(state, q)[0].Nodes; again > fresh*2/3 {
		t.Errorf("%d nodes, and then %d", fresh, again)
	}
}

func TestToAnAnalystOnlyTheThirdTimeIsADraw(t *testing.T) {
	const position, shuffle = "1n4k1/8/8/8/8/8/PPP5/RK1Q4 w", "d1d2 b8c6 d2d1 "
	for actions, drawn := range map[string]bool{shuffle: false, shuffle + "c6b8 " + shuffle: true} {
		game, state := stateOf(t, "standard", position, actions)
		if best := game.Analyst(1).Analyse(state, engine.Question{Depth: 5})[0]; best.Score == 0 != drawn {
			t.Errorf("after %s: %+v", actions, best)
		}
	}
}

func TestEvenTheHighestLevelVariesItsOpening(t *testing.T) {
	for _, name := range []string{"standard", "tavreli", "kingofthehill"} {
		game, start := stateOf(t, name, "", "")
		openings := map[string]bool{}
		for seed := range uint64(12) {
			state := start
			for ply := range uint64(2) {
				brief := engine.Brief{Level: engine.MaxLevel, Nodes: 20_000, Seed: 2*seed + ply}
				state = after(t, state, game.Choose(state, brief))
			}
			openings[game.Position(state)] = true
		}
		if len(openings) < 5 {
			t.Errorf("%s has %d openings in 12 games", name, len(openings))
		}
	}
}
