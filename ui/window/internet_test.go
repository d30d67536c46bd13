//go:build lab

package window

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"rookery/p2p"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

func TestTourOfAnInviteThatUsesTheInternetOnce(t *testing.T) {
	h := newHand(t, windowSizes[0])
	h.choose("standard")
	h.goTo(nav.Invite)
	h.press("Create invite")
	h.sees("[Copy]")
	h.press("Make it work over the internet")
	h.picture("internet-once")
	h.press("Turn it on")
	h.until("sought a relay", func() bool {
		return onScreen.connection.Mode() == p2p.Internet && onScreen.connection.Network() != nil
	})
	if stored := onScreen.home.Settings.Get().Mode; stored == p2p.Internet {
		t.Error("the mode is stored")
	}
	h.goTo(nav.Tourney)
	h.press("Take it back")
	h.sees("Waiting for the players")
	h.picture("take-back")
	h.press("Cancel")
	h.until("left the internet", func() bool {
		return onScreen.connection.Mode() == p2p.Manual && onScreen.connection.Network() != nil
	})
}

func TestTourOfAJoinThatGoesOnTrying(t *testing.T) {
	h := newHand(t, windowSizes[0])
	h.goTo(nav.Invite)
	fyne.DoAndWait(func() { all[*look.Input](h.eyes)[0].OnSubmitted(p2p.Invite{Host: [32]byte{1}}.String()) })
	h.sees("Still trying after")
	h.picture("still-trying")
	h.press("Cancel")
	h.until("gave up", func() bool { return onScreen.search.Current() == nil })
}

func TestTourOfJoiningByACode(t *testing.T) {
	h := newHand(t, windowSizes[0])
	h.goTo(nav.Invite)
	h.until("was online", func() bool { return onScreen.connection.Network() != nil })
	events := h.guest("host", "standard", "--private", "--time", "10+5", "--rated")
	var told struct{ Code string }
	h.until("had a code", func() bool {
		line, _ := os.ReadFile(events) // it is read again
		return json.Unmarshal(line, &told) == nil
	})
	fyne.DoAndWait(func() { all[*look.Input](h.eyes)[0].OnSubmitted(told.Code) })
	h.sees("10+5 · rated · private · against a computer · sides drawn by lot")
	h.picture("terms")
	time.Sleep(2 * onScreen.platform.doubleClick) // Accept ignores a press that comes as it appears
	h.press("Accept")
	h.until("sat down", func() bool { return onScreen.stage.match != nil })
	h.resigns()
	h.leaveBoard()
}
