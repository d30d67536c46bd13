package home_test

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/table"
)

// playedHome is closed, and holds a match.
func playedHome(t *testing.T) (h *home.Home, match lockstep.MatchID, identity []byte) {
	t.Helper()
	h = rig.OpenHome(t, t.TempDir())
	tbl := rig.OpenLocal(t, h, table.Player{})
	rig.Act(t, tbl, engine.White, "e2e4")
	tbl.Close()
	identity, err := os.ReadFile(filepath.Join(h.Dir, "identity.json"))
	rig.Check(t, errors.Join(err, h.Close()))
	return h, tbl.View().ID, identity
}

func wantLost(t *testing.T, dir string, damaged bool) {
	t.Helper()
	_, err := home.Open(dir)
	if lost, is := errors.AsType[*home.LostIdentityError](err); !is || lost.Dir != dir || (lost.Damage != nil) != damaged {
		t.Fatalf("opening gives %v", err)
	}
}

func TestAnIdentityIsMissingOnlyFromAHomeThatHasUsedOne(t *testing.T) {
	played, match, identity := playedHome(t)
	rig.Check(t, os.Remove(filepath.Join(played.Dir, "identity.json")))
	wantLost(t, played.Dir, false)
	wantLost(t, played.Dir, false) // the first try has made none

	organiser := rig.Online(t)
	_, err := organiser.Tournaments.Organise(tourney.Charter{
		Conditions: rig.Casual, Format: tourney.Swiss, Wait: 60_000,
	}, tourney.Controls{})
	organiser.Close()
	rig.Check(t, errors.Join(err, organiser.Home.Close(), os.Remove(filepath.Join(organiser.Home.Dir, "identity.json"))))
	wantLost(t, organiser.Home.Dir, false)

	record, _, err := played.Library.Record(match)
	rig.Check(t, err)
	collector := home.OpenLibrary(t.TempDir())
	_, err = collector.Adopt(record, false)
	rig.Check(t, err)
	rig.OpenHome(t, collector.Dir)

	backup, err := home.ReadBackup("backup", bytes.NewReader(identity))
	rig.Check(t, err)
	if keptIn, err := home.RestoreIn(played.Dir, backup, false); err != nil ||
		keptIn != "" || rig.OpenHome(t, played.Dir).Key() != played.Key() {
		t.Errorf("restoring gives %q, %v", keptIn, err)
	}
}

func TestStartingAnewKeepsADamagedIdentity(t *testing.T) {
	h, _, good := playedHome(t)
	for _, damaged := range [][]byte{
		{}, good[:20], make([]byte, len(good)), []byte("{}"),
		bytes.Replace(good, []byte(`"secret": "`), []byte(`"secret": "0`), 1),
	} {
		rig.Check(t, os.WriteFile(filepath.Join(h.Dir, "identity.json"), damaged, 0o600))
		wantLost(t, h.Dir, true)
		fresh, keptIn, err := home.NewIdentityIn(h.Dir, false)
		rig.Check(t, err)
		kept, err := os.ReadFile(keptIn)
		rig.Check(t, err)
		again := rig.OpenHome(t, h.Dir)
		if !bytes.Equal(kept, damaged) || again.Key() != fresh.Key || fresh.Key == h.Key() {
			t.Errorf("%q is kept as %q, and the home is %v", damaged, kept, again.Key())
		}
		rig.Check(t, again.Close())
	}
}

func TestAnIdentityThatIsWholeOrOfALaterVersionIsNotLost(t *testing.T) {
	h, _, good := playedHome(t)
	later := bytes.Replace(good, []byte(`"version": 1`), []byte(`"version": 2`), 1)
	for _, data := range [][]byte{good, later, append([]byte("\ufeff"), later...)} {
		rig.Check(t, os.WriteFile(filepath.Join(h.Dir, "identity.json"), data, 0o600))
		opened, err := home.Open(h.Dir)
		if err == nil {
			rig.Check(t, opened.Close())
		}
		if errors.As(err, new(*home.LostIdentityError)) {
			t.Error(err)
		}
		if _, _, err := home.NewIdentityIn(h.Dir, false); !errors.Is(err, home.ErrHasPlayed) {
			t.Errorf("starting anew gives %v", err)
		}
	}
}

func TestABackupMovesAnIdentityHoweverItWasSavedAndTheOldOneIsKept(t *testing.T) {
	old, device := rig.OpenHome(t, t.TempDir()), rig.OpenHome(t, t.TempDir())
	rig.Check(t, old.Settings.Change(func(s *home.Settings) { s.Name = "Zoë" }))
	data, err := old.Backup()
	rig.Check(t, err)
	text := string(data)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	var backup home.Backup
	for _, saved := range []string{
		"\ufeff" + text, utf16, strings.ReplaceAll(text, "\n", "\r\n"), "Here it is:\n" + text + "\nSent from my phone",
		strings.NewReplacer(` "`, "\u00a0“", `"`, "”").Replace(text), text,
	} {
		if backup, err = home.ReadBackup("backup", strings.NewReader(saved)); err != nil ||
			backup.Known != (person.Known{Key: old.Key(), Name: "Zoë"}) {
			t.Fatalf("%q gives %+v, %v", saved, backup.Known, err)
		}
	}
	for bad, want := range map[string]string{
		"": "is not the backup", text[:60]: "backup:3", `{"version": 1}`: "holds no identity",
		strings.Replace(text, `"secret": "`, `"secret": "0`, 1): "damaged",
	} {
		_, err := home.ReadBackup("backup", strings.NewReader(bad))
		rig.WantError(t, err, want)
	}
	rig.StoreResigned(t, device, [2]*home.Home{device, old}, rig.Casual, time.Now())
	if _, err := device.Restore(backup, false); !errors.Is(err, home.ErrHasPlayed) {
		t.Fatalf("%v", err)
	}
	keptIn, err := device.Restore(backup, true)
	kept, readErr := os.ReadFile(keptIn)
	rig.Check(t, errors.Join(err, readErr, device.Close()))
	moved := rig.OpenHome(t, device.Dir)
	if before, err := home.ReadBackup("kept", bytes.NewReader(kept)); err != nil || before.Key != device.Key() ||
		moved.Key() != old.Key() || moved.Settings.Get().PlayerName() != "Zoë" {
		t.Errorf("%v; the home is %s", err, moved.Settings.Get().PlayerName())
	}
}

func FuzzBackup(f *testing.F) {
	data, _ := (&home.Home{
		Identity: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), Settings: &home.SettingsFile{},
	}).Backup()
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := home.ReadBackup("backup", bytes.NewReader(data))
		if identity, whole := b.Identity(); err == nil && (!whole || lockstep.KeyOf(identity) != b.Key) {
			t.Errorf("%+v is taken", b)
		}
	})
}
