package openings

import (
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
)

func lineOf(t *testing.T, name, moves string) (games.Entry, []engine.Game) {
	t.Helper()
	game, _ := games.Find(name)
	line, _ := game.Rules().Start(engine.Setup{})
	for typed := range strings.FieldsSeq(moves) {
		state := line[len(line)-1]
		action, _ := game.Parse(state, state.Turn().Side(), typed)
		step, err := state.Apply(state.Turn().Side(), action)
		if err != nil {
			t.Fatal(typed, err)
		}
		line = append(line, step.Next)
	}
	return game, line
}

func TestALineIsNamedByItsLastKnownPositionHoweverThatWasReached(t *testing.T) {
	const najdorf = "B90 Sicilian Defense: Najdorf Variation"
	for moves, want := range map[string]string{
		"":                                     "",
		"e4 c5":                                "B20 Sicilian Defense",
		"Nf3 Nf6 Ng1 Ng8 e4 c5":                "B20 Sicilian Defense",
		"e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6": najdorf,
		"Nf3 c5 Nc3 a6 d4 cxd4 Nxd4 d6 e4 Nf6": najdorf,
		"e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Ke2 Kd7": najdorf,
	} {
		if got := Name(lineOf(t, "standard", moves)).String(); got != want {
			t.Errorf("%s is %q", moves, got)
		}
	}
}

func TestAnotherGameHasNoOpenings(t *testing.T) {
	if got := Name(lineOf(t, "atomic", "e4 c5")); got != (Opening{}) {
		t.Error(got)
	}
}

func TestEveryLineOfTheListHasAPositionOfItsOwn(t *testing.T) {
	if lines := strings.Count(list, "\n"); len(book()) != lines || lines < 3000 {
		t.Errorf("%d positions for %d lines", len(book()), lines)
	}
}
