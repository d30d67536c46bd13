package window

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/window/internal/board"
)

// These states take a minute, a cheat or a full disk to reach, so the screen is handed their updates.
func TestThePanelOffersAClaimAReportAndTheCauseOfAFailedSave(t *testing.T) {
	white, black := newDesk(t).seated()
	white.moves("e2e4")
	black.moves("e7e5")
	white.moves("g1f3")
	staged := white.restage(white.match().View)
	show := func(problem error, change func(*lockstep.View)) string {
		staged.give(problem, change)
		return white.words()
	}
	wantWords := func(words string, wanted ...string) {
		t.Helper()
		for _, want := range wanted {
			if !strings.Contains(words, want) {
				t.Errorf("%q is not in:\n%s", want, words)
			}
		}
	}
	wantWords(show(nil, func(v *lockstep.View) {
		v.Linked, v.Lanes[0].CanClaimWin = false, true
	}), "Reconnecting; Black's clock is running", "[Claim]\n[Keep waiting]")
	white.press("Keep waiting")
	wantWords(white.words(), "[Claim]\n[Resign]")

	wantWords(show(fmt.Errorf("%w: %w", session.ErrNotSaved, syscall.ENOSPC), func(*lockstep.View) {}),
		"it was not sent", "no space left")

	white.key(fyne.KeyEscape)
	wantWords(show(nil, func(v *lockstep.View) {
		v.Report = "report"
		v.Result = lockstep.Result{Standing: lockstep.Forfeit, Outcome: engine.Win(engine.White, "forfeit")}
	}), "White wins by forfeit", "The two programs disagree.", "[Save report]")
}

func TestAMoveThatTheDiskIsSlowToTakeHoldsNothingUpAndIsAskedForOnce(t *testing.T) {
	u := alone(t)
	u.starts("This device")
	u.moves("e2e4 e7e5")
	disk := make(chan struct{})
	u.thread.InOrder(func() func() {
		<-disk
		return nil
	})
	b, g1, f3 := u.match().Frame.Board.(*board.Board), chess.SquareAt(6, 0), chess.SquareAt(5, 2)
	for range 2 {
		b.MouseDown(&desktop.MouseEvent{
			PointEvent: fyne.PointEvent{Position: b.Centre(g1)}, Button: desktop.MouseButtonPrimary,
		})
		b.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: b.Centre(f3)}})
		b.DragEnd()
	}
	if !hasPieceOn(b, f3) || hasPieceOn(b, g1) {
		t.Error("the knight does not stay where it was dropped")
	}
	u.types('f')
	if m := u.match(); len(m.Line) != 3 || m.Bottom() != engine.Black {
		t.Errorf("before the move is stored, there are %d plies and %v is at the bottom", len(m.Line), m.Bottom())
	}
	close(disk)
	u.settle()
	u.wantScore("e4 e5 Nf3")
	if warning := u.match().Banner.Warning(); warning != "" {
		t.Error(warning)
	}
}
