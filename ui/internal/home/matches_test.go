package home_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

func TestAnImportedClaimIsAnsweredByWhoeverHoldsTheHome(t *testing.T) {
	t.Parallel()
	for _, held := range []bool{false, true} {
		white, black, id := rig.Adjourned(t, rig.RatedRapid)
		rig.ClaimAlone(t, white, id)
		record, _, err := white.Library.Record(id)
		rig.Check(t, err)
		if !held {
			rig.Check(t, black.Close())
		}
		if added, err := home.OpenLibrary(black.Dir).Adopt(record, false); !added || err != nil {
			t.Fatalf("added: %v (%v)", added, err)
		}
		if held {
			rig.Check(t, errors.Join(black.Close(), rig.OpenHome(t, black.Dir).Close()))
		}
		waiting, _ := os.ReadDir(filepath.Join(black.Dir, "inbox"))
		if s, err := black.Library.Summary(id); err != nil || s.Result.Standing != lockstep.Disputed || len(waiting) > 0 {
			t.Errorf("%+v (%v), with %d in the inbox", s.Result, err, len(waiting))
		}
	}
}

func TestARecordThatArrivesForAMendableMatchIsNotLost(t *testing.T) {
	t.Parallel()
	white, black, id := rig.Adjourned(t, rig.RatedRapid)
	rig.ClaimAlone(t, white, id)
	record, _, err := white.Library.Record(id)
	rig.Check(t, err)
	data, err := os.ReadFile(black.Library.Archive.Path(id))
	rig.Check(t, err)
	data[100] ^= 4
	rig.Check(t, errors.Join(os.WriteFile(black.Library.Archive.Path(id), data, 0o600), black.Matches.TakeIn(record)))
	if s, err := black.Library.Summary(id); err != nil || s.Result.Standing != lockstep.Disputed {
		t.Errorf("%+v (%v)", s.Result, err)
	}
}

func TestACopyOfAHomeStopsSigningOnceTheOtherCopyHasMoved(t *testing.T) {
	host, guest := rig.Online(t), rig.Online(t)
	_, id := rig.Seat(t, host, guest, rig.RatedRapid)
	dir := filepath.Join(t.TempDir(), "copy")
	rig.Check(t, os.CopyFS(dir, os.DirFS(guest.Home.Dir)))
	original := rig.Open(t, guest, id)
	rig.Act(t, rig.Open(t, host, id), engine.White, "e2e4")
	rig.Await(t, original, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] })
	rig.Act(t, rig.Open(t, rig.Connect(t, rig.OpenHome(t, dir)), id), engine.Black, "e7e5")
	rig.Await(t, original, func(v lockstep.View) bool { return v.Elsewhere })
	rig.WantError(t, original.Do(engine.Black, lockstep.Act{Action: "c7c5"}), "another device")
}

func TestAHomeRunsSeveralMatchesAtOnce(t *testing.T) {
	t.Parallel()
	host, guests := rig.Online(t), []*services.Online{rig.Online(t), rig.Online(t)}
	own := []*table.Table{rig.OpenLocal(t, host.Home, table.Player{})}
	var theirs []*table.Table
	for _, guest := range guests {
		_, id := rig.Seat(t, host, guest, rig.Casual)
		own, theirs = append(own, rig.Open(t, host, id)), append(theirs, rig.Open(t, guest, id))
	}
	moves := []engine.Action{"c2c4", "d2d4", "e2e4"}
	for i, move := range moves {
		rig.Act(t, own[i], engine.White, move)
	}
	for i, opened := range theirs {
		rig.Await(t, opened, func(v lockstep.View) bool { return v.Lanes[0].Ply.Action == moves[i+1] })
	}
	own[1].Close()
	rig.Act(t, theirs[1], engine.Black, "e7e5")
	rig.Act(t, own[2], engine.White, "g1f3")
	rig.Act(t, own[0], engine.Black, "c7c5")
}
