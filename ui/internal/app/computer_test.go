package app

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/uci/ucitest"
)

func awaitEngineFailure(t *testing.T, table *Table, want string) {
	t.Helper()
	eventually(t, "the engine fails", func() bool {
		return slices.ContainsFunc(table.Take(), func(u session.Update) bool {
			return EngineFailed(u.Problem) && strings.Contains(u.Problem.Error(), want)
		})
	})
}

func hasPlies(n lockstep.EntryNumber) func(lockstep.View) bool {
	return func(v lockstep.View) bool { return v.Lanes[0].Ply.Number == n }
}

func TestAMatchGoesOnAfterItsEngineHasCrashed(t *testing.T) {
	h := openHome(t, t.TempDir())
	table := openLocal(t, h, Outside(ucitest.Fake(t, "[ -e crashed ] || { touch crashed; exit 1; }; echo bestmove e7e5")))
	act(t, table, engine.White, "e2e4")
	awaitEngineFailure(t, table, "the engine Fake has stopped")
	table.RestartEngines()
	await(t, table, hasPlies(2))
	act(t, table, engine.White, "g1f3")
	awaitEngineFailure(t, table, "played an illegal move")
	table.Close()

	table, err := h.OpenLocal(table.View().ID, TableConfig{Player: new(Computer(1))})
	check(t, err)
	defer table.Close()
	await(t, table, hasPlies(4))
	if table.Players()[lockstep.Host].Computer {
		t.Error("the person has lost the seat")
	}
}

func TestUndoEndsAnEnginesThinking(t *testing.T) {
	program := ucitest.Fake(t, "[ -e asked ] && echo bestmove d7d5; touch asked")
	table := openLocal(t, openHome(t, t.TempDir()), Outside(program))
	act(t, table, engine.White, "e2e4")
	eventually(t, "the engine thinks", func() bool {
		asked, _ := filepath.Glob(filepath.Join(filepath.Dir(program), "asked"))
		return len(asked) > 0
	})
	check(t, table.Undo(0))
	act(t, table, engine.White, "d2d4")
	await(t, table, func(v lockstep.View) bool { return v.Lanes[0].Ply.Action == "d7d5" })
	if slices.ContainsFunc(table.Take(), func(u session.Update) bool { return u.Problem != nil }) {
		t.Error("the engine was blamed")
	}
}

func TestAComputersSeatIsLabelledAndAnOnlineMatchHasNoHints(t *testing.T) {
	host, guest := online(t), online(t)
	offer, err := host.Host(casual, Player{})
	check(t, err)
	id, err := guest.Join(t.Context(), offer.Invite(), nil, Computer(1))
	check(t, err)
	table := open(t, host, id)
	open(t, guest, id)
	v := await(t, table, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.White] })
	if white, black := v.Players[engine.White].Label(), v.Players[engine.Black].Label(); strings.Contains(white, lockstep.ComputerMark) || !strings.Contains(black, lockstep.ComputerMark) {
		t.Errorf("%s against %s", white, black)
	}
	_, err = table.Hint(t.Context(), v, 0)
	wantError(t, err, "local match")
}

func TestAComputerThatTakesOverAPersonsSeatSaysSo(t *testing.T) {
	host, guest := online(t), online(t)
	_, id := seat(t, host, guest, casual)
	table := open(t, host, id)
	taken, err := guest.Open(id, TableConfig{Player: new(Computer(1))})
	check(t, err)
	defer taken.Close()
	await(t, table, func(v lockstep.View) bool {
		return slices.Contains(v.Chat, lockstep.Said{Side: engine.Black, Text: takeoverWords})
	})
}
