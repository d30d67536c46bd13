package window

import (
	"testing"

	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/rig"
	"rookery/ui/window/internal/nav"
)

func TestLetPhonesJoinShowsTheAddressCountsThemAndAsksBeforeCuttingThemOff(t *testing.T) {
	d := newDesk(t)
	u := d.open(newWindow(), d.openHome(t.TempDir()))
	u.start(netconf.Config{Mode: p2p.Manual, Listen: []string{rig.Loopback}})
	u.until("was online", func() bool { return u.connection.Network() != nil })
	u.connection.Network().Serving.Page = rig.Page()
	u.goTo(nav.Lobby)
	u.press("Let phones join")
	u.sees("http://127.0.0.1:")
	rig.Guest(t, rig.OpenHome(t, t.TempDir()), u.connection.Phones().URL())
	u.sees("1 phone has joined")
	u.goTo(nav.Lobby)
	u.press("Phones can join", "Turn off")
	u.sees("they will need a new code")
	if u.connection.Phones().URL() == "" {
		t.Fatal("it was turned off before the answer")
	}
	u.press("Turn off")
	u.sees("[Let phones join]")
}

func TestTheScreenIsKeptOnOnlyWhileAMatchIsUnderWay(t *testing.T) {
	inFakeTime(t, func(u *user) {
		u.opener.Start("standard", home.OnThisDevice)
		u.until("kept the screen on", func() bool { return u.awake })
		for _, move := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
			u.moves(move)
		}
		u.until("let it go off", func() bool { return !u.awake })
	})
}
