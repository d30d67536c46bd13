package window

import (
	"strings"
	"testing"

	"rookery/p2p"
	"rookery/ui/window/internal/look"
)

// Nothing here agrees to the question: mode internet is tried only in the lab's namespaces.
func TestTheInternetStaysOffUntilThePlayerAgreesAndOnlySoundRelaysAreStored(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.goTo(settingsTab)
	u.press("The internet too")
	u.sees("will see your internet address")
	u.press("Close")
	if u.mode() != p2p.Manual || u.home.Settings().Network == p2p.Internet {
		t.Errorf("the mode is %s", u.mode())
	}
	relays := all[*look.Input](u)[2]
	relays.OnSubmitted("relay.example:4001")
	u.sees("is not a peer's address")
	<-u.connection.ready
	addr := u.connection.network.Addrs()[0]
	relays.OnSubmitted(` "` + addr + `", `)
	if strings.Join(u.home.Settings().Relays, " ") != addr {
		t.Errorf("the relays are %q", u.home.Settings().Relays)
	}
	u.press("Check network")
	u.sees("Relays: skipped\nThe internet is not used in this mode.")
	u.sees("Done.")
}

func TestTheTitleGivesTheRouteAndAPastOpponentCanBeChallenged(t *testing.T) {
	d := newDesk(t)
	host, guest := d.sit(t.TempDir()), d.sit(t.TempDir())
	host.press("Invite")
	host.until("had an invite", func() bool { return host.search != nil && host.search.invite != "" })
	guest.goTo(inviteTab)
	all[*look.Input](guest)[0].OnSubmitted(host.search.invite)
	host.sees("Direct, ")
	host.sees(" ms · Chess")
	guest.press("Resign", "Resign?", "New game", "Quit")
	host.press("New game", "Quit")

	// The guest's program starts afresh, so the two share no lobby.
	dir := guest.home.Dir
	guest.quit()
	guest = d.sit(dir)
	host.goTo(lobbyTab)
	host.sees("Past opponents")
	host.press("Challenge")
	guest.press("Accept")
	guest.sees("Direct, ")
}
