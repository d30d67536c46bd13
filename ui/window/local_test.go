package window

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/ui/internal/home"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/sound"
)

func alone(t *testing.T) *user {
	t.Helper()
	return newDesk(t).sit(t.TempDir())
}

func TestTwoPlayToMateOnOneDeviceAndReplayItFromHistory(t *testing.T) {
	u := alone(t)
	u.goTo(nav.History)
	u.sees("No matches yet")
	u.press("Play")
	u.starts("This device")
	u.moves("e2e4 f7f5 e4f5 g7g5 d1h5")
	u.sees("White wins by checkmate")
	if want := []sound.Sound{
		sound.Move, sound.Move, sound.Capture, sound.Move, sound.Check, sound.End,
	}; !slices.Equal(u.heard, want) {
		t.Errorf("heard %v", u.heard)
	}
	u.press("New game")
	u.sees("on this device")
	u.goTo(nav.History)
	u.press("Replay", "Review")
	u.awaitsBoard()
	u.key(fyne.KeyRight)
	if u.match().Shown.Action != "e2e4" {
		t.Errorf("the replay shows %q", u.match().Shown.Action)
	}
	u.click("a7a6")
	u.wantScore("e4 a6")
	u.press("Back to the game")
	u.wantScore("e4 f5 exf5 g5 Qh5#")
}

func TestTheComputerAnswersAndUndoTakesBackBothMoves(t *testing.T) {
	u := alone(t)
	u.starts("Computer", "White", "1")
	u.sees("Computer, level 1")
	u.moves("e2e4")
	u.until("had an answer", func() bool { return len(u.match().Line) == 3 })
	u.press("Hint", "Undo")
	u.wantScore("")
	u.press("Resign", "Resign?", "Rematch")
	u.until("had Black", func() bool { return len(u.match().Line) == 2 && u.match().Bottom() == engine.Black })
}

func TestResignNeedsASecondPressAndAClaimNamesItsReason(t *testing.T) {
	u := alone(t)
	u.starts("This device")
	u.moves("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6")
	u.press("Resign")
	u.sees("Press again")
	u.moves("f3g1")
	u.sees("threefold repetition after Ng8")
	u.press("Claim draw")
	u.sees("Draw by threefold repetition")
	u.press("Rematch")
	u.moves("e2e4 e7e5")
	u.press("Resign", "Resign?")
	u.sees("Black wins by resignation")
}

func TestKeysBrowseFlipTypeAndList(t *testing.T) {
	u := alone(t)
	u.starts("This device")
	u.moves("e2e4 e7e5")
	u.key(fyne.KeyHome)
	u.click("d2d4")
	u.press("Back to live")
	u.key(fyne.KeyLeft)
	u.key(fyne.KeyEnd)
	test.TypeOnCanvas(u.window.Canvas(), "f")
	if u.match().Bottom() != engine.Black || !u.match().Following() {
		t.Errorf("%v is at the bottom, and ply %d is shown", u.match().Bottom(), u.match().Index())
	}
	u.key(fyne.KeyReturn)
	for _, typed := range []string{"Nf4", "Nf3"} {
		u.panel().input.SetText(typed)
		u.window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		if typed == "Nf4" {
			u.sees("no such knight can go to f4")
		}
	}
	u.wantScore("e4 e5 Nf3")
	test.TypeOnCanvas(u.window.Canvas(), "?")
	u.sees("Flip the board")
	u.key(fyne.KeyEscape)
	if strings.Contains(u.words(), "Flip the board") || u.panel().input.Visible() {
		t.Error("the list or the input is still open")
	}
}

func TestAnOpenMatchReopensAfterARestartButOneThatWasLeftWaitsOnPlay(t *testing.T) {
	d, dir := newDesk(t), t.TempDir()
	u := d.sit(dir)
	u.starts("This device")
	u.moves("e2e4")
	u.quit()
	u = d.sit(dir)
	u.wantScore("e4")
	test.Tap(u.match().Frame.Back)
	u.quit()
	u = d.sit(dir)
	u.press("Resume")
	u.wantScore("e4")
}

func TestALowClockShowsTenthsSoundsOnceAndFalls(t *testing.T) {
	u := alone(t)
	u.choice.LocalTime = "0.03+0"
	u.starts("This device")
	u.moves("e2e4 e7e5")
	test.Tap(u.match().Frame.Back)
	u.press("Stay")
	u.sees("0:00.")
	u.sees("Black wins on time")
	if want := []sound.Sound{sound.Move, sound.Move, sound.LowTime, sound.End}; !slices.Equal(u.heard, want) {
		t.Errorf("heard %v", u.heard)
	}
}

func TestSettingsAreStoredAndSilenceIsSilent(t *testing.T) {
	u := alone(t)
	u.goTo(nav.Settings)
	all[*look.Input](u)[0].SetText("  Zoë\u202e ")
	u.press("Off", "Light")
	u.goTo(nav.Play)
	u.starts("This device")
	u.moves("e2e4")
	u.quit()
	if got := u.sit(u.home.Dir).home.Settings.Get(); got.Name != "Zoë" || got.Theme != home.LightTheme ||
		got.Last.Opponent != home.OnThisDevice || u.heard != nil {
		t.Errorf("%+v, and heard %v", got, u.heard)
	}
}

func TestLearnShowsTheRulesAsParagraphsAndLeadsToAGame(t *testing.T) {
	u := alone(t)
	u.press("Chess", "Learn")
	u.sees("\nThe pieces\nThe king steps one square in any direction.\nThe rook slides")
	u.press("Try it")
	u.sees("Computer, level 1")
}

func TestABadOptionIsNamedAndStartsNothing(t *testing.T) {
	u := alone(t)
	u.choice.Game, u.choice.Options = "chess960", engine.Options{"position": "x"}
	u.press("Play now")
	u.sees("Option position is random or 0 to 959")
	if u.match() != nil {
		t.Error("a match began")
	}
}
