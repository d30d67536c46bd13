package window

import (
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/home"
	"rookery/ui/internal/rig"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/nav"
)

func (u *user) chart() *look.Chart { return all[*look.Chart](u)[0] }

// opensTab does nothing where the window has room for the page without a tab.
func (u *user) opensTab(title string) {
	u.Helper()
	if strings.Contains(u.words(), "["+title+"]") {
		u.press(title)
	}
}

func (u *user) awaitsBoard() {
	u.Helper()
	u.until("had the analysis board", func() bool {
		if u.match() == nil {
			return false
		}
		_, guided := u.match().Source.(match.Guide)
		return guided
	})
}

func (u *user) analyses(name, position string) {
	u.Helper()
	game, err := games.Find(name)
	if err != nil {
		u.Fatal(err)
	}
	u.stage.LeaveNow(nav.Play)
	u.opener.Analyse(game, engine.Setup{Position: position})
	u.awaitsBoard()
}

func (u *user) withoutEngine() *user {
	u.change(func(s *home.Settings) { s.Advice.On = false })
	u.settle()
	return u
}

func (u *user) clicks(moves string) {
	for move := range strings.FieldsSeq(moves) {
		u.click(move)
	}
}

func (u *user) cell(action string) *frame.Cell {
	u.Helper()
	u.sees("[" + action + "]")
	cells := all[*frame.Cell](u)
	return cells[slices.IndexFunc(cells, func(c *frame.Cell) bool { return c.Action == action })]
}

// wantMovetext compares the board's PGN after its tags, on one line.
func (u *user) wantMovetext(want string) {
	u.Helper()
	u.press("Share", "Copy PGN")
	_, moves, _ := strings.Cut(clipboard().Content(), "\n\n")
	if got := strings.Join(strings.Fields(moves), " "); got != want {
		u.Fatalf("the PGN is\n%s\nand not\n%s", got, want)
	}
}

// drags presses and lets go at two squares.
func (u *user) drags(on fyne.CanvasObject, from, to string, button desktop.MouseButton, held fyne.KeyModifier) {
	u.Helper()
	event := func(square string) *desktop.MouseEvent {
		at, inSight := u.match().Field.CentreOf(square)
		if !inSight {
			u.Fatalf("%s is not in sight", square)
		}
		return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: button, Modifier: held}
	}
	on.(desktop.Mouseable).MouseDown(event(from))
	on.(desktop.Mouseable).MouseUp(event(to))
	u.settle()
}

func (u *user) arrows() []look.Stroke { return u.match().Frame.Arrows.Drawn() }

func TestVariationsAreAddedAnnotatedPromotedDeletedUndoneAndKept(t *testing.T) {
	u := alone(t).withoutEngine()
	u.press("Chess", "Analyse")
	u.awaitsBoard()
	u.clicks("e2e4 e7e5 g1f3")
	test.Tap(u.cell("e4"))
	u.clicks("c7c5 b1c3")
	u.key(fyne.KeyLeft)
	u.key(fyne.KeyUp)
	u.wantScore("e4 e5 Nf3")

	test.TapSecondary(u.cell("1… c5"))
	u.input("Comment").SetText("Sharper {and} better")
	u.press("!?", "Close")
	u.sees("1… c5!?\nSharper (and) better")
	board := u.match().Frame.Board
	u.drags(board, "d7", "d5", desktop.MouseButtonSecondary, 0)
	u.drags(board, "d4", "d4", desktop.MouseButtonSecondary, fyne.KeyModifierShift)
	const sicilian = "c5 $5 { Sharper (and) better [%cal Gd7d5] [%csl Rd4] } 2. Nc3"
	u.wantMovetext("1. e4 e5 ( 1... " + sicilian + " ) 2. Nf3 *")

	u.press("Edit", "Make main line")
	u.wantMovetext("1. e4 c5 $5 { Sharper (and) better [%cal Gd7d5] [%csl Rd4] } ( 1... e5 2. Nf3 ) 2. Nc3 *")
	u.press("Edit", "Delete from here")
	u.wantMovetext("1. e4 e5 2. Nf3 *")
	u.press("Undo", "Undo")

	u.analyses("standard", "")
	u.wantMovetext("1. e4 e5 ( 1... " + sicilian + " ) 2. Nf3 *")
	before := len(u.arrows())
	test.Tap(u.cell("1… c5!?"))
	if before != 0 || len(u.arrows()) != 2 {
		t.Errorf("the start has %d arrows, and the move %d", before, len(u.arrows()))
	}
}

func TestAFingerDrawsArrowsWithThePen(t *testing.T) {
	u := alone(t).withoutEngine()
	u.analyses("standard", "")
	u.press("Edit", "Draw arrows", "Green")
	pen := all[interface {
		fyne.CanvasObject
		desktop.Mouseable
	}](u)
	u.drags(pen[len(pen)-1], "e2", "e4", desktop.MouseButtonPrimary, 0)
	u.press("Finish")
	u.click("d2d4")
	u.wantMovetext("{ [%cal Re2e4] } 1. d4 *")
}

func TestAnImportedGameShowsItsCommentsVariationsAndClocks(t *testing.T) {
	const moves = "1. e4 { [%clk 0:03:00] } 1... e5 { [%clk 0:03:00] } 2. f4 $5 { Bold. [%eval -0.6] [%clk 0:02:45] " +
		"[%cal Gf4e5] } ( { Or } 2. Nf3 Nc6 ) 2... exf4 { [%clk 0:02:59] } 0-1"
	u := alone(t).withoutEngine()
	u.goTo(nav.History)
	clipboard().SetContent("[White \"Ann\"]\n[TimeControl \"180+2\"]\n\n" + moves)
	u.press("Paste", "Replay")
	u.sees("[2. Nf3]")
	u.sees("Bold.")
	test.Tap(u.cell("f4!?"))
	u.sees("2. f4!? · -0.6 · 17.0 s")
	u.sees("2:45")
	if len(u.arrows()) != 1 || !u.chart().Visible() {
		t.Errorf("there are %d arrows", len(u.arrows()))
	}
	u.press("Time")
	if !u.chart().Bars {
		t.Error("the chart does not show the time")
	}
	u.wantMovetext(moves)
}

func TestADamagedAnalysisIsKeptAsideAndReported(t *testing.T) {
	u := alone(t).withoutEngine()
	u.analyses("standard", "")
	u.click("e2e4")
	id := u.match().View.ID
	if err := os.WriteFile(rig.Studies(u.home.Dir, id)[0], []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	u.analyses("standard", "")
	u.sees("Your analysis was damaged, and has been kept aside")
	u.click("d2d4")
	if paths := rig.Studies(u.home.Dir, id); len(paths) != 2 {
		t.Errorf("the files are %q", paths)
	}
}

func TestALessonsTriesCanBeAnalysed(t *testing.T) {
	u := alone(t).withoutEngine()
	u.press("Chess", "Learn", "1. Checkmate")
	u.click("a2a3")
	u.press("Try again")
	u.click("a2a7")
	u.wantScore("Ra7 Kf8")
	u.click("b1b8")
	u.press("Analyse")
	u.awaitsBoard()
	u.wantMovetext("1. Ra7 ( 1. Ra3 ) 1... Kf8 2. Rb8# 1-0")
	u.press("Done")
	u.sees("[Next lesson]")
}

func TestTheAnalysisBoardFitsEveryWindow(t *testing.T) {
	u := alone(t).withoutEngine()
	for _, game := range []string{"standard", "crazyhouse", "hunt"} {
		u.analyses(game, "")
		for _, size := range windowSizes {
			u.window.Resize(size)
			board := u.place(u.match().Frame.Board)
			for _, tab := range []string{"Moves", "Engine", "Report", "Notes"} {
				u.opensTab(tab)
				u.wantUsable(size, game+" "+tab)
				buttons := all[*look.Button](u)
				for i, button := range buttons {
					r := u.place(button)
					if r.Overlaps(board) || r.Y+r.Height > size.Height+0.5 ||
						slices.ContainsFunc(buttons[:i], func(b *look.Button) bool { return u.place(b).Overlaps(r) }) {
						t.Errorf("%s at %v, %s: %q is at %+v", game, size, tab, button.Label(), r)
					}
				}
			}
			if now := u.place(u.match().Frame.Board); now != board || now.Width < 250 {
				t.Errorf("%s at %v: the board was at %+v, and is at %+v", game, size, board, now)
			}
		}
	}
}
