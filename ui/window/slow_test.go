package window

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/nav"
)

func (u *user) leavesFor(tab nav.Tab) {
	u.stage.LeaveNow(tab)
	u.settle()
}

func (u *user) isNotified(title string) {
	u.Helper()
	u.until("was told: "+title, func() bool { return slices.Contains(u.notified, title) })
}

func (d *desk) seatedSlowly() (white, black *user) {
	white, black = d.pair()
	white.starts("Nearby", "White", "3 days")
	black.goTo(nav.Lobby)
	black.press("Take seat")
	white.moves("e2e4")
	black.moves("e7e5")
	white.wantScore("e4 e5")
	return white, black
}

func TestASlowMoveReachesAClosedMatchAndPlayListsItWithTheTimeLeft(t *testing.T) {
	white, black := newDesk(t).seatedSlowly()
	black.leavesFor(nav.Play)
	black.sees("Waiting for others")
	white.until("the link went", func() bool { return !white.match().View.Linked })
	white.moves("g1f3")
	white.sees("Delivered · 2 days 23 h left")
	black.sees("Your turn · 2 days 23 h left\nChess · 3 days a move")
	black.isNotified("Your turn against Player #" + white.home.Key().Fingerprint())
	black.press("Open")
	black.wantScore("e4 e5 Nf3")
	if len(white.notified) > 0 {
		t.Errorf("the player at the board was told %q", white.notified)
	}
}

func TestWithNoMailboxTheWindowSaysSoAndALetterIsPasted(t *testing.T) {
	d := newDesk(t)
	white, black := d.seatedSlowly()
	dir := black.home.Dir
	black.quit()
	white.moves("g1f3")
	white.sees("Waiting here: your opponent is away, and no mailbox can be reached.")
	white.press("Letter", "Copy")
	letter := dialogs.Pasted()
	white.quit()
	black = d.sit(dir)
	black.sees("Waiting for others")
	black.givesCode("My move: " + letter[:100])
	black.sees("The letter is cut short")
	black.givesCode("My move: " + letter + " See you.")
	black.wantScore("e4 e5 Nf3")
	black.sees("Your move")
}

func TestAFriendHasAChosenNameIsSeenToLeaveAndFindsAChallengeLater(t *testing.T) {
	d := newDesk(t)
	ada, bo := d.pair()
	ada.goTo(nav.Lobby)
	ada.press("More", "Add friend")
	ada.input("Your friend's name").OnSubmitted("Bo $(calc) <b>")
	ada.sees("Friends\nBo $(calc) <b>\nOnline")
	dir := bo.home.Dir
	bo.quit()
	ada.sees("Away · your score 0–0")
	ada.press("Options", "1 day", "Challenge")
	ada.sees("You have challenged Bo $(calc) <b>\nWaiting here")
	bo = d.sit(dir, ada.network().Node.Addrs()...)
	bo.sees("challenges you\nChess · 1 day a move · casual")
	bo.press("Accept", "Open")
	bo.until("the match was shown", func() bool { return bo.match() != nil })
	if bo.side() == engine.White {
		bo.moves("d2d4")
	}
	ada.isNotified("Your turn against Bo calc b")
	if strings.Contains(ada.words(), "You have challenged") {
		t.Error("the challenge is still listed")
	}
}

func TestALiveChallengeIsShownOverASlowGame(t *testing.T) {
	white, black := newDesk(t).seatedSlowly()
	black.leavesFor(nav.Lobby)
	black.press("Challenge")
	white.sees("challenges you")
	white.press("Accept")
	white.until("the live match began", func() bool { return white.match().View.Terms.Conditions.Time.Timed() })
}
