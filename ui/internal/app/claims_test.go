package app

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/matchtest"
)

var ratedRapid = lockstep.Conditions{Game: "standard", Version: 1, Colour: lockstep.HostIsWhite, Rated: true, Time: lockstep.TimeControl{Base: 600_000}}

// adjourned leaves both homes offline, with Black to move after three plies.
func adjourned(t *testing.T, conditions lockstep.Conditions) (white, black *Home, id lockstep.MatchID) {
	t.Helper()
	host, guest := online(t), online(t)
	_, id = seat(t, host, guest, conditions)
	tables := [2]*Table{open(t, host, id), open(t, guest, id)}
	for ply, action := range []engine.Action{"e2e4", "e7e5", "g1f3"} {
		act(t, tables[ply%2], engine.Side(ply%2), action)
	}
	await(t, tables[engine.Black], func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] })
	host.Close()
	guest.Close()
	return host.home, guest.home, id
}

func appendTo(t *testing.T, h *Home, id lockstep.MatchID, more func(stored []lockstep.Item) []lockstep.Item) {
	t.Helper()
	log, stored, err := h.archive.Open(id)
	check(t, err)
	check(t, errors.Join(log.Append(more(stored.Items)), log.Close()))
}

func claimAlone(t *testing.T, h *Home, id lockstep.MatchID) {
	t.Helper()
	appendTo(t, h, id, func(stored []lockstep.Item) []lockstep.Item {
		return matchtest.Alone(t, games.Lookup, h.identity, stored, lockstep.ClaimWin{})
	})
}

// awayForAnHour leaves in a home's file what a program that was closed all that time would.
func awayForAnHour(t *testing.T, h *Home, id lockstep.MatchID) {
	t.Helper()
	appendTo(t, h, id, func(stored []lockstep.Item) []lockstep.Item {
		m, _, err := lockstep.Resume(h.matchConfig(archive.Details{}), stored, lockstep.Instant{Wall: time.Now().Add(time.Hour)})
		check(t, err)
		return m.Drain().Store
	})
}

func awaitResult(t *testing.T, id lockstep.MatchID, what string, holds func(lockstep.Result) bool, homes ...*Home) {
	t.Helper()
	for _, h := range homes {
		eventually(t, what, func() bool {
			s, err := h.summary(id)
			return err == nil && holds(s.Result)
		})
	}
}

func TestAClaimCountsForAThirdHomeUntilTheAccusedMeetsItThereAndAnswers(t *testing.T) {
	t.Parallel()
	for _, wasAway := range []bool{true, false} {
		white, black, id := adjourned(t, ratedRapid)
		claimAlone(t, white, id)
		if wasAway {
			awayForAnHour(t, black, id)
		}
		third := online(t)
		claimant := connect(t, white, third.Addrs()...)
		awaitResult(t, id, "the claim spreads", func(r lockstep.Result) bool { return r.Standing == lockstep.Claimed }, third.home)
		if table := ratingsOf(t, third.home.Dir); len(table) != 2 || !reflect.DeepEqual(table, ratingsOf(t, white.Dir)) {
			t.Fatalf("the third home has %+v", table)
		}
		claimant.Close()
		answered := func(r lockstep.Result) bool {
			return wasAway && r.Conceded || !wasAway && r.Standing == lockstep.Disputed
		}
		accused := connect(t, black, third.Addrs()...)
		awaitResult(t, id, "the answer spreads", answered, black, third.home)
		accused.Close()
		connect(t, white, third.Addrs()...)
		awaitResult(t, id, "the claimant hears it", answered, white)
		for _, h := range []*Home{white, black} {
			if table := ratingsOf(t, h.Dir); (len(table) == 2) != wasAway || !reflect.DeepEqual(table, ratingsOf(t, third.home.Dir)) {
				t.Errorf("away: %v; a player's home has %+v", wasAway, table)
			}
		}
	}
}

func TestAnImportedClaimIsAnsweredByWhoeverHoldsTheHome(t *testing.T) {
	t.Parallel()
	for _, held := range []bool{false, true} {
		white, black, id := adjourned(t, ratedRapid)
		claimAlone(t, white, id)
		record, _, err := white.Record(id)
		check(t, err)
		if !held {
			check(t, black.Close())
		}
		if added, err := OpenLibrary(black.Dir).adopt(record, false); !added || err != nil {
			t.Fatalf("added: %v (%v)", added, err)
		}
		if held {
			check(t, errors.Join(black.Close(), openHome(t, black.Dir).Close()))
		}
		waiting, _ := os.ReadDir(black.inbox())
		if s, err := black.summary(id); err != nil || s.Result.Standing != lockstep.Disputed || len(waiting) > 0 {
			t.Errorf("%+v (%v), with %d in the inbox", s.Result, err, len(waiting))
		}
	}
}

func TestAMoveThatWasLeftWaitingIsHandedOverWhenThePlayersNextMeet(t *testing.T) {
	t.Parallel()
	white, black, id := adjourned(t, casual)
	alone := connect(t, black)
	act(t, open(t, alone, id), engine.Black, "b8c6")
	alone.Close()
	connect(t, black, connect(t, white).Addrs()...)
	eventually(t, "the move arrives with both matches closed", func() bool {
		own, _ := black.summary(id)
		theirs, _ := white.summary(id)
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
			white, black, id := adjourned(t, ratedRapid)
			path := black.archive.Path(id)
			data, err := os.ReadFile(path)
			data = spoil(data)
			check(t, errors.Join(err, os.WriteFile(path, data, 0o600)))
			host, guest := connect(t, white), connect(t, black)
			table := open(t, host, id)
			_, err = guest.Recover(t.Context(), id)
			check(t, err)
			act(t, open(t, guest, id), engine.Black, "b8c6")
			await(t, table, func(v lockstep.View) bool { return v.Lanes[0].Ply.Action == "b8c6" })
			aside, _ := filepath.Glob(path + ".aside-*")
			if len(aside) != 1 {
				t.Fatalf("set aside: %v", aside)
			}
			if kept, _ := os.ReadFile(aside[0]); !bytes.Equal(kept, data) {
				t.Error("the damaged file is not kept as it was")
			}
			if list, _ := black.Opponents(); len(list) != 1 || list[0].Key != white.Key() {
				t.Errorf("the opponents are %+v", list)
			}
		})
	}
}

func TestOnlyItsOwnPlayerIsGivenAMatchBack(t *testing.T) {
	t.Parallel()
	white, _, id := adjourned(t, casual)
	stranger := online(t, connect(t, white).Addrs()...)
	wantError(t, stranger.askFor(t.Context(), id, white.Key(), nil), "no such match of yours")
}

func TestAProgramEndsWhileItsOpponentStaysOnTheResultAndAThirdIsInTheLobby(t *testing.T) {
	t.Parallel()
	all := gathering(t, 3)
	// The third never fetches the record, which is what leaving waits for.
	check(t, all[0].home.Change(func(s *Settings) { Mark(&s.Blocked, all[2].known(), true) }))
	_, id := seat(t, all[0], all[1], ratedRapid)
	leaver, stayer := open(t, all[0], id), open(t, all[1], id)
	act(t, leaver, engine.White, "e2e4")
	check(t, leaver.Do(engine.White, lockstep.Resign{}))
	await(t, stayer, func(v lockstep.View) bool { return v.Delivered })
	leaver.Close()
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		all[0].Close()
	}()
	select {
	case <-closed:
	case <-time.After(patience):
		t.Fatal("the network never closes")
	}
}

func TestARecordThatArrivesForAMendableMatchIsNotLost(t *testing.T) {
	t.Parallel()
	white, black, id := adjourned(t, ratedRapid)
	claimAlone(t, white, id)
	record, _, err := white.Record(id)
	check(t, err)
	data, err := os.ReadFile(black.archive.Path(id))
	check(t, err)
	data[100] ^= 4
	check(t, errors.Join(os.WriteFile(black.archive.Path(id), data, 0o600), black.takeIn(record)))
	if s, err := black.summary(id); err != nil || s.Result.Standing != lockstep.Disputed {
		t.Errorf("%+v (%v)", s.Result, err)
	}
}

func TestAHomeKnowsWhenItWasOnlineBeforeThisLaunch(t *testing.T) {
	t.Parallel()
	n := online(t)
	n.Close()
	dir, longAgo := n.home.Dir, time.Unix(1e9, 0)
	check(t, errors.Join(n.home.Close(), os.Chtimes(addressPath(dir), longAgo, longAgo)))
	for _, wasAway := range []bool{true, false} {
		h := openHome(t, dir)
		connect(t, h).Close()
		if got := h.matchConfig(archive.Details{}).LastOnline; got.Equal(longAgo) != wasAway || got.Before(longAgo) {
			t.Errorf("away: %v; last online at %v", wasAway, got)
		}
		check(t, h.Close())
	}
}
