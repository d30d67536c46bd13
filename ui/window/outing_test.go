//go:build lab

package window

import (
	"testing"

	"fyne.io/fyne/v2"

	"rookery/p2p"
	"rookery/ui/window/internal/look"
)

func TestTourOfAnInviteThatUsesTheInternetOnce(t *testing.T) {
	h := newHand(t, windowSizes[0])
	h.choose("standard")
	h.goTo(inviteTab)
	h.press("Create invite")
	h.sees("[Copy]")
	h.press("Make it work over the internet")
	h.picture("internet-once")
	h.press("Turn it on")
	h.until("sought a relay", func() bool { return onScreen.mode() == p2p.Internet && onScreen.network() != nil })
	if stored := onScreen.home.Settings().Network; stored == p2p.Internet {
		t.Error("the mode is stored")
	}
	h.press("Cancel")
	h.until("left the internet", func() bool { return onScreen.mode() == p2p.Manual && onScreen.network() != nil })
}

func TestTourOfAJoinThatGoesOnTrying(t *testing.T) {
	h := newHand(t, windowSizes[0])
	h.goTo(inviteTab)
	fyne.DoAndWait(func() { all[*look.Input](h.eyes)[0].OnSubmitted(p2p.Invite{Host: [32]byte{1}}.String()) })
	h.sees("Still trying after")
	h.picture("still-trying")
	h.press("Cancel")
	h.until("gave up", func() bool { return onScreen.search == nil })
}
