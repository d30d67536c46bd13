package app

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

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const patience = 30 * time.Second

var casual = lockstep.Conditions{Game: "standard", Version: 1, Colour: lockstep.HostIsWhite}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("%v, want %q", err, want)
	}
}

func openHome(tb testing.TB, dir string) *Home {
	tb.Helper()
	h, err := OpenHome(dir)
	check(tb, err)
	tb.Cleanup(func() { _ = h.Close() })
	return h
}

func await(tb testing.TB, t *Table, holds func(lockstep.View) bool) lockstep.View {
	tb.Helper()
	for timeout := time.After(patience); ; {
		changed, v := t.Changed(), t.View()
		if v.Started() && holds(v) {
			return v
		}
		select {
		case <-changed:
		case <-timeout:
			tb.Fatalf("stuck at %+v", v)
		}
	}
}

func act(tb testing.TB, t *Table, side engine.Side, action engine.Action) {
	tb.Helper()
	await(tb, t, func(v lockstep.View) bool { return v.Lanes[0].CanAct[side] })
	check(tb, t.Do(side, lockstep.Act{Action: action}))
}

func TestTheIdentityLastsAndOnlyItsOwnerCanReadIt(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "identity.json")
	first := openHome(t, dir)
	for range 2 {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
			t.Fatalf("%v, %v", info.Mode(), err)
		}
		check(t, errors.Join(first.Close(), os.Chmod(path, 0o644)))
		again := openHome(t, dir)
		if again.Key() != first.Key() {
			t.Fatal("the key changed")
		}
		first = again
	}
}

func TestADamagedIdentityIsReportedAndNeverReplaced(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "identity.json")
	h := openHome(t, dir)
	good, err := os.ReadFile(path)
	check(t, errors.Join(err, h.Close()))
	for want, data := range map[string][]byte{
		"unexpected end":   good[:20],
		"damaged":          bytes.Replace(good, []byte(h.Key().String()), []byte(lockstep.Key{}.String()), 1),
		"format version 2": bytes.Replace(good, []byte(`"version": 1`), []byte(`"version": 2`), 1),
	} {
		check(t, os.WriteFile(path, data, 0o600))
		_, err := OpenHome(dir)
		wantError(t, err, want)
		if after, _ := os.ReadFile(path); !bytes.Equal(after, data) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func TestAHomeHasOneProgramAndASecondWindowGetsAProfile(t *testing.T) {
	dir := t.TempDir()
	first := openHome(t, dir)
	if _, err := OpenHome(dir); !errors.Is(err, ErrInUse) {
		t.Fatal(err)
	}
	second, err := OpenProfile(dir)
	check(t, err)
	defer second.Close()
	if second.Profile() != 2 || second.Key() == first.Key() {
		t.Errorf("profile %d", second.Profile())
	}
}

func TestSettingsAreReadAsEditorsSaveThemAndABrokenFileIsKept(t *testing.T) {
	const clean = "{\r\n\"version\": 1,\r\n\"name\": \"Zoë\",\r\n\"theme\": \"Dark\"\r\n}"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	check(t, err)
	for text, problem := range map[string]string{
		clean: "", "\ufeff" + clean: "", utf16: "",
		strings.Replace(clean, `"Zoë"`, `Zoë`, 1): "settings.json:3:",
		strings.Replace(clean, `"Zoë"`, `7`, 1):   `"name" cannot be this number`,
		strings.Replace(clean, "ë", "\xeb", 1):    "not saved as UTF-8",
		strings.Replace(clean, `": 1`, `": 2`, 1): "format version 2",
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "settings.json")
		check(t, os.WriteFile(path, []byte(text), 0o600))
		h := openHome(t, dir)
		err := h.Change(func(s *Settings) { s.AutoQueen = true })
		if problem != "" {
			wantError(t, err, problem)
			if after, _ := os.ReadFile(path); string(after) != text || h.Settings().Network != p2p.Manual {
				t.Errorf("%s: the file was overwritten, or discovery is on", problem)
			}
		} else if s, err := loadSettings(path); err != nil || s.Name != "Zoë" || s.Theme != DarkTheme || !s.Sound || !s.AutoQueen {
			t.Errorf("%q: %+v, %v", text, s, err)
		}
	}
}

func openLocal(t *testing.T, h *Home, guest Player) *Table {
	t.Helper()
	id, err := h.NewLocal(t.Context(), casual, Player{}, guest)
	check(t, err)
	table, err := h.OpenLocal(id, TableConfig{})
	check(t, err)
	t.Cleanup(table.Close)
	return table
}

func TestUndoTakesBackTheComputersReplyOrStopsItsThinking(t *testing.T) {
	for _, level := range []engine.Level{1, engine.MaxLevel} {
		table := openLocal(t, openHome(t, t.TempDir()), Computer(level))
		wantError(t, table.Undo(0), "no move to take back")
		act(t, table, engine.White, "e2e4")
		if level == 1 {
			await(t, table, func(v lockstep.View) bool { return v.Lanes[0].Ply.Number == 2 })
		}
		check(t, table.Undo(0))
		table.Close()
		if table.View().Lanes[0].Ply.Number != 0 {
			t.Errorf("level %d: at %+v", level, table.View().Lanes[0].Ply)
		}
	}
}

func TestADamagedMatchIsListedWithItsProblemAndHidesNoOther(t *testing.T) {
	h := openHome(t, t.TempDir())
	var ids []lockstep.MatchID
	for range 2 {
		table := openLocal(t, h, Player{})
		act(t, table, engine.White, "e2e4")
		table.Close()
		ids = append(ids, table.View().ID)
	}
	data, err := os.ReadFile(h.archive.Path(ids[0]))
	check(t, err)
	data[len(data)/2] ^= 1
	check(t, os.WriteFile(h.archive.Path(ids[0]), data, 0o600))
	history, err := h.History()
	check(t, err)
	if len(history) != 2 {
		t.Fatalf("%d matches", len(history))
	}
	for _, s := range history {
		if s.ID == ids[0] {
			wantError(t, s.Problem, ids[0].String()+".match: it is damaged")
		} else if s.Problem != nil || s.Plies != 1 {
			t.Errorf("%+v", s)
		}
	}
}

func TestClocksShowTenthsUnderTenSeconds(t *testing.T) {
	for left, want := range map[time.Duration]string{
		0: "0:00.0", 9999 * time.Millisecond: "0:09.9", 10 * time.Second: "0:10", 182 * time.Second: "3:02", 61 * time.Minute: "1:01:00",
	} {
		if got := ClockWords(left); got != want {
			t.Errorf("%v is %q", left, got)
		}
	}
}

func TestTheAppManifestHasThisVersion(t *testing.T) {
	manifest, err := os.ReadFile("../../../FyneApp.toml")
	check(t, err)
	if !bytes.Contains(manifest, []byte(`Version = "`+Version+`"`)) {
		t.Errorf("FyneApp.toml does not say %s", Version)
	}
}

func FuzzPlayer(f *testing.F) {
	f.Add("bot:3")
	f.Add(" Human")
	f.Fuzz(func(t *testing.T, text string) {
		var p, again Player
		if p.UnmarshalText([]byte(text)) == nil && (again.UnmarshalText([]byte(p.String())) != nil || again != p || p.Level > engine.MaxLevel) {
			t.Fatalf("%q reads as %v", text, p)
		}
	})
}
