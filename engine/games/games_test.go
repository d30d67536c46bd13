package games_test

import (
	"fmt"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
)

func Example() {
	entry, _ := games.Find("Standard")
	lanes, _ := entry.Rules().Start(engine.Setup{})
	action, _ := entry.Parse(lanes[0], engine.White, "Nf3")
	step, _ := lanes[0].Apply(engine.White, action)
	fmt.Println(action, entry.Position(step.Next))
	// Output: g1f3 rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1
}

func TestNamesIgnoreCaseSpacesAndDashes(t *testing.T) {
	for _, name := range []string{"chess960", "Chess 960", " CHESS-960", "chess–960"} {
		if e, err := games.Find(name); e.Name != "chess960" {
			t.Errorf("%q: %v", name, err)
		}
	}
	if _, err := games.Find("go"); err == nil || !strings.Contains(err.Error(), "standard, chess960") {
		t.Errorf("an unknown name: %v", err)
	}
}

func TestOnlyKnownVersionsAreFound(t *testing.T) {
	for version, want := range map[engine.RulesVersion]bool{0: false, 1: true, 2: false} {
		if _, ok := games.Lookup("standard", version); ok != want {
			t.Errorf("version %d found: %v", version, ok)
		}
	}
}

func TestOptionsAreCheckedAndCompleted(t *testing.T) {
	e, _ := games.Find("chess960")
	for given, want := range map[string]string{
		"007\t": "7", "RANDOM": "random", "959": "959", "960": "", "-1": "", "x": "",
	} {
		if got, err := e.Complete(engine.Options{"Position": given}); got["position"] != want ||
			(err != nil) != (want == "") {
			t.Errorf("%q: %v, %v", given, got, err)
		}
	}
	if _, err := e.Rules().Start(engine.Setup{Options: engine.Options{"ammo": "3"}}); err == nil {
		t.Error("an unknown option was accepted")
	}
}
