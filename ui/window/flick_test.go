package window

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/window/internal/flickboard"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/sound"
)

func (u *user) flick() *flickboard.Field { return u.match().Field.(*flickboard.Field) }

// playFlick starts a match as Play now does.
func (u *user) playFlick(opponent home.Opponent, change func(*home.Choice)) {
	u.choice.Game, u.choice.Opponent, u.choice.Colour = "flick", opponent, "white"
	change(&u.choice.Choice)
	u.press("Play now")
}

func (u *user) wantUsableAtEverySize(screen string) {
	u.Helper()
	for _, size := range windowSizes {
		u.window.Resize(size)
		u.wantUsable(size, screen)
	}
}

func gameOf(ply *lockstep.Ply) *flick.Game { return ply.Step.Next.(*flick.Game) }

func asItIs(*home.Choice) {}

// onBoard counts the pieces that are drawn, and gives the board's words.
func (u *user) onBoard() (pieces int, words string) {
	for _, o := range test.WidgetRenderer(u.flick().Board).Objects() {
		switch part := o.(type) {
		case *canvas.Image:
			if side := part.Size().Width / u.flick().Size().Width; 0.07 < side && side < 0.2 {
				pieces++
			}
		case *canvas.Text:
			words += part.Text
		}
	}
	return pieces, words
}

func (u *user) wantBoard(pieces int, words string) {
	u.Helper()
	if got, said := u.onBoard(); got != pieces || !strings.Contains(said, words) {
		u.Errorf("the board has %d pieces and says %q", got, said)
	}
}

func (u *user) pull(from, to flick.Point) {
	board := u.flick().Board
	board.MouseDown(&desktop.MouseEvent{
		PointEvent: fyne.PointEvent{Position: board.Locate(from)}, Button: desktop.MouseButtonPrimary,
	})
	board.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: board.Locate(to)}})
}

// shootAtTheKing pulls the last piece that may be fired straight away from the other king.
func (u *user) shootAtTheKing() {
	g, side := gameOf(u.match().Shown), u.side()
	var striker flick.Piece
	for p := range g.Army(side) {
		if g.MayFire(p.ID) {
			striker = p
		}
	}
	king := g.Piece(g.King(side.Other())).At
	u.pull(striker.At, striker.At.Sub(king.Sub(striker.At)))
	u.flick().DragEnd()
	u.settle()
}

func TestTwoWindowsArrangeUnseenRevealTogetherAndFlickToTheEnd(t *testing.T) {
	white, black := newDesk(t).pair()
	white.playFlick(home.Nearby, asItIs)
	black.goTo(nav.Lobby)
	black.press("Take seat", "Shuffle", "Shuffle")
	black.sees("Arrange your army: Phalanx")
	black.press("Done placing")
	black.sees("Waiting for White's army")
	black.wantBoard(16, "White's army is hidden")
	white.sees("Arrange your army: Classic")
	white.wantBoard(16, "Black's army is hidden")
	white.pull(flick.Centre(3), flick.Centre(27))
	white.flick().DragEnd()
	white.press("Done placing")
	users := []*user{white, black}
	for _, u := range users {
		u.wantScore("Own setup Phalanx")
		u.wantBoard(32, "")
	}
	for turn := 0; !white.match().View.Result.Over(); turn++ {
		mover, other := users[turn%2], users[1-turn%2]
		mover.shootAtTheKing()
		other.until("saw the shot", func() bool { return len(other.match().Line) == turn+4 })
		if mover.match().Shown.Hash != other.match().Shown.Hash ||
			!strings.Contains(string(mover.match().Shown.Action), ">") {
			t.Fatalf("after %s the hashes differ", mover.match().Shown.Action)
		}
	}
	for _, u := range users {
		u.sees("[Rematch]")
		u.wantProved()
		if !slices.Contains(u.heard, sound.Knock) || u.heard[len(u.heard)-1] != sound.End {
			t.Errorf("heard %v", u.heard)
		}
	}
}

func TestOnOneDeviceEachHiddenArmyStaysCoveredUntilReady(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.playFlick(home.OnThisDevice, asItIs)
	for side := range engine.Nobody {
		u.sees("Pass the device to " + side.Title())
		u.wantBoard(0, side.Other().Title()+", look away")
		u.press("Ready")
		u.wantBoard(16, side.Other().Title()+"'s army is hidden")
		if _, counting := u.flick().Countdown(side); counting {
			t.Error("an untimed game on one device has a countdown")
		}
		if side == engine.White {
			u.press("Shuffle", "Done placing")
			// White's army is not shown to whoever opens the match next, either.
			u.quit()
			u = u.sit(u.home.Dir)
		}
	}
	u.press("Done placing")
	u.wantScore("Fortress Classic")
	u.wantBoard(32, "")
}

func TestADoubleClickOnReadyDoesNotEndTheSetup(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.stage.env.Presses.DoubleClick = time.Hour
	u.playFlick(home.OnThisDevice, asItIs)
	u.press("Ready", "Done placing")
	u.sees("White arranges: Classic")
}

func TestAnArrangementAndItsCountdownOutliveARestart(t *testing.T) {
	white, black := newDesk(t).pair()
	white.playFlick(home.Nearby, asItIs)
	black.goTo(nav.Lobby)
	black.press("Take seat")
	white.press("Shuffle", "Shuffle")
	before, _ := white.flick().Countdown(engine.White)
	white.quit()
	white = white.sit(white.home.Dir)
	white.sees("Arrange your army: Phalanx")
	if after, counting := white.flick().Countdown(engine.White); !counting || after >= before {
		t.Errorf("%v were left, and now %v", before, after)
	}
}

func TestInAnOpenSetupBlackArrangesInSightOfWhite(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.playFlick(home.OnThisDevice, func(c *home.Choice) { c.Options = engine.Options{"setup": "open"} })
	u.sees("White arranges: Classic")
	u.wantBoard(16, "Black arranges next")
	u.press("Done placing")
	u.sees("Black arranges: Classic")
	u.wantBoard(32, "")
}

func TestAfterSixtySecondsTheFormationStandsAsItIs(t *testing.T) {
	inFakeTime(t, func(u *user) {
		wait := func(span time.Duration) {
			for range span / time.Second {
				time.Sleep(time.Second)
				for synctest.Wait(); len(u.posted) > 0; synctest.Wait() {
					(<-u.posted)()
				}
			}
		}
		u.choice.Choice = home.Choice{Game: "flick", LocalTime: "3+0", Colour: "white"}
		u.opener.Start("flick", home.OnThisDevice)
		wait(5 * time.Minute)
		u.press("Ready", "Shuffle")
		wait(59 * time.Second)
		u.sees("0:01.0")
		wait(time.Second)
		u.press("Ready")
		wait(time.Minute)
		u.wantScore("Fortress Classic")
		u.sees("3:00")
		if !slices.Contains(u.heard, sound.LowTime) {
			u.Errorf("heard %v", u.heard)
		}
	})
}

func TestThePanelTellsOfThePieceAndTheAimAndAHintCanBeFired(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.playFlick(home.VersusComputer, func(c *home.Choice) { c.Position = "w0R@4,2 w1K@1,1 b0K@4,6 b1P@7,7 life=100,40" })
	u.sees("Your move: the king is exposed")
	rook := gameOf(u.match().Shown).Piece(0).At
	u.pull(rook, rook.Sub(flick.Point{Y: flick.Span}))
	u.sees("Fells Black's king\nRook: Power 20 · Weight 2.0 · Stability 6.5")
	u.key(fyne.KeyEscape)
	u.press("Hint", "Fire")
	u.sees("White wins: Black's king has fallen")
}

func TestAResultWaitsUntilItsShotHasPlayedAndHistoryPlaysItAgain(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.playFlick(home.OnThisDevice, func(c *home.Choice) { c.Position = "w0K@4,2 b0K@4,6 life=70,60" })
	u.sees("White to move")
	var reel *fyne.Animation
	u.flick().Animate = func(a *fyne.Animation) { reel = a }
	u.shootAtTheKing()
	reel.Tick(0.5)
	u.key(fyne.KeySpace)
	if words := u.words(); !strings.Contains(words, "White shoots") ||
		strings.Contains(words, "wins") || strings.Contains(words, "#]") ||
		!strings.Contains(words, "60 life") || slices.Contains(u.heard, sound.End) {
		t.Errorf("heard %v, and the window says\n%s", u.heard, words)
	}
	reel.Tick(1)
	u.sees("White wins: Black's king has fallen\nThe kings duel: White 70, Black 60.")
	u.wantUsableAtEverySize("the result")

	u.press("New game")
	u.goTo(nav.History)
	u.press("Replay")
	u.wantUsableAtEverySize("the replay")
	for _, again := range []func(){
		func() { u.press("Watch again") }, func() { u.picks("Ke3 −60#") }, func() { u.key(fyne.KeySpace) },
		func() { u.key(fyne.KeyLeft); u.key(fyne.KeyRight) },
	} {
		u.heard = nil
		again()
		if slices.Index(u.heard, sound.Flick) != 0 || slices.Contains(u.heard[1:], sound.Flick) ||
			!slices.Contains(u.heard, sound.Wound) {
			t.Errorf("heard %v", u.heard)
		}
	}
}

func TestTheComputerSetsUpAndAnswersAndUndoStopsAtTheReveal(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.playFlick(home.VersusComputer, asItIs)
	u.sees("[Done placing]")
	u.wantUsableAtEverySize("the setup")
	u.press("Done placing")
	u.sees("Your move")
	u.shootAtTheKing()
	u.until("was answered", func() bool { return len(u.match().Line) == 5 })
	u.press("Undo")
	if _, more := u.table().Undoer(u.match().View, 0); more || len(u.match().Line) != 3 {
		t.Errorf("%d plies stand", len(u.match().Line))
	}
	u.wantBoard(32, "")
}
