package window

import (
	"strings"
	"testing"

	"rookery/p2p"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// Nothing here agrees to the question: mode internet is tried only in the lab's namespaces.
func TestTheInternetStaysOffUntilThePlayerAgreesAndOnlySoundRelaysAreStored(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.goTo(nav.Settings)
	u.press("The internet too")
	u.sees("will see your internet address")
	u.press("Close")
	if u.connection.Mode() != p2p.Manual || u.home.Settings.Get().Mode == p2p.Internet {
		t.Errorf("the mode is %s", u.connection.Mode())
	}
	relays := u.input("/ip4/")
	relays.OnSubmitted("relay.example:4001")
	u.sees("is not a peer's address")
	u.network()
	addr := u.network().Node.Addrs()[0]
	relays.OnSubmitted(` "` + addr + `", `)
	if strings.Join(u.home.Settings.Get().Relays, " ") != addr {
		t.Errorf("the relays are %q", u.home.Settings.Get().Relays)
	}
	u.press("Check network")
	u.sees("Relays: skipped\nThe internet is not used in this mode.")
	u.sees("Done.")
}

func TestAPastOpponentCanBeChallenged(t *testing.T) {
	d := newDesk(t)
	host, guest := d.sit(t.TempDir()), d.sit(t.TempDir())
	host.starts("Invite")
	host.until("had an invite", func() bool { return host.search.Current() != nil && host.search.Current().Invite != "" })
	guest.goTo(nav.Invite)
	all[*look.Input](guest)[0].OnSubmitted(host.search.Current().Invite)
	guest.press("Accept")
	host.inMatch()
	guest.press("Resign", "Resign?", "New game", "Quit")
	host.press("New game", "Quit")

	// The guest's program starts afresh, so the two share no lobby.
	dir := guest.home.Dir
	guest.quit()
	guest = d.sit(dir)
	host.goTo(nav.Lobby)
	host.sees("Past opponents")
	host.press("Challenge")
	guest.press("Accept")
	guest.inMatch()
}
