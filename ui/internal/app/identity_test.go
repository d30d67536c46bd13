package app

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// playedHome is closed, and holds a match.
func playedHome(t *testing.T) (h *Home, match lockstep.MatchID, identity []byte) {
	t.Helper()
	h = openHome(t, t.TempDir())
	table := openLocal(t, h, Player{})
	act(t, table, engine.White, "e2e4")
	table.Close()
	identity, err := os.ReadFile(identityPath(h.Dir))
	check(t, errors.Join(err, h.Close()))
	return h, table.View().ID, identity
}

func wantLost(t *testing.T, dir string, damaged bool) {
	t.Helper()
	_, err := OpenHome(dir)
	if lost, is := errors.AsType[*LostIdentityError](err); !is || lost.Dir != dir || (lost.Damage != nil) != damaged {
		t.Fatalf("opening gives %v", err)
	}
}

func TestAnIdentityIsMissingOnlyFromAHomeThatHasUsedOne(t *testing.T) {
	played, match, identity := playedHome(t)
	check(t, os.Remove(identityPath(played.Dir)))
	wantLost(t, played.Dir, false)
	wantLost(t, played.Dir, false) // the first try has made none

	organiser := OpenLibrary(t.TempDir())
	first := tourney.Found(newIdentity(), tourney.Charter{Conditions: casual, Format: tourney.Swiss, Wait: 60_000})
	founded, err := extend(nil, first)
	check(t, err)
	check(t, organiser.tournamentDir(founded.ID).write(0, first))
	wantLost(t, organiser.dir, false)

	record, _, err := played.Record(match)
	check(t, err)
	collector := OpenLibrary(t.TempDir())
	_, err = collector.adopt(record, false)
	check(t, err)
	openHome(t, collector.dir)

	backup, err := ReadBackup("backup", bytes.NewReader(identity))
	check(t, err)
	if keptIn, err := RestoreIn(played.Dir, backup, false); err != nil || keptIn != "" || openHome(t, played.Dir).Key() != played.Key() {
		t.Errorf("restoring gives %q, %v", keptIn, err)
	}
}

func TestStartingAnewKeepsADamagedIdentity(t *testing.T) {
	h, _, good := playedHome(t)
	for _, damaged := range [][]byte{{}, good[:20], make([]byte, len(good)), []byte("{}"), bytes.Replace(good, []byte(`"secret": "`), []byte(`"secret": "0`), 1)} {
		check(t, os.WriteFile(identityPath(h.Dir), damaged, 0o600))
		wantLost(t, h.Dir, true)
		fresh, keptIn, err := NewIdentityIn(h.Dir, false)
		check(t, err)
		kept, err := os.ReadFile(keptIn)
		check(t, err)
		again := openHome(t, h.Dir)
		if !bytes.Equal(kept, damaged) || again.Key() != fresh.Key || fresh.Key == h.Key() {
			t.Errorf("%q is kept as %q, and the home is %v", damaged, kept, again.Key())
		}
		check(t, again.Close())
	}
}

func TestAnIdentityThatIsWholeOrOfALaterVersionIsNotLost(t *testing.T) {
	h, _, good := playedHome(t)
	later := bytes.Replace(good, []byte(`"version": 1`), []byte(`"version": 2`), 1)
	for _, data := range [][]byte{good, later, append([]byte("\ufeff"), later...)} {
		check(t, os.WriteFile(identityPath(h.Dir), data, 0o600))
		opened, err := OpenHome(h.Dir)
		if err == nil {
			check(t, opened.Close())
		}
		if errors.As(err, new(*LostIdentityError)) {
			t.Error(err)
		}
		if _, _, err := NewIdentityIn(h.Dir, false); !errors.Is(err, ErrHasPlayed) {
			t.Errorf("starting anew gives %v", err)
		}
	}
}
