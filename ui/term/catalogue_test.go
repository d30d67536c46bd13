package term

import (
	"slices"
	"testing"

	"rookery/engine/games"
)

func actions(p *program) []event {
	return slices.DeleteFunc(slices.Clone(p.seen), func(e event) bool { return e.Event != "action" })
}

func TestTwoProgramsPlayEveryGameToItsEndWithEqualHashes(t *testing.T) {
	t.Parallel()
	offers := [][]string{{"flick", "--option", "setup=open"}}
	for _, entry := range games.All() {
		offers = append(offers, []string{entry.Name})
	}
	for _, offer := range offers {
		host := runOnline(t, t.TempDir(), append([]string{"host", "--player", "bot:2", "--time", "3+2"}, offer...)...)
		guest := runOnline(t, t.TempDir(), "join", host.await("invite").Invite, "--player", "bot:1")
		first, second := host.finish(), guest.finish()
		same := slices.EqualFunc(actions(host), actions(guest), func(a, b event) bool { return a.Action == b.Action && a.Hash == b.Hash })
		if !same || len(actions(host)) < 3 || first.Standing != "proved" || first.Hash != second.Hash {
			t.Errorf("%s:\n%+v\n%+v", offer, host.seen, guest.seen)
		}
	}
}
