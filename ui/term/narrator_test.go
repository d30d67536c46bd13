package term

import (
	"slices"
	"strings"
	"testing"

	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
)

func TestOnlyAPersonWithASeatIsToldToClaim(t *testing.T) {
	for host, told := range map[table.Player]bool{{}: true, table.Computer(1): false} {
		h, err := home.Open(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = h.Close() })
		conditions, err := home.Choice{
			Game: "standard", Opponent: home.VersusComputer, LocalTime: "none", Colour: "white", Level: 1,
		}.Conditions()
		if err != nil {
			t.Fatal(err)
		}
		id, err := h.NewLocal(t.Context(), conditions, host, table.Computer(1))
		if err != nil {
			t.Fatal(err)
		}
		opened, err := h.Matches.OpenLocal(id, table.Options{})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(opened.Close)
		var out strings.Builder
		n, before := (&console{in: strings.NewReader(""), out: &out}).newSeat(opened), opened.View()
		n.view = before
		n.view.Lanes = slices.Clone(before.Lanes)
		n.view.Lanes[0].CanClaimWin = true
		n.tellChanges(before)
		if strings.Contains(out.String(), "Type claim") != told || !strings.Contains(out.String(), "out of time or gone") {
			t.Errorf("%+v is told %q", host, out.String())
		}
	}
}
