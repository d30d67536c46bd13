package term

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func actions(p *program) []event {
	return slices.DeleteFunc(slices.Clone(p.seen), func(e event) bool { return e.Event != "action" })
}

func TestTwoProgramsFlickToTheEndWithEqualHashesInEitherSetup(t *testing.T) {
	t.Parallel()
	for _, setup := range []string{"hidden", "open"} {
		host := runOnline(t, t.TempDir(), "host", "flick", "--player", "bot:2", "--time", "3+2", "--option", "setup="+setup)
		guest := runOnline(t, t.TempDir(), "join", host.await("invite").Invite, "--player", "bot:1")
		first, second := host.finish(), guest.finish()
		same := slices.EqualFunc(actions(host), actions(guest), func(a, b event) bool { return a.Action == b.Action && a.Hash == b.Hash })
		if !same || len(actions(host)) < 5 || first.Standing != "proved" || first.Hash != second.Hash {
			t.Errorf("%s:\n%+v\n%+v", setup, host.seen, guest.seen)
		}
	}
}

func TestAProgramKilledAfterCommittingItsArmyRevealsItOnResuming(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	host := runOnline(t, home, "host", "flick", "--color", "white", "--time", "3+2")
	invite := host.await("invite").Invite
	guest := runOnline(t, t.TempDir(), "join", invite)
	host.typeLines("setup:fortress")
	// The army and the commitment are stored in one write.
	awaitStored(t, filepath.Join(home, "matches", host.await("start").Match+".match"), "setup:")
	host.kill()
	guest.typeLines("setup:phalanx")
	host = run(t, home, "resume")
	if got := guest.await("action"); got.N != 3 || got.Action != "setup:Pc1,Bd1,Ke1,Bf1,Pg1,Pb2,Nc2,Rd2,Qe2,Rf2,Ng2,Ph2,Pc3,Pd3,Pe3,Pf3" {
		t.Errorf("%+v", got)
	}
	host.typeLines("resign")
	wantBlackToWin(t, host, guest, "resignation")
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
