package term

import (
	"strings"
	"testing"

	"rookery/engine"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/table"
)

func TestBesideARunningProgramGamesAreSearchedAndDeletedButNotTheOneOnItsBoard(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	tbl := rig.OpenLocal(t, h, table.Player{})
	rig.Act(t, tbl, engine.White, "e2e4")
	run := func(status int, want string, args ...string) string {
		t.Helper()
		var out strings.Builder
		if got := Main(append(args, "--home", h.Dir), strings.NewReader("1. e4 *"), &out, &out); got != status ||
			!strings.Contains(out.String(), want) {
			t.Fatalf("%v: status %d\n%s", args, got, &out)
		}
		return out.String()
	}
	run(exitOK, "1 added", "import", "-")
	match, imported, _ := strings.Cut(run(exitOK, "imported", "history", "--opening", "king's pawn"), "\n")
	run(exitOK, "Deleted", "delete", imported[:8])
	run(exitFault, "may be on a board", "delete", match[:8])
	tbl.Close()
	rig.Check(t, h.Close())
	run(exitOK, "Deleted", "delete", match[:8])
	run(exitOK, "No matches yet", "history")
	run(exitOK, "Restored", "undelete", match[:8])
	run(exitOK, match, "history")
}
