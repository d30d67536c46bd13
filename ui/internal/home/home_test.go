package home_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/text/encoding/unicode"

	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/home"
	"rookery/ui/internal/rig"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestTheIdentityLastsAndOnlyItsOwnerCanReadIt(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "identity.json")
	first := rig.OpenHome(t, dir)
	for range 2 {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
			t.Fatalf("%v, %v", info.Mode(), err)
		}
		rig.Check(t, errors.Join(first.Close(), os.Chmod(path, 0o644)))
		again := rig.OpenHome(t, dir)
		if again.Key() != first.Key() {
			t.Fatal("the key changed")
		}
		first = again
	}
}

func TestADamagedIdentityIsReportedAndNeverReplaced(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "identity.json")
	h := rig.OpenHome(t, dir)
	good, err := os.ReadFile(path)
	rig.Check(t, errors.Join(err, h.Close()))
	for want, data := range map[string][]byte{
		"unexpected end":   good[:20],
		"damaged":          bytes.Replace(good, []byte(h.Key().String()), []byte(lockstep.Key{}.String()), 1),
		"format version 2": bytes.Replace(good, []byte(`"version": 1`), []byte(`"version": 2`), 1),
	} {
		rig.Check(t, os.WriteFile(path, data, 0o600))
		_, err := home.Open(dir)
		rig.WantError(t, err, want)
		if after, _ := os.ReadFile(path); !bytes.Equal(after, data) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func TestAHomeHasOneProgramAndASecondWindowGetsAProfile(t *testing.T) {
	dir := t.TempDir()
	first := rig.OpenHome(t, dir)
	if _, err := home.Open(dir); !errors.Is(err, disk.ErrInUse) {
		t.Fatal(err)
	}
	second, err := home.OpenProfile(dir)
	rig.Check(t, err)
	defer second.Close()
	if second.Profile() != 2 || second.Key() == first.Key() {
		t.Errorf("profile %d", second.Profile())
	}
}

func TestSettingsAreReadAsEditorsSaveThemAndABrokenFileIsKept(t *testing.T) {
	const clean = "{\r\n\"version\": 1,\r\n\"name\": \"Zoë\",\r\n\"theme\": \"Dark\"\r\n}"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	rig.Check(t, err)
	for text, problem := range map[string]string{
		clean: "", "\ufeff" + clean: "", utf16: "",
		strings.Replace(clean, `"Zoë"`, `Zoë`, 1): "settings.json:3:",
		strings.Replace(clean, `"Zoë"`, `7`, 1):   `"name" cannot be this number`,
		strings.Replace(clean, "ë", "\xeb", 1):    "not saved as UTF-8",
		strings.Replace(clean, `": 1`, `": 2`, 1): "format version 2",
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "settings.json")
		rig.Check(t, os.WriteFile(path, []byte(text), 0o600))
		h := rig.OpenHome(t, dir)
		err := h.Settings.Change(func(s *home.Settings) { s.AutoQueen = true })
		if problem != "" {
			rig.WantError(t, err, problem)
			if after, _ := os.ReadFile(path); string(after) != text || h.Settings.Get().Mode != p2p.Manual {
				t.Errorf("%s: the file was overwritten, or discovery is on", problem)
			}
		} else if s, err := home.ReadSettings(dir); err != nil || s.Name != "Zoë" ||
			s.Theme != home.DarkTheme || !s.Sound || !s.AutoQueen {
			t.Errorf("%q: %+v, %v", text, s, err)
		}
	}
}

func TestAHomeKnowsWhenItWasOnlineBeforeThisLaunch(t *testing.T) {
	t.Parallel()
	n := rig.Online(t)
	n.Close()
	dir, longAgo := n.Home.Dir, time.Unix(1e9, 0)
	rig.Check(t, errors.Join(n.Home.Close(), os.Chtimes(filepath.Join(dir, "network.json"), longAgo, longAgo)))
	for _, wasAway := range []bool{true, false} {
		h := rig.OpenHome(t, dir)
		rig.Connect(t, h).Close()
		if got := h.Matches.Config(archive.Details{}).LastOnline; got.Equal(longAgo) != wasAway || got.Before(longAgo) {
			t.Errorf("away: %v; last online at %v", wasAway, got)
		}
		rig.Check(t, h.Close())
	}
}

func TestChangesThatDoNotWaitForTheDiskTakeEffectAtOnceAndAreStoredByTheClose(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	for _, name := range []string{"Z", "Zo", "Zoë"} {
		h.Settings.ChangeNow(func(s *home.Settings) { s.Name = name }, func(err error) { t.Error(err) })
		if got := h.Settings.Get().Name; got != name {
			t.Errorf("the name is %q, not %q", got, name)
		}
	}
	rig.Check(t, h.Close())
	if stored, err := home.ReadSettings(h.Dir); err != nil || stored.Name != "Zoë" {
		t.Errorf("%q is stored (%v)", stored.Name, err)
	}
}
