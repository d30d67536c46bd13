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
	u.until("kept the screen on", func() bool { return u.awake })
	u.quitsAfterReading("They are cut off")
	u.goTo(nav.Lobby)
	u.press("Phones can join", "Turn off")
	u.sees("they will need a new code")
	if u.connection.Phones().URL() == "" {
		t.Fatal("it was turned off before the answer")
	}
	u.press("Turn off")
	u.sees("[Let phones join]")
	u.until("let the screen go off", func() bool { return !u.awake })
}

// quitsAfterReading wants the window to stay until the player has agreed to a warning.
func (u *user) quitsAfterReading(warning string) {
	u.Helper()
	for _, answer := range []string{"Stay", "Quit"} {
		var quit bool
		u.stage.confirmQuitting(func() { quit = true })
		u.sees(warning)
		u.press(answer)
		if quit != (answer == "Quit") {
			u.Fatalf("after %s, quitting is %v", answer, quit)
		}
	}
}

func TestTheScreenIsKeptOnWhileAnOpponentIsSought(t *testing.T) {
	u := alone(t)
	u.starts("Nearby")
	u.until("kept the screen on", func() bool { return u.awake })
	u.press("Cancel")
	u.until("let it go off", func() bool { return !u.awake })
}

func TestATournamentKeepsTheScreenOnAndIsNotQuitUnawares(t *testing.T) {
	users := newDesk(t).room("Organiser", "Ann")
	organiser, ann := users[0], users[1]
	organiser.founds(nil, ann)
	ann.attendance.Pause()
	ann.until("kept both screens on", func() bool { return ann.awake && organiser.awake })
	organiser.quitsAfterReading("Your tournament stops")
	ann.quitsAfterReading("lose a game that you miss")
}

func TestAPhonesScreenIsKeptOnUntilAMatchWithNoClockIsOver(t *testing.T) {
	inFakeTime(t, func(u *user) {
		u.opener.Start("standard", home.OnThisDevice)
		u.moves("e2e4")
		if u.awake {
			t.Error("a desktop's is kept on too")
		}
		u.stage.LeaveNow(nav.Play)
		u.stage.onPhone = true
		u.opener.Start("standard", home.OnThisDevice)
		u.until("kept the screen on", func() bool { return u.awake })
		for _, move := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
			u.moves(move)
		}
		u.until("let it go off", func() bool { return !u.awake })
	})
}
