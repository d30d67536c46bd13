package courier_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// resignedApart leaves a match that the host has resigned without the guest knowing.
func resignedApart(t *testing.T) (host, guest *services.Online, id lockstep.MatchID) {
	t.Helper()
	host, guest = rig.Online(t), rig.Online(t)
	_, id = rig.Seat(t, host, guest, rig.Casual)
	white, black := rig.Open(t, host, id), rig.Open(t, guest, id)
	rig.Act(t, white, engine.White, "e2e4")
	rig.Await(t, black, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] })
	guest.Close()
	rig.Check(t, white.Do(engine.White, lockstep.Resign{}))
	white.Close()
	return host, rig.Connect(t, guest.Home), id
}

func TestAnOpponentWhoMissedTheEndFetchesItFromAClosedMatch(t *testing.T) {
	t.Parallel()
	host, guest, id := resignedApart(t)
	v := rig.Await(t, rig.Open(t, guest, id), func(v lockstep.View) bool { return v.Result.Over() })
	if v.Result.Outcome != engine.Win(engine.Black, lockstep.Resignation) {
		t.Errorf("%+v", v.Result)
	}
	rig.Eventually(t, "the host's match is settled", func() bool {
		unsettled, err := host.Home.Library.Unsettled()
		return err == nil && len(unsettled) == 0
	})
}

func TestTheEndOfAMatchReachesTheOpponentWhenTheyNextMeetInTheLobby(t *testing.T) {
	t.Parallel()
	host, guest, id := resignedApart(t)
	guest.Close()
	guest = rig.Connect(t, guest.Home, host.Node.Addrs()...)
	rig.Eventually(t, "the guest holds the resignation", func() bool {
		s, err := guest.Home.Library.Find(id.Short())
		return err == nil && s.Result.Standing == lockstep.Proved
	})
}

func TestAMoveThatWasLeftWaitingIsHandedOverWhenThePlayersNextMeet(t *testing.T) {
	t.Parallel()
	white, black, id := rig.Adjourned(t, rig.Casual)
	alone := rig.Connect(t, black)
	rig.Act(t, rig.Open(t, alone, id), engine.Black, "b8c6")
	alone.Close()
	rig.Connect(t, black, rig.Connect(t, white).Node.Addrs()...)
	rig.Eventually(t, "the move arrives with both matches closed", func() bool {
		own, _ := black.Library.Summary(id)
		theirs, _ := white.Library.Summary(id)
		return theirs.Plies == 4 && !own.Details.Unsent
	})
}

func TestADamagedMatchIsSetAsideAndPlayedOn(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func([]byte) []byte{
		"a bit of the terms": func(data []byte) []byte { data[100] ^= 4; return data },
		"a stretch of it":    func(data []byte) []byte { copy(data[len(data)*3/4:], "garbage"); return data },
		"all of it":          func([]byte) []byte { return nil },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			white, black, id := rig.Adjourned(t, rig.RatedRapid)
			path := black.Library.Archive.Path(id)
			data, err := os.ReadFile(path)
			data = spoil(data)
			rig.Check(t, errors.Join(err, os.WriteFile(path, data, 0o600)))
			host, guest := rig.Connect(t, white), rig.Connect(t, black)
			tbl := rig.Open(t, host, id)
			_, err = guest.Courier.Recover(t.Context(), id)
			rig.Check(t, err)
			rig.Act(t, rig.Open(t, guest, id), engine.Black, "b8c6")
			rig.Await(t, tbl, func(v lockstep.View) bool { return v.Lanes[0].Ply.Action == "b8c6" })
			aside, _ := filepath.Glob(path + ".aside-*")
			if len(aside) != 1 {
				t.Fatalf("set aside: %v", aside)
			}
			if kept, _ := os.ReadFile(aside[0]); !bytes.Equal(kept, data) {
				t.Error("the damaged file is not kept as it was")
			}
			if list, _ := black.Library.Opponents(); len(list) != 1 || list[0].Key != white.Key() {
				t.Errorf("the opponents are %+v", list)
			}
		})
	}
}

func TestOnlyItsOwnPlayerIsGivenAMatchBack(t *testing.T) {
	t.Parallel()
	white, _, id := rig.Adjourned(t, rig.Casual)
	stranger := rig.Online(t, rig.Connect(t, white).Node.Addrs()...)
	rig.WantError(t, stranger.Courier.AskFor(t.Context(), id, white.Key(), nil), "no such match of yours")
}
