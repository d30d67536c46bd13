package window

import (
	"strings"
	"testing"

	"rookery/ui/internal/describe"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/home"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/nav"
)

func TestTheStripSplitsATowerInEitherNamesAndTheGameImportsAgain(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.choice.Choice = home.Choice{Game: "tavreli", Opponent: home.OnThisDevice, LocalTime: "none", Colour: "white"}
	u.press("Play now")
	u.moves("c1d2 e7e5 d1d2 e5e4")
	u.click("d2")
	u.sees("All 3 move")
	strip := u.match().Field.(field.Overlaid).Overlay().(*board.Splitter)
	for _, size := range windowSizes {
		u.window.Resize(size)
		place, cell := u.place(strip), strip.Centre(1).X-strip.Centre(0).X
		if place.Overlaps(u.place(u.match().Frame.Board)) ||
			place != u.place(u.match().Frame.Panel.Box) || cell < look.Touch {
			t.Errorf("at %v the strip is at %+v, with cells of %v", size, place, cell)
		}
	}
	strip.Tapped(&fyne.PointEvent{Position: strip.Centre(0)})
	u.sees("Moving 1 of 3 uncovers the white archer.")
	u.change(func(s *home.Settings) { s.ChessNames = true })
	u.key(fyne.Key2)
	u.sees("Moving 2 of 3 uncovers the white pawn (queen).")
	u.click("a5")
	u.wantScore("c1-d2 e7-e5 d1-d2 e5-e4 d2(2)-a5")
	if strip.Visible() {
		t.Error("the strip stays open")
	}
	u.typedMove("e4-d3")
	u.sees("a pawn goes diagonally only onto an enemy tower")
	u.click("e4f3")
	u.sees("4-f3 is illegal: a pawn goes diagonally")
	u.click("a5")
	if !strings.Contains(strip.Caption.Content, "4-f3 is illegal") {
		t.Error("the strip hides the refusal")
	}
	u.key(fyne.KeyReturn)
	if strip.Visible() {
		t.Error("the strip hides the box for typing a move")
	}
	u.window.Canvas().Unfocus()

	u.share()
	u.press("Copy PGN")
	u.match().Leave(nav.History)
	u.press("Paste")
	u.sees("Import: 1 added")
	u.press("Replay")
	u.wantScore("c1-d2 e7-e5 d1-d2 e5-e4 d2(2)-a5")
	if result := u.match().View.Result; result.Standing != describe.Unsigned {
		t.Errorf("%+v", result)
	}
}
