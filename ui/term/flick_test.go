package term

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
)

func TestAProgramKilledAfterCommittingItsArmyRevealsItOnResuming(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	host := runOnline(t, home, "host", "flick", "--color", "white", "--time", "3+2")
	invite := host.await("invite").Invite
	guest := runOnline(t, t.TempDir(), "join", invite)
	host.typeLines("setup:fortress")
	// The army and the commitment are stored in one write.
	awaitStored(t, filepath.Join(home, "matches", host.await("start").Match+".match"), "setup:Pc1")
	host.kill()
	guest.typeLines("setup:phalanx")
	host = run(t, home, "resume")
	if got := guest.await("action"); got.N != 3 ||
		got.Action != "setup:Pc1,Bd1,Ke1,Bf1,Pg1,Pb2,Nc2,Rd2,Qe2,Rf2,Ng2,Ph2,Pc3,Pd3,Pe3,Pf3" {
		t.Errorf("%+v", got)
	}
	host.typeLines("resign")
	wantBlackToWin(t, host, guest, "resignation")
}

func TestAFormationStandsWhenItsMinuteIsUpAndALateWordIsNotTheOtherPlayers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		var out strings.Builder
		c := &console{in: in, out: &out, errOut: &out, home: t.TempDir()}
		h, err := c.openHome()
		if err != nil {
			t.Fatal(err)
		}
		defer h.Close()
		conditions, _ := home.Choice{Game: "flick", LocalTime: "1+0", Colour: "white"}.Conditions()
		id, _ := h.NewLocal(t.Context(), conditions, table.Player{}, table.Player{})
		table, err := h.Matches.OpenLocal(id, table.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer table.Close()
		go func() {
			for _, typed := range []struct {
				after time.Duration
				line  string
			}{
				{time.Hour, "ready"}, {59 * time.Second, "shuffle"},
				{2 * time.Second, "done"}, {time.Hour, "ready\nphalanx\nresign"},
			} {
				time.Sleep(typed.after)
				_, _ = fmt.Fprintln(keyboard, typed.line)
			}
			_ = keyboard.Close()
		}()
		person := c.newSeat(table)
		person.prompting = true
		err = person.run(t.Context())
		for _, want := range []string{"in 1s.\nTime is up", "type ready first", "White: Fortress\nBlack: Phalanx\n"} {
			if err != nil || !strings.Contains(out.String(), want) {
				t.Errorf("%v, and no %q in\n%s", err, want, &out)
			}
		}
	})
}

func awaitStored(t *testing.T, path, text string) {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(text)) {
			return
		}
	}
	t.Fatalf("%s never held %q", path, text)
}
