package window

import (
	"strings"
	"testing"

	"rookery/ui/window/internal/nav"
)

func (u *user) givesCode(code string) {
	u.goTo(nav.Invite)
	u.input("A code or an invite").OnSubmitted(code)
}

func TestACodeShowsTheTermsAndDecliningThemLeavesTheSeatOpen(t *testing.T) {
	host, guest := newDesk(t).pair()
	host.goTo(nav.Invite)
	host.press("Options", "Black", "Create invite")
	host.sees("Tell your friend this code")
	code := host.search.Current().Code
	host.sees(code)
	guest.givesCode(code[1:])
	guest.sees("The code has a typing slip")
	guest.givesCode("the code is " + strings.ToLower(code))
	guest.sees("invites you\nChess · 3+2 · casual · private · you play White")
	guest.press("Decline")
	if guest.search.Current() != nil || host.search.Current() == nil {
		t.Fatal("the guest goes on, or the host has stopped")
	}
	guest.givesCode(code)
	guest.press("Accept")
	guest.moves("d2d4")
	host.wantScore("d4")
}

func TestAnExpiredCodeIsNoLongerShown(t *testing.T) {
	host := newDesk(t).sit(t.TempDir())
	host.starts("Invite")
	host.sees("Tell your friend this code")
	attempt := host.search.Current()
	code := attempt.Code
	attempt.Code = ""
	host.refresh()
	host.sees("The code has expired, but the invite still works")
	host.neverSays(code)
}

func TestATournamentsCodeIsOnItsOrganisersScreenAndLeadsToIt(t *testing.T) {
	organiser, guest := newDesk(t).pair()
	organiser.goTo(nav.Tourney)
	organiser.press("Create")
	organiser.sees("Players enter by this code")
	code := organiser.attendance.Tournament().Code()
	organiser.sees(code)
	guest.givesCode(code)
	guest.sees("Projector")
	guest.neverSays(code)
	guest.press("Join")
	organiser.sees("Has joined")
}
