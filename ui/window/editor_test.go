package window

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"rookery/engine/chess"
	"rookery/ui/window/internal/editor"
)

// taps presses squares of the editor's board.
func (u *user) taps(squares string) {
	surface := all[*editor.Surface](u)[0]
	for name := range strings.FieldsSeq(squares) {
		surface.Tapped(&fyne.PointEvent{Position: surface.Board.Centre(chess.SquareAt(int(name[0]-'a'), int(name[1]-'1')))})
	}
}

func (u *user) wantFEN(want string) {
	u.Helper()
	if got := u.input("A FEN").Text; got != want {
		u.Fatalf("the FEN is %s, want %s", got, want)
	}
}

func TestAPositionIsSetUpWithALiveFENAndPlayedAgainstTheComputer(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.press("Chess", "Set up", "Clear", "White king")
	u.taps("g6")
	u.wantFEN("8/8/6K1/8/8/8/8/8 w - - 0 1")
	u.sees("Black has 0 kings, not 1")
	u.press("Black king")
	u.taps("h8")
	u.press("White rook")
	u.taps("a8")
	u.sees("is in check")
	u.press("Move")
	u.taps("a8 a1")
	u.wantFEN("7k/8/6K1/8/8/8/8/R7 w - - 0 1")
	u.press("Erase")
	u.taps("a1")
	u.sees("Draw by dead position")
	u.press("Undo", "Play the computer", "White", "Start")
	u.moves("a1a8")
	u.sees("White wins by checkmate")
}

func TestATypedFENMovesThePiecesAndIsKeptForAFriend(t *testing.T) {
	const fen = "r3k3/8/8/3pP3/8/8/8/4K3[Qp] w q d6 0 9"
	u := newDesk(t).sit(t.TempDir())
	u.press("Crazyhouse", "Set up")
	u.input("A FEN").SetText("8/8/8")
	u.sees("It has 3 ranks, not 8")
	u.input("A FEN").SetText(fen)
	u.sees("Pockets: Qp")
	u.press("Black knight", "Add the chosen piece", "None")
	u.wantFEN("r3k3/8/8/3pP3/8/8/8/4K3[Qpn] w q - 0 9")
	u.press("Play a friend", "Start")
	u.sees("Your invite is open: Crazyhouse · 3+2 · casual · private · from a set position")
}

func TestAPositionGoesFromTheEditorToTheAnalysisBoardAndBack(t *testing.T) {
	u := newDesk(t).sit(t.TempDir())
	u.press("Chess", "Set up")
	u.input("A FEN").SetText("7k/8/5K2/8/8/8/8/R7 w - - 0 1")
	u.press("Analyse")
	u.awaitsBoard()
	u.click("f6g6")
	u.click("h8g8")
	u.press("Edit", "Set up or play")
	u.wantFEN("6k1/8/6K1/8/8/8/8/R7 w - - 2 2")
	u.press("Play the computer", "White", "Start")
	u.moves("a1a8")
	u.sees("White wins by checkmate")
}
