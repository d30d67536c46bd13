package window

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/home"
	"rookery/ui/internal/resume"
	"rookery/ui/window/internal/thread"
)

// launch starts a window as the program does. Until a home is open, the user's shell is only that window.
func (d *desk) launch(dir string) *user {
	window := newWindow()
	u := &user{desk: d, shell: &shell{window: window, thread: thread.New(d.post), stage: &stage{}}}
	l := launcher{window: window, thread: u.thread, openHome: func() (*home.Home, error) { return home.OpenProfile(dir) }}
	l.newShell = func(h *home.Home) *shell {
		u.shell = d.open(window, h).shell
		u.shell.start(loopback())
		return u.shell
	}
	l.launch(l.openHome())
	window.Resize(fyne.NewSize(1100, 740))
	return u
}

// leftInAMatch gives somebody who has quit, and their identity's file.
func (d *desk) leftInAMatch() (_ *user, identityPath string) {
	u := d.sit(d.TempDir())
	u.starts("This device")
	u.moves("e2e4")
	u.wantScore("e4")
	u.quit()
	return u, filepath.Join(u.home.Dir, "identity.json")
}

func TestAMissingIdentityIsRestoredAndItsMatchGoesOnWithoutARestart(t *testing.T) {
	d := newDesk(t)
	before, path := d.leftInAMatch()
	backup, err := before.home.Backup()
	if err != nil || os.Remove(path) != nil {
		t.Fatal("no backup, or no identity to remove:", err)
	}
	u := d.launch(before.home.Dir)
	u.sees("Your identity is missing")
	fyne.CurrentApp().Clipboard().SetContent("hello")
	u.press("Paste")
	u.sees("is not the backup of an identity")
	u.wantUsableEverywhere("the rescue")
	fyne.CurrentApp().Clipboard().SetContent(string(backup))
	u.press("Paste")
	u.wantScore("e4")
	if u.home.Key() != before.home.Key() {
		t.Error("the identity is another")
	}
}

func TestStartingAnewKeepsTheDamagedIdentityAndOpensTheWindow(t *testing.T) {
	d := newDesk(t)
	before, path := d.leftInAMatch()
	if err := os.WriteFile(path, []byte("scribble"), 0o600); err != nil {
		t.Fatal(err)
	}
	u := d.launch(before.home.Dir)
	u.sees("Your identity is damaged")
	u.press("Start anew", "Back", "Start anew", "Make a new identity")
	u.sees("[Play now]")
	if work, err := resume.Find(u.home.Library); err != nil || len(work.Of(u.home.Key()).Matches) != 0 {
		t.Errorf("the earlier identity's match would reopen: %v, %v", work, err)
	}
	kept, _ := filepath.Glob(filepath.Join(before.home.Dir, "identity-*.json"))
	if len(kept) != 1 || u.home.Key() == before.home.Key() {
		t.Fatalf("kept %v, and plays as %v", kept, u.home.Key())
	}
	if data, err := os.ReadFile(kept[0]); string(data) != "scribble" {
		t.Errorf("kept %q (%v)", data, err)
	}
}

func TestAnIdentityOfALaterVersionIsOfferedNoRescue(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "identity.json"), []byte(`{"version": 2}`), 0o600); err != nil {
		t.Fatal(err)
	}
	u := newDesk(t).launch(dir)
	u.sees("needs a later Rookery")
	if strings.Contains(u.words(), "Start anew") {
		t.Error(u.words())
	}
}
