package window

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/uci/ucitest"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/nav"
)

var engineLine = regexp.MustCompile(`^(0\.0|[-+#]\S+|)   `)

// advised waits for a number of the engine's lines.
func (u *user) advised(count int) (lines []*frame.Cell) {
	u.Helper()
	u.until("had the engine's lines", func() bool {
		lines = slices.DeleteFunc(all[*frame.Cell](u), func(c *frame.Cell) bool { return !engineLine.MatchString(c.Action) })
		return len(lines) == count
	})
	return lines
}

func TestInEveryGameTheEnginesLineIsPlayedByATapAndKept(t *testing.T) {
	u := alone(t)
	for _, game := range games.All() {
		u.analyses(game.Name, "")
		for engine.SetupTime(u.match().Shown.Step.Next) > 0 {
			u.press("Done placing")
		}
		start := u.match().Index()
		for range 2 {
			test.Tap(u.advised(3)[0])
		}
		u.press("Threat")
		u.until("had the threat", func() bool {
			return strings.Contains(u.words(), "Depth") || strings.Contains(u.words(), "in check")
		})
		u.press("Threat")
		m := u.match()
		square := m.Field.SquareAt(fyne.NewSquareOffsetPos(m.Frame.Board.Size().Width * 0.45))
		u.drags(m.Frame.Board, square, square, desktop.MouseButtonSecondary, 0)
		want := engine.StateHash(m.Shown.Step.Next)

		u.analyses(game.Name, "")
		u.key(fyne.KeyEnd)
		u.press("On")
		if m := u.match(); m.Index() < start+2 || engine.StateHash(m.Shown.Step.Next) != want {
			t.Errorf("%s: it opens again with %d plies", game.Name, m.Index())
		}
		u.until("had the ring in "+game.Name, func() bool { return len(u.arrows()) == 1 })
		u.press("Off")
	}
}

func TestTheEngineShowsAMateAndAThreatInUpToFiveLines(t *testing.T) {
	u := alone(t)
	u.analyses("standard", "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3")
	u.press("Lines", "5")
	u.advised(5)
	u.press("Threat")
	u.sees("[#1   4. Qxf7#]")
	from, _ := u.match().Field.CentreOf("h5")
	to, _ := u.match().Field.CentreOf("f7")
	if best := u.arrows()[len(u.arrows())-1]; best.From != from || best.To != to || best.Colour.R < best.Colour.B {
		t.Errorf("the threat's arrow is %+v", best)
	}
	u.click("g8f6")
	u.sees("White can win in 1")
	u.key(fyne.KeySpace)
	u.sees("White wins by checkmate")
}

func TestTheOutsideEngineAdvisesOnlyWhileSomebodyLooks(t *testing.T) {
	log := filepath.Join(t.TempDir(), "orders")
	u := alone(t)
	u.adoptsEngine(ucitest.Script(t, `while read -r word rest; do case $word in
uci) echo id name Fake; echo option name MultiPV type spin default 1 min 1 max 2; echo uciok;;
isready) echo readyok;;
go) echo go >> '`+log+`'; echo info depth 9 multipv 1 score cp 70 pv a2a3 h7h6; echo info depth 9 multipv 2 score cp 10 pv h2h3;;
stop) echo stop >> '`+log+`'; echo bestmove a2a3;;
quit) exit;;
esac; done`))
	u.sees("Fake is now")
	wantOrders := func(want string) {
		t.Helper()
		u.until("had given the orders "+want, func() bool {
			u.post(func() {}) // the log tells nobody of a change
			orders, _ := os.ReadFile(log)
			return strings.Join(strings.Fields(string(orders)), " ") == want
		})
	}
	u.analyses("standard", "")
	u.sees("Depth 9 · Fake")
	u.sees("[+0.7   1. a3 h6]\n[+0.1   1. h3]")
	u.presence.toBackground()
	wantOrders("go stop")
	u.presence.toForeground()
	wantOrders("go stop go")
	u.press("On")
	wantOrders("go stop go stop")
}

func TestOursAdvisesWhenTheOutsideEngineFails(t *testing.T) {
	u := alone(t)
	u.adoptsEngine(ucitest.Fake(t, "exit 3"))
	u.sees("Fake is now")
	u.analyses("standard", "")
	u.sees("The engine Fake has stopped")
	u.sees(" · Rookery")
}

func TestTheEngineIsNotOfferedForAMatchThatGoesOn(t *testing.T) {
	white, black := newDesk(t).seated()
	white.moves("e2e4")
	black.moves("c7c5")
	white.wantScore("e4 c5")
	white.press("Share", "Copy PGN")
	white.analyses("standard", "")
	white.advised(3)
	white.clicks("e2e4 c7c5")
	white.sees("Not while your match goes on")
	white.click("g1f3")
	white.sees("Not while your match goes on")
	white.sees("A match is reviewed once it is over.")

	white.stage.LeaveNow(nav.History)
	white.press("Paste", "Replay")
	white.awaitsBoard()
	white.key(fyne.KeyHome)
	white.sees("Not while your match goes on")
	white.sees("A match is reviewed once it is over.")
}

func TestMistakesAreSetAsPuzzlesAndThoseFailedComeBack(t *testing.T) {
	u := alone(t).withoutEngine()
	u.starts("This device")
	u.moves("e2e4 e7e5 g2g3 d8h4 f1c4 f8c5 f2f3 h4g3 e1f1 g3f2")
	u.press("Review")
	u.sees("accuracy")
	u.press("Learn from your mistakes")
	u.sees("Bc4?? was played here. Find a better move for White.")
	u.click("a2a3")
	u.sees("That is not it")
	u.press("Try again")
	u.click("g3h4")
	u.sees("gxh4 is the computer's choice too.")
	u.press("Next")
	for !strings.Contains(u.words(), "you missed this one before") {
		u.press("Skip")
	}
	u.click("g3h4")
	u.press("Next")
	u.sees("Solved at the first try: 0 of")
	u.press("Done")
	u.awaitsBoard()

	u.stage.LeaveNow(nav.History)
	u.press("Puzzles")
	u.sees("you missed this one before")
	u.click("g3h4")
	u.press("Next")
	for strings.Contains(u.words(), "[Skip]") {
		u.press("Skip")
	}
	u.sees("Solved at the first try: 1 of")
	u.press("Next game")
	u.sees("have no mistake that you have yet to solve")
}
