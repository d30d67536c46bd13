package window

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/session"
)

// These states take a minute, a cheat or a full disk to reach, so the screen is handed their updates.
func TestThePanelOffersAClaimAReportAndTheCauseOfAFailedSave(t *testing.T) {
	white, black := newDesk(t).seated()
	white.moves("e2e4")
	black.moves("e7e5")
	white.moves("g1f3")
	m := white.match
	m.stop()
	show := func(problem error, change func(*lockstep.View)) string {
		change(&m.view)
		m.absorb(m.view, session.Update{View: m.view, Problem: problem})
		m.show()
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
		v.Lanes = []lockstep.LaneView{v.Lanes[0]}
		v.Linked, v.Lanes[0].CanClaimWin = false, true
	}), "Reconnecting; Black's clock is running", "[Claim]\n[Keep waiting]")
	white.press("Keep waiting")
	wantWords(white.words(), "[Claim]\n[Resign]")

	wantWords(show(fmt.Errorf("%w: %w", session.ErrNotSaved, syscall.ENOSPC), func(*lockstep.View) {}), "it was not sent", "no space left")

	m.clearBanner()
	wantWords(show(nil, func(v *lockstep.View) {
		v.Report, v.Result = "report", lockstep.Result{Standing: lockstep.Forfeit, Outcome: engine.Win(engine.White, "forfeit")}
	}), "White wins by forfeit", "The two programs disagree.", "[Save report]")
}
