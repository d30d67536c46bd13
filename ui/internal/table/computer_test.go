package table_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/table"
	"rookery/ui/internal/uci/ucitest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func awaitEngineFailure(t *testing.T, tbl *table.Table, want string) {
	t.Helper()
	rig.Eventually(t, "the engine fails", func() bool {
		return slices.ContainsFunc(tbl.Take(), func(u session.Update) bool {
			return table.EngineFailed(u.Problem) && strings.Contains(u.Problem.Error(), want)
		})
	})
}

func hasPlies(n lockstep.EntryNumber) func(lockstep.View) bool {
	return func(v lockstep.View) bool { return v.Lanes[0].Ply.Number == n }
}

func TestUndoTakesBackTheComputersReplyOrStopsItsThinking(t *testing.T) {
	for _, level := range []engine.Level{1, engine.MaxLevel} {
		tbl := rig.OpenLocal(t, rig.OpenHome(t, t.TempDir()), table.Computer(level))
		rig.WantError(t, tbl.Undo(0), "no move to take back")
		rig.Act(t, tbl, engine.White, "e2e4")
		if level == 1 {
			rig.Await(t, tbl, func(v lockstep.View) bool { return v.Lanes[0].Ply.Number == 2 })
		}
		rig.Check(t, tbl.Undo(0))
		tbl.Close()
		if tbl.View().Lanes[0].Ply.Number != 0 {
			t.Errorf("level %d: at %+v", level, tbl.View().Lanes[0].Ply)
		}
	}
}

func TestAMatchGoesOnAfterItsEngineHasCrashed(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	tbl := rig.OpenLocal(t, h,
		table.Outside(ucitest.Fake(t, "[ -e crashed ] || { touch crashed; exit 1; }; echo bestmove e7e5")))
	rig.Act(t, tbl, engine.White, "e2e4")
	awaitEngineFailure(t, tbl, "the engine Fake has stopped")
	tbl.RestartEngines()
	rig.Await(t, tbl, hasPlies(2))
	rig.Act(t, tbl, engine.White, "g1f3")
	awaitEngineFailure(t, tbl, "played an illegal move")
	tbl.Close()

	tbl, err := h.Matches.OpenLocal(tbl.View().ID, table.Options{Player: new(table.Computer(1))})
	rig.Check(t, err)
	defer tbl.Close()
	rig.Await(t, tbl, hasPlies(4))
	if tbl.Players()[lockstep.Host].Computer {
		t.Error("the person has lost the seat")
	}
}

func TestUndoEndsAnEnginesThinking(t *testing.T) {
	program := ucitest.Fake(t, "[ -e asked ] && echo bestmove d7d5; touch asked")
	tbl := rig.OpenLocal(t, rig.OpenHome(t, t.TempDir()), table.Outside(program))
	rig.Act(t, tbl, engine.White, "e2e4")
	rig.Eventually(t, "the engine thinks", func() bool {
		asked, _ := filepath.Glob(filepath.Join(filepath.Dir(program), "asked"))
		return len(asked) > 0
	})
	rig.Check(t, tbl.Undo(0))
	rig.Act(t, tbl, engine.White, "d2d4")
	rig.Await(t, tbl, func(v lockstep.View) bool { return v.Lanes[0].Ply.Action == "d7d5" })
	if slices.ContainsFunc(tbl.Take(), func(u session.Update) bool { return u.Problem != nil }) {
		t.Error("the engine was blamed")
	}
}

func TestAComputersSeatIsLabelledAndAnOnlineMatchHasNoHints(t *testing.T) {
	host, guest := rig.Online(t), rig.Online(t)
	offer, err := host.Host.Offer(rig.Casual, table.Player{})
	rig.Check(t, err)
	id, err := guest.Guest.Join(t.Context(), offer.Invite(), nil, table.Computer(1))
	rig.Check(t, err)
	tbl := rig.Open(t, host, id)
	rig.Open(t, guest, id)
	v := rig.Await(t, tbl, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.White] })
	if white, black := v.Players[engine.White].Label(), v.Players[engine.Black].Label(); strings.Contains(white,
		lockstep.ComputerMark) || !strings.Contains(black, lockstep.ComputerMark) {
		t.Errorf("%s against %s", white, black)
	}
	_, err = tbl.Hint(t.Context(), v, 0)
	rig.WantError(t, err, "local match")
}

func TestAComputerThatTakesOverAPersonsSeatSaysSo(t *testing.T) {
	host, guest := rig.Online(t), rig.Online(t)
	_, id := rig.Seat(t, host, guest, rig.Casual)
	tbl := rig.Open(t, host, id)
	taken, err := guest.Open(id, table.Options{Player: new(table.Computer(1))})
	rig.Check(t, err)
	defer taken.Close()
	rig.Await(t, tbl, func(v lockstep.View) bool {
		return slices.Contains(v.Chat, lockstep.Said{Side: engine.Black, Text: table.TakeoverWords})
	})
}

func FuzzPlayer(f *testing.F) {
	f.Add("bot:3")
	f.Add(" Human")
	f.Fuzz(func(t *testing.T, text string) {
		var p, again table.Player
		if p.UnmarshalText([]byte(text)) == nil &&
			(again.UnmarshalText([]byte(p.String())) != nil || again != p || p.Level > engine.MaxLevel) {
			t.Fatalf("%q reads as %v", text, p)
		}
	})
}
