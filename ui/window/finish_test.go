package window

import (
	"image"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"rookery/engine/chess"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/nav"
)

// rivals are Ann with White and Bob, in a rated match.
func (d *desk) rivals() (ann, bob *user) {
	users := d.room("Ann", "Bob")
	users[0].starts("Nearby", "White", "Rated, no takebacks")
	users[1].goTo(nav.Lobby)
	users[1].press("Take seat")
	users[0].inMatch()
	return users[0], users[1]
}

func TestTheEndIsABannerThatATapDismissesAndEitherPlayerMayAskForTheRematchFirst(t *testing.T) {
	ann, bob := newDesk(t).rivals()
	ann.sees("Ann\n1500?")
	ann.press("Resign", "Resign?")
	ann.sees("You lost\nBlack wins by resignation\n0–1\nRating 1258? (-242)")
	bob.sees("You won\nBlack wins by resignation\n0–1\nRating 1742? (+242)")
	test.Tap(within[*look.Pane](bob.match().Frame.Result.Box)[0])
	bob.neverSays("You won")
	ann.press("Rematch")
	ann.neverSays("You lost")
	bob.sees("Your opponent would like a rematch")
	bob.press("Rematch")
	bob.moves("e2e4")
	ann.wantScore("e4")
	ann.sees("Bob\n1742?")
}

func TestResignKeepsItsPlaceAndItsMeaningWhenAbortAppears(t *testing.T) {
	ann, _ := newDesk(t).rivals()
	staged := ann.restage(ann.match().View)
	before := ann.place(ann.labelled("Resign")[0])
	staged.give(nil, func(v *lockstep.View) { v.CanAbort = true })
	ann.sees("[Abort]\n[Resign]")
	if now := ann.place(ann.labelled("Resign")[0]); now != before {
		t.Errorf("Resign has moved from %+v to %+v", before, now)
	}
}

func TestALargeWindowShowsTwelveRowsOfMovesAndTheWheelStepsThroughThem(t *testing.T) {
	ann, bob := newDesk(t).rivals()
	ann.resize(1280, 800)
	for _, file := range "abcdefgh" {
		for _, ranks := range []string{"2376", "3465"} {
			ann.moves(string([]rune{file, rune(ranks[0]), file, rune(ranks[1])}))
			bob.moves(string([]rune{file, rune(ranks[2]), file, rune(ranks[3])}))
		}
	}
	ann.until("had every move", func() bool { return len(ann.match().Line) == 33 })
	inSight := func() (actions []string) {
		for _, cell := range all[*frame.Cell](ann) {
			if r := ann.place(cell); r.Within(ann.place(ann.match().Frame.Moves.Box)).Height > r.Height-1 {
				actions = append(actions, cell.Action)
			}
		}
		return actions
	}
	if got := inSight(); len(got) < 24 {
		t.Errorf("only %q are in sight", got)
	}
	ann.key(fyne.KeyHome)
	r := ann.place(ann.match().Frame.Board)
	for range 24 {
		test.Scroll(ann.window.Canvas(), fyne.NewPos(r.X+50, r.Y+50), 0, -25)
	}
	if got := inSight(); ann.match().Shown.Step.Label != "f5" || !slices.Contains(got, "h6") {
		t.Errorf("%s is shown, and %q are in sight", ann.match().Shown.Step.Label, got)
	}
}

func TestChatShowsWholeLinesOrElseAMarkThatItIsUnread(t *testing.T) {
	ann, bob := newDesk(t).rivals()
	bob.inMatch()
	ann.resize(360, 640)
	bob.says("one")
	bob.says("two")
	chat := ann.match().Frame.Chat.Box
	ann.until("had both", func() bool { return ann.match().Frame.Unread.Count == 2 && ann.match().Frame.Unread.Visible() })
	ann.resize(800, 600)
	lines := within[*look.Text](chat)
	if last := ann.place(lines[1]); last.Within(ann.place(chat)).Height < last.Height-0.5 || last.Height < 15 ||
		last.Overlaps(ann.place(within[*look.Input](chat)[0])) || ann.match().Frame.Unread.Visible() {
		t.Errorf("%q is at %+v, in %+v", lines[1].Content, last, ann.place(chat))
	}
	ann.resize(360, 640)
	ann.sees("Bob: two")
}

func TestAPhoneSaysWhatHasJustHappened(t *testing.T) {
	ann, bob := newDesk(t).rivals()
	ann.resize(360, 640)
	ann.moves("e2e4")
	ann.sees("Black to move\nYou played e4.")
	bob.moves("g8f6")
	ann.sees("Your move\nBlack played Nf6.")
}

func TestRulesAndSettingsOpenWhileTheMatchGoesOn(t *testing.T) {
	ann, bob := newDesk(t).rivals()
	t.Cleanup(func() { art.Use(art.StyleOf("", "")) })
	m := ann.match()
	ann.press("Rules")
	ann.sees("The king steps one square")
	ann.moves("e2e4")
	ann.press("Settings", "Walnut", "Modern", "50%")
	corner := ann.place(m.Frame.Board)
	if got := ann.window.Canvas().Capture().At(int(corner.X+corner.Width/8)+3, int(corner.Y+corner.Height/2)-3); got !=
		art.Boards()[1].Light || ann.loudness != 0.5 {
		t.Errorf("b5 is %v, and the volume %v", got, ann.loudness)
	}
	bob.moves("e7e5")
	bob.proposes(lockstep.DrawOffer)
	ann.press("Accept")
	ann.sees("Draw by agreement")
	if ann.match() != m {
		t.Error("the match was left")
	}
}

func TestTheLookAndTheWindowsSizeOutlastARestart(t *testing.T) {
	d, dir := newDesk(t), t.TempDir()
	t.Cleanup(func() { art.Use(art.StyleOf("", "")) })
	u := d.sit(dir)
	u.goTo(nav.Settings)
	u.press("Harbour", "Modern", "130%")
	u.wantUsableEverywhere("the settings in large text")
	u.resize(900, 700)
	u.quit()
	art.Use(art.StyleOf("", ""))
	u = d.open(newWindow(), d.openHome(dir))
	if style, size := art.Current(), u.window.Canvas().Size(); style != art.StyleOf("harbour", "modern") ||
		size != fyne.NewSize(900, 700) || theme.TextSize() != 18 {
		t.Errorf("%+v, %v, text of %v", style, size, theme.TextSize())
	}
}

func TestAFingerprintShowsWhenAKnownNameComesWithAnotherKey(t *testing.T) {
	d := newDesk(t)
	ann, bob := d.rivals()
	ann.neverSays("#")
	ann.press("Resign", "Resign?", "New game", "Quit")
	bob.quit()
	other := d.sit(t.TempDir(), ann.network().Node.Addrs()...)
	other.change(func(s *home.Settings) { s.Name = "Bob" })
	ann.goTo(nav.Lobby)
	ann.sees(other.label() + "\nFree")
	ann.sees(bob.label() + "\nLast played")
	badge := ann.pages.tabs.items[nav.Lobby].badge
	ann.until("had a badge for one player", func() bool { return badge.Count == 1 && badge.Visible() })
}

func TestTheFocusShowsOnAPrimaryButton(t *testing.T) {
	u := alone(t)
	button := u.labelled("Play now")[0]
	r := u.place(button)
	ink := func() (count int) {
		picture, wanted := u.window.Canvas().Capture(), theme.Color(theme.ColorNameForegroundOnPrimary)
		for at := image.Pt(int(r.X+r.Width/2), int(r.Y)); at.Y < int(r.Y)+8; at.Y++ {
			if picture.At(at.X, at.Y) == wanted {
				count++
			}
		}
		return count
	}
	before := ink()
	u.tabsTo("Play now")
	if before != 0 || ink() == 0 {
		t.Errorf("%d pixels of the ring before, and %d after", before, ink())
	}
}

func TestTheDiagramThatSpeaksOfCheckmateShowsOne(t *testing.T) {
	u := alone(t)
	u.press("Chess", "Learn")
	u.sees("is checkmated")
	if first := all[*board.Board](u)[0]; !hasPieceOn(first, chess.SquareAt(1, 7)) || !hasPieceOn(first, chess.SquareAt(5, 7)) {
		t.Error("the rook has not reached the king's rank")
	}
}

func TestOwnMatchesAreToldFromImportedOnes(t *testing.T) {
	u := alone(t)
	u.starts("This device")
	u.press("Resign", "Resign?", "New game")
	u.goTo(nav.History)
	clipboard().SetContent("[White \"Imported player\"]\n\n1. e4 e5 1-0")
	u.press("Paste")
	u.lists("Imported player – ?", "Player – Guest")
	u.press("Imported")
	u.lists("Imported player – ?")
	u.press("Played here")
	u.lists("Player – Guest")
}

func TestAFinishedTournamentShowsTheNextOneAndAChangedNameReachesItsTable(t *testing.T) {
	users := newDesk(t).room("First", "Second", "Ann")
	first, second, ann := users[0], users[1], users[2]
	first.goTo(nav.Tourney)
	first.press("Create")
	ann.goTo(nav.Tourney)
	ann.press("Join")
	first.sees("Ann\nHas joined")
	ann.change(func(s *home.Settings) { s.Name = "Anne" })
	first.sees("Anne\nHas joined")
	first.press("Leave", "End it")
	ann.sees("Finished after")
	second.goTo(nav.Tourney)
	second.press("Create")
	ann.sees("run by Second")
	ann.press("Join")
	second.sees("Anne\nHas joined")
}

func TestTheCarrierOfTheFlagIsSpokenTo(t *testing.T) {
	u := alone(t)
	u.press("Capture the Flag", "Learn", "4. Steal the flag")
	u.typedMove("+2b2:+2e5")
	u.sees("You\n  \n You have the flag")
}
