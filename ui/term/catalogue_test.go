package term

import (
	"slices"
	"testing"

	"rookery/engine/games"
)

// actions are sorted by lane, because the two programs may see those of different lanes in either order.
func actions(p *program) []event {
	all := slices.DeleteFunc(slices.Clone(p.seen), func(e event) bool { return e.Event != "action" && e.Event != "chance" })
	slices.SortStableFunc(all, func(a, b event) int { return a.Lane - b.Lane })
	return all
}

func TestTwoProgramsPlayEveryGameToItsEndWithEqualHashes(t *testing.T) {
	t.Parallel()
	offers := [][]string{
		{"flick", "--option", "setup=open"}, {"hunt", "--option", "mystery=on"}, {"classic5", "--option", "mystery=on"},
	}
	for _, entry := range games.All() {
		offers = append(offers, []string{entry.Name})
	}
	for _, offer := range offers {
		host := runOnline(t, t.TempDir(), append([]string{"host", "--player", "bot:2", "--time", "3+2"}, offer...)...)
		guest := runOnline(t, t.TempDir(), "join", host.await("invite").Invite, "--player", "bot:1")
		first, second := host.finish(), guest.finish()
		same := slices.EqualFunc(actions(host), actions(guest), func(a, b event) bool {
			return a.Action == b.Action && a.Hash == b.Hash
		})
		if !same || len(actions(host)) < 3 || first.Standing != "proved" || first.Hash != second.Hash {
			t.Errorf("%s:\n%+v\n%+v", offer, host.seen, guest.seen)
		}
		if drew := slices.ContainsFunc(host.seen,
			func(e event) bool { return e.Event == "chance" }); drew != slices.Contains(offer, "mystery=on") {
			t.Errorf("%s: a chance turn: %v", offer, drew)
		}
	}
}
