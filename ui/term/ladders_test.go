package term

import (
	"encoding/json"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
)

func output(t *testing.T, args ...string) (out struct {
	Actions []string
	Hash    string
},
) {
	t.Helper()
	var stdout, stderr strings.Builder
	if Main(append(args, "--json"), nil, &stdout, &stderr) != exitOK ||
		json.Unmarshal([]byte(stdout.String()), &out) != nil {
		t.Fatalf("%s: %s", args[:2], stderr.String())
	}
	return out
}

func TestStateReplaysASelfPlayedGameOfTheSameSeed(t *testing.T) {
	for _, mode := range []string{"escape", "hunt", "siege", "flag", "classic5"} {
		flags := []string{mode, "--seed", "7", "--option", "mystery=on"}
		played := output(t, append([]string{"selfplay"}, flags...)...)
		if replayed := output(t, append(append([]string{"state"}, flags...),
			played.Actions...)...); replayed.Hash != played.Hash || len(played.Actions) < 10 {
			t.Errorf("%s: %d actions give %s, not %s", mode, len(played.Actions), replayed.Hash, played.Hash)
		}
	}
}

func TestTheNextGameIsChosenByItsNumber(t *testing.T) {
	h, err := home.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	conditions, _ := home.Choice{
		Game: "flag", LocalTime: "none", Colour: "white", Options: engine.Options{"layout": "9"},
	}.Conditions()
	id, _ := h.NewLocal(t.Context(), conditions, table.Player{}, table.Player{})
	table, err := h.Matches.OpenLocal(id, table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	for typed, holds := range map[string]func(lockstep.Conditions) bool{
		"1": func(c lockstep.Conditions) bool {
			return c.Options["layout"] == "9" && c.Colour == lockstep.HostIsWhite
		},
		"what?\n2": func(c lockstep.Conditions) bool {
			return c.Options["layout"] == "9" && c.Colour == lockstep.HostIsBlack
		},
		"3": func(c lockstep.Conditions) bool { return c.Options["layout"] != "9" },
		"4\n4 guns=33\n4 Mystery=ON": func(c lockstep.Conditions) bool {
			return c.Options["mystery"] == "on" && c.Options["guns"] == "100"
		},
		"5": nil,
		"":  nil,
	} {
		c := &console{in: strings.NewReader(typed), out: new(strings.Builder), errOut: new(strings.Builder)}
		if next, again := c.nextGame(t.Context(), table.View()); again != (holds != nil) || again && !holds(next) {
			t.Errorf("%q: %v, %+v", typed, again, next)
		}
	}
}
