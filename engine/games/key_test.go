package games_test

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
)

// randomLine stops at a chance turn.
func randomLine(t *testing.T, e games.Entry, seed uint64) (states []engine.Game, actions []engine.Action) {
	t.Helper()
	lanes, err := e.Rules().Start(engine.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	for state := lanes[0]; ; {
		states = append(states, state)
		if len(actions) == 120 || state.Turn() > engine.TurnBoth {
			return states, actions
		}
		side := state.Turn().First()
		action := e.Choose(state, engine.Brief{Side: side, Seed: seed<<8 + uint64(len(actions))})
		step, err := state.Apply(side, action)
		if err != nil {
			t.Fatal(err)
		}
		state, actions = step.Next, append(actions, action)
	}
}

func TestTheKeysOfALineAreThoseOfItsStatesAndOfTheirPositionsReadBack(t *testing.T) {
	for _, e := range games.All() {
		// In the chess games it takes many to meet castling and captures in passing.
		for seed := range map[bool]uint64{true: 100, false: 2}[e.Family == games.Chess] {
			states, actions := randomLine(t, e, seed)
			keys, err := e.Keys(states[0], actions)
			if err != nil || len(keys) != len(states) {
				t.Fatalf("%s: %d keys, and %v", e.Name, len(keys), err)
			}
			for i, state := range states {
				if keys[i] != e.Key(state) || i > 0 && keys[i] == keys[i-1] {
					t.Fatalf("%s: the key of %s is wrong", e.Name, e.Position(state))
				}
				if e.Lanes != nil || engine.SetupTime(state) > 0 || state.Outcome().Over() {
					continue
				}
				read, err := e.Rules().Start(engine.Setup{Position: e.Position(state)})
				if err != nil || e.Key(read[0]) != keys[i] {
					t.Fatalf("%s: %s has another key when it is read: %v", e.Name, e.Position(state), err)
				}
			}
		}
	}
}

func TestAKeyIgnoresCountersAndAnEnPassantSquareThatIsOfNoUse(t *testing.T) {
	e, _ := games.Find("standard")
	const board = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR "
	var keys []engine.PositionKey
	for rest := range strings.SplitSeq("b KQkq e3 0 1,b KQkq - 7 30,w KQkq - 0 1,b KQk - 0 1", ",") {
		lanes, err := e.Rules().Start(engine.Setup{Position: board + rest})
		if err != nil {
			t.Fatal(err)
		}
		keys = append(keys, e.Key(lanes[0]))
	}
	if keys[0] != keys[1] || len(slices.Compact(slices.Sorted(slices.Values(keys)))) != 3 {
		t.Errorf("%x", keys)
	}
}
