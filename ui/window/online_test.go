package window

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rookery/ui/window/internal/look"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/ui/window/internal/nav"
)

func TestASeekLeadsToAGameWithPremovesATakebackChatAndARematch(t *testing.T) {
	white, black := newDesk(t).pair()
	white.starts("Nearby", "White")
	black.goTo(nav.Lobby)
	black.sees("Chess · 3+2 · casual · you play Black")
	black.press("Take seat")
	white.moves("f2f3")
	white.click("a2a3")
	black.moves("e7e5")
	black.wantScore("f3 e5 a3")
	white.press("Takeback")
	black.press("Accept")
	white.wantScore("f3 e5")
	white.says("**sorry**")
	black.sees(": **sorry**")
	black.press("Draw", "Draw?")
	white.press("Decline")
	black.sees("declined")
	white.moves("g2g4")
	black.moves("d8h4")
	white.sees("Black wins by checkmate\nYour score: 0–1.")
	black.press("Rematch")
	white.sees("you play Black")
	white.press("Rematch")
	black.moves("e2e4")
	white.wantScore("e4")
	black.sees(": **sorry**")
	if white.match().Bottom() != engine.Black {
		t.Error("the colours did not swap")
	}
}

func TestAChallengeCanBeDeclinedAndAnInviteCopiedAndPasted(t *testing.T) {
	host, guest := newDesk(t).pair()
	host.goTo(nav.Lobby)
	host.press("Challenge")
	guest.press("Decline")
	host.sees("The challenge was declined")

	guest.goTo(nav.Invite)
	fyne.CurrentApp().Clipboard().SetContent("hello")
	guest.press("Paste")
	guest.sees("This is not an invite")
	host.goTo(nav.Invite)
	host.press("Options", "Black", "Create invite", "Copy")
	host.sees("This network only")
	guest.press("Paste")
	guest.sees("invites you\nChess · 3+2 · casual · private · you play White")
	guest.press("Accept")
	guest.moves("d2d4")
	host.wantScore("d4")
	host.neverSays("irect")
	test.Tap(within[*look.Pane](host.match().Frame.Strips[1].Box)[0])
	host.sees(guest.label() + "\nConnection: direct")
}

func TestAWindowThatIsRestartedGoesOnWithItsMatch(t *testing.T) {
	d := newDesk(t)
	white, black := d.seated()
	white.moves("e2e4")
	black.moves("e7e5")
	black.quit()
	white.sees("Reconnecting; White's clock is running")
	white.moves("g1f3")
	black = d.sit(black.home.Dir)
	black.wantScore("e4 e5 Nf3")
	black.moves("b8c6")
	white.wantScore("e4 e5 Nf3 Nc6")
	if strings.Contains(white.words(), "Reconnecting") {
		t.Error("the banner stays")
	}
	test.Tap(white.match().Frame.Back)
	white.press("Leave")
	white.goTo(nav.Play)
	white.press("Resume")
	white.moves("f1b5")
	black.wantScore("e4 e5 Nf3 Nc6 Bb5")
}

func TestAMoveMadeWhileTheOpponentIsAwayStaysOnTheBoardThroughLeavingAndIsSentLater(t *testing.T) {
	d := newDesk(t)
	white, black := d.seated()
	white.moves("e2e4")
	black.moves("e7e5")
	white.wantScore("e4 e5")
	black.quit()
	white.quit()
	white = d.sit(white.home.Dir)
	white.moves("g1f3")
	white.sees("Your move is saved")
	test.Tap(white.match().Frame.Back)
	white.press("Leave", "Resume")
	white.wantScore("e4 e5 Nf3")
	white.wantUsableEverywhere("a kept move")
	sounds := len(white.heard)
	black = d.sit(black.home.Dir)
	black.wantScore("e4 e5 Nf3")
	white.until("had it signed", func() bool { return white.match().Head().Kept == nil })
	white.neverSays("saved")
	if len(white.heard) != sounds {
		t.Error("the move sounds twice")
	}
}

func TestAWindowGetsAnEmptiedMatchBackAndPlaysOn(t *testing.T) {
	d := newDesk(t)
	white, black := d.seated()
	white.moves("e2e4")
	black.moves("e7e5")
	white.wantScore("e4 e5")
	path := filepath.Join(black.home.Dir, "matches", black.match().View.ID.String()+".match")
	black.quit()
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	black = d.sit(black.home.Dir)
	white.moves("g1f3")
	black.moves("b8c6")
	white.wantScore("e4 e5 Nf3 Nc6")
}
