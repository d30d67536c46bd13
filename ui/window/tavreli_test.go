package window

import (
	"testing"

	"rookery/ui/internal/describe"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/home"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/nav"
)

func TestATowerIsStackedAndSplitInEitherNamesAndTheGameImportsAgain(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.choice.Choice = home.Choice{Game: "tavreli", Opponent: home.OnThisDevice, LocalTime: "none", Colour: "white"}
	u.press("Play now")
	u.click("c1d2")
	u.sees("Move this one, or stack c1 on d2?")
	u.press("Stack")
	u.sees("White's archer climbs onto the warrior on d2.")
	// A second tap on an own piece is a change of mind, unless it is confirmed.
	u.moves("d8e7e5 d1d2")
	u.key(fyne.KeySpace)
	u.moves("e5e4")
	u.click("d2")
	u.sees("It moves as a white prince (queen).")
	squares := u.match().Frame.Board.(*board.Board)
	for _, size := range windowSizes {
		u.window.Resize(size)
		top, shown := squares.InSplitter(0)
		if next, _ := squares.InSplitter(1); !shown || next.X != top.X || next.Y-top.Y < squares.SquareSide()-0.1 {
			t.Errorf("at %v the splitter's cells are at %v and %v", size, top, next)
		}
	}
	u.key(fyne.Key1)
	u.sees("Moving 1 of 3 uncovers a white archer (bishop).")
	u.change(func(s *home.Settings) { s.ChessNames = true })
	u.key(fyne.Key2)
	u.sees("Moving 2 of 3 uncovers a white pawn (warrior), to become queen (prince).")
	u.click("a5")
	u.wantScore("c1-d2 e7-e5 d1-d2 e5-e4 d2(2)-a5")
	u.sees("White's queen moves to a5. That uncovers White's pawn on d2.")
	u.sees("[B/Pd2]\n[Pe5]\n[Q/Bd2]\n[Pe4]\n[Q(2)a5]")
	u.typedMove("e4-d3")
	u.sees("a pawn goes diagonally only onto an enemy tower")
	u.click("e4f3")
	u.sees("4-f3 is illegal: a pawn goes diagonally")
	u.window.Canvas().Unfocus()

	u.share()
	u.press("Copy PGN")
	u.match().Leave(nav.History)
	u.press("Paste")
	u.sees("Import: 1 added")
	u.press("Show them")
	u.sees("Just imported · 1 game")
	u.press("Replay")
	u.wantScore("c1-d2 e7-e5 d1-d2 e5-e4 d2(2)-a5")
	if result := u.match().View.Result; result.Standing != describe.Unsigned {
		t.Errorf("%+v", result)
	}
}
