package term

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMatchThatAnEarlierReleaseLeftUnfinishedGoesOn(t *testing.T) {
	t.Parallel()
	homes := t.TempDir()
	if err := os.CopyFS(homes, os.DirFS("testdata/unfinished/0.1.0")); err != nil {
		t.Fatal(err)
	}
	lobby := runOnline(t, filepath.Join(homes, "white"), "lobby")
	address := lobby.await("listening").Addrs[0]
	lobby.kill()
	white := runOnline(t, filepath.Join(homes, "white"), "resume")
	black := runOnline(t, filepath.Join(homes, "black"), "resume", "--peer", address)
	black.typeLines("Qh4")
	wantBlackToWin(t, white, black, "checkmate")
}

// adjourn leaves White to move after f3 and e5, with Black's program killed.
func adjourn(t *testing.T) (white *program, homes [2]string, match string) {
	t.Helper()
	homes = [2]string{t.TempDir(), t.TempDir()}
	white = runOnline(t, homes[0], "host", "standard", "--color", "white", "--time", "10+0")
	black := runOnline(t, homes[1], "join", white.await("invite").Invite)
	white.typeLines("f3")
	black.typeLines("e5")
	match = white.await("start").Match
	white.awaitThat(func(e event) bool { return e.Action == "e7e5" })
	black.kill()
	return white, homes, match
}

func TestResumeMendsAFlippedBitAndFetchesAnEmptiedMatch(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func([]byte) []byte{
		"it has been mended":  func(data []byte) []byte { data[len(data)/2] ^= 1; return data },
		"asking the opponent": func([]byte) []byte { return nil },
	} {
		white, homes, match := adjourn(t)
		path := filepath.Join(homes[1], "matches", match+".match")
		if err := os.WriteFile(path, spoil(read(t, path)), 0o600); err != nil {
			t.Fatal(err)
		}
		// No network flags: the home remembers its network, even if the match does not.
		black := run(t, homes[1], "resume")
		white.typeLines("g4")
		black.typeLines("Qh4")
		wantBlackToWin(t, white, black, "checkmate")
		if !strings.Contains(black.errOut.String(), want) {
			t.Errorf("%q is not in: %s", want, black.errOut.String())
		}
	}
}

func TestAMoveForAnOpponentWhoIsAwayOutlivesAKill(t *testing.T) {
	t.Parallel()
	white, homes, _ := adjourn(t)
	white.kill()
	white = run(t, homes[0], "resume")
	white.typeLines("g4")
	if kept := white.await("kept"); kept.Action != "g2g4" {
		t.Fatalf("%+v", kept)
	}
	white.kill()
	black := run(t, homes[1], "resume")
	black.typeLines("Qh4")
	wantBlackToWin(t, run(t, homes[0], "resume"), black, "checkmate")
}
