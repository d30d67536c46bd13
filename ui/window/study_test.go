package window

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/learn"
	"rookery/ui/internal/uci/ucitest"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/nav"
)

func (u *user) enters(move string) {
	u.Helper()
	u.key(fyne.KeyReturn)
	if !u.panel().input.Visible() {
		u.Fatalf("no move can be typed; the window says:\n%s", u.words())
	}
	u.typedMove(move)
}

func TestAReviewMarksTheBlunderShowsBetterAndTriesOtherLines(t *testing.T) {
	const game = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#"
	u := alone(t)
	u.starts("This device")
	u.moves("e2e4 e7e5 d1h5 b8c6 f1c4 g8f6 h5f7")
	u.press("Review")
	u.sees("Black: 1 blunder")
	u.sees("; accuracy ")
	u.sees("[Nf6??]")
	u.press("Next mistake")
	u.sees("Nf6?? · White can win in 1")
	for _, size := range windowSizes {
		u.window.Resize(size)
		u.opensTab("Report")
		u.wantUsable(size, "review")
		if chart := u.place(u.chart()); chart.Overlaps(u.place(u.match().Frame.Board)) || chart.Height < 30 {
			t.Errorf("at %v the chart is at %+v", size, chart)
		}
	}
	u.press("Better")
	if m := u.match(); m.Index() != 6 || m.Shown.Action == "g8f6" || m.Shown.Side != engine.Black {
		t.Fatalf("the better line begins with %+v", m.Shown)
	}
	u.key(fyne.KeyRight)
	u.sees(u.match().Shown.Step.Label + " · ")
	if m := u.match(); m.Index() != 7 || m.Shown.Action == "h5f7" {
		t.Fatalf("the better line goes on with %+v", m.Shown)
	}
	u.press("Back to the game")
	u.wantScore(game)

	u.click("a7a6")
	u.enters("Qxf7")
	u.wantScore("e4 e5 Qh5 Nc6 Bc4 a6 Qxf7#")
	u.sees("White wins by checkmate.")
	u.key(fyne.KeyLeft)
	u.key(fyne.KeyLeft)
	u.wantScore(game)
	test.TapAt(u.chart(), fyne.NewPos(0, 5))
	if u.match().Index() != 0 {
		t.Errorf("the chart's left end is ply %d", u.match().Index())
	}
	u.press("Done")
	u.sees("[Rematch]")
	if stored, _, err := u.home.Library.Record(u.match().View.ID); err != nil ||
		stored.View().Lanes[0].Ply.Number != 7 || strings.Contains(u.words(), "??") {
		t.Errorf("the review has left its mark: %v\n%s", err, u.words())
	}
}

func TestAReviewAsksTheOutsideEngineAndGoesOnWithoutOneThatFails(t *testing.T) {
	u := alone(t)
	u.adoptsEngine(ucitest.Fake(t, "exit 3"))
	u.sees("Fake is now")
	u.goTo(nav.Play)
	u.starts("This device")
	u.moves("f2f3 e7e5 g2g4 d8h4")
	u.press("Review")
	u.sees("The engine Fake has stopped")
	u.sees("[g4??]")
}

func TestARematchOfferInterruptsAReview(t *testing.T) {
	white, black := newDesk(t).seated()
	white.moves("e2e4")
	black.moves("e7e5")
	black.press("Resign", "Resign?")
	chooser, other := white, black
	other.press("Review")
	chooser.press("Rematch")
	other.press("Accept")
	other.until("played again", func() bool { return other.underWay() && !other.match().Seat().Study })
}

// solves plays the answers of the lesson on the screen, which it works out in an attempt of its own.
func (u *user) solves(game games.Entry, lesson learn.Lesson) {
	u.Helper()
	attempt, err := lesson.Begin(game)
	for err == nil && attempt.Stage != learn.Solved {
		lane, action := attempt.Hint()
		u.until("was asked", func() bool { return u.match().MoverIn(lane) != engine.Nobody })
		u.wantUsable(windowSizes[0], lesson.Title)
		field.Reveal(u.match().Field, lane, action)
		u.enters(string(action))
		err = attempt.Play(lane, action)
		if err == nil && attempt.Stage == learn.Answered {
			err = attempt.Reply()
		}
	}
	if err != nil {
		u.Fatal(err)
	}
}

func TestEveryLessonCanBePlayedInTheWindowAndIsRemembered(t *testing.T) {
	inFakeTime(t, func(u *user) {
		u.window.Resize(windowSizes[0])
		for i, game := range games.All() {
			u.press(games.All()[i].Title, "Learn")
			course := learn.Lessons(game.Name)
			if figures := len(all[*look.Pane](u)); figures != len(course)+len(learn.Diagrams(game.Name)) {
				u.Errorf("%s has %d diagrams", game.Name, figures)
			}
			u.wantUsable(windowSizes[0], game.Name)
			u.press("1. " + course[0].Title)
			for number, lesson := range course {
				u.solves(game, lesson)
				u.sees("Well done")
				if number+1 < len(course) {
					u.press("Next lesson")
				}
			}
			u.press("Play a game")
			u.sees("Computer, level 1")
			u.stage.LeaveNow(nav.Play)
			if slices.ContainsFunc(course,
				func(l learn.Lesson) bool { return !u.home.Settings.Get().Solved(game.Name, l.Title) }) {
				u.Errorf("%s: solved %q", game.Name, u.home.Settings.Get().Lessons)
			}
		}
	})
}

func TestAWrongAnswerIsTriedAgain(t *testing.T) {
	u := alone(t)
	u.press("Chess", "Learn", "1. Checkmate")
	u.click("a2a3")
	u.sees("That is not it")
	u.press("Try again", "Hint")
	u.click("a2a7")
	u.wantScore("Ra7 Kf8")
	u.click("b1b8")
	u.sees("Well done")
	test.Tap(u.match().Frame.Back)
	u.sees("[2. A pawn grows up]")
}

func (u *user) adoptsEngine(program string) {
	u.Helper()
	u.goTo(nav.Settings)
	u.input("stockfish").OnSubmitted(program)
}

func TestAnOutsideEnginePlaysUntilItCrashesAndTheMatchGoesOn(t *testing.T) {
	u := alone(t)
	u.adoptsEngine("/no/such/engine")
	u.sees("no engine at /no/such/engine")
	u.adoptsEngine(ucitest.Fake(t, "[ -e crashed ] || { touch crashed; exit 1; }; echo bestmove e7e5"))
	u.sees("Fake is now your computer opponent")
	u.goTo(nav.Play)
	u.starts("Computer", "White")
	u.moves("e2e4")
	u.sees("The engine Fake has stopped")
	u.press("Try again")
	u.moves("g1f3")
	u.sees("illegal move")
	u.press("Settings")
	u.adoptsEngine("")
	u.goTo(nav.Play)
	u.press("Resume")
	u.until("had an answer", func() bool { return u.match() != nil && len(u.match().Line) == 5 })
}

func TestAnEngineInTheLobbyIsLabelled(t *testing.T) {
	a, b := newDesk(t).pair()
	a.adoptsEngine(ucitest.Fake(t, "echo bestmove e2e4"))
	a.sees("Fake is now")
	a.choice.EngineSeated = true
	a.goTo(nav.Play)
	a.starts("Nearby", "White")
	b.goTo(nav.Lobby)
	b.sees("computer")
	b.press("Take seat")
	b.wantScore("e4")
	if !strings.Contains(b.match().Name(engine.White), lockstep.ComputerMark) ||
		within[*look.Text](b.match().Frame.Strips[1].Box)[1].Content != "Computer" || strings.Contains(b.words(), "[Hint]") {
		t.Errorf("the window says:\n%s", b.words())
	}
}

func TestTheAnalysisOfALessonIsThereWhenItIsSolvedAgain(t *testing.T) {
	u := alone(t).withoutEngine()
	analyses := func() {
		u.stage.LeaveNow(nav.Play)
		u.press("Chess", "Learn", "1. Checkmate")
		u.click("a2a7")
		u.wantScore("Ra7 Kf8")
		u.click("b1b8")
		u.press("Analyse")
		u.awaitsBoard()
		u.wantScore("Ra7 Kf8 Rb8#")
		u.key(fyne.KeyLeft)
	}
	analyses()
	u.click("b1b2")
	u.wantScore("Ra7 Kf8 Rb2")
	analyses()
	u.key(fyne.KeyRight)
	u.key(fyne.KeyDown)
	u.wantScore("Ra7 Kf8 Rb2")
}
