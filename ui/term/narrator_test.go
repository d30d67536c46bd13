package term

import (
	"slices"
	"strings"
	"testing"

	"rookery/ui/internal/app"
)

func TestOnlyAPersonWithASeatIsToldToClaim(t *testing.T) {
	for host, told := range map[app.Player]bool{{}: true, app.Computer(1): false} {
		home, err := app.OpenHome(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = home.Close() })
		conditions, err := app.Choice{Game: "standard", Opponent: app.VersusComputer, LocalTime: "none", Colour: "white", Level: 1}.Conditions()
		if err != nil {
			t.Fatal(err)
		}
		id, err := home.NewLocal(t.Context(), conditions, host, app.Computer(1))
		if err != nil {
			t.Fatal(err)
		}
		table, err := home.OpenLocal(id, app.TableConfig{})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(table.Close)
		var out strings.Builder
		n, before := (&console{in: strings.NewReader(""), out: &out}).newNarrator(table), table.View()
		n.view = before
		n.view.Lanes = slices.Clone(before.Lanes)
		n.view.Lanes[0].CanClaimWin = true
		n.tellChanges(before)
		if strings.Contains(out.String(), "Type claim") != told || !strings.Contains(out.String(), "out of time or gone") {
			t.Errorf("%+v is told %q", host, out.String())
		}
	}
}
