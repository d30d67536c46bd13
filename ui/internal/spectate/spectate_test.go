package spectate_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/online"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
	"rookery/ui/internal/spectate"
	"rookery/ui/internal/table"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func watchLive(t *testing.T, n *services.Online, id lockstep.MatchID) *spectate.Match {
	t.Helper()
	var live []online.LiveMatch
	rig.Eventually(t, "the match is listed", func() bool {
		live = slices.DeleteFunc(online.LiveMatches(n.Lobby.Peers()), func(m online.LiveMatch) bool { return m.ID != id })
		return len(live) == 1
	})
	tbl, err := n.Spectating.Watch(t.Context(), live[0])
	rig.Check(t, err)
	t.Cleanup(tbl.Close)
	return tbl
}

// advance has whoever can act play a random action that does not end the game.
func advance(t *testing.T, tables [2]*table.Table) {
	t.Helper()
	rig.Eventually(t, "somebody acts", func() bool {
		for side := range engine.Nobody {
			tbl := tables[side]
			if v := tbl.View(); len(v.Waiting(side)) > 0 {
				lane := v.Waiting(side)[0]
				action := think(tbl, v.Lanes[lane].Ply, side, 0)
				if step, err := v.Lanes[lane].Ply.Step.Next.Apply(side, action); err != nil || !step.Next.Outcome().Over() {
					rig.Check(t, tbl.Do(side, lockstep.Act{Lane: lane, Action: action}))
					return true
				}
			}
		}
		return false
	})
}

func TestEveryGameCanBeWatchedFromTheStartOrLate(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 4)
	for _, entry := range games.All() {
		choice := home.Choice{Game: entry.Name, Opponent: home.Nearby, Time: "10+0", Colour: "white"}
		conditions, err := choice.Conditions()
		rig.Check(t, err)
		_, id := rig.Seat(t, all[0], all[1], conditions)
		tables := [2]*table.Table{rig.Open(t, all[0], id), rig.Open(t, all[1], id)}
		spectators := []*spectate.Match{watchLive(t, all[2], id)}
		for range 5 {
			advance(t, tables)
		}
		spectators = append(spectators, watchLive(t, all[3], id))
		advance(t, tables)
		rig.Check(t, tables[0].Do(engine.White, lockstep.Resign{}))
		want := rig.Await(t, tables[1], func(v lockstep.View) bool { return v.Result.Over() })
		tables[0].AwaitDelivery()
		tables[1].Close()
		tables[0].Close()
		for _, s := range spectators {
			if got := rig.Await(t, s, func(v lockstep.View) bool { return v.Result.Over() }); got.Result != want.Result ||
				got.Lanes[0].Ply.Number == 0 {
				t.Errorf("%s: the spectator has %+v", entry.Name, got.Result)
			}
			if _, acts := any(s).(interface {
				Do(engine.Side, lockstep.Intent) error
			}); acts {
				t.Error("a spectator has a seat")
			}
		}
	}
	if history, _ := all[2].Home.Library.History(); len(history) > 0 {
		t.Error("a spectator stored a match")
	}
}

func TestAPrivateMatchIsNotListedAndNeitherPlayerShowsIt(t *testing.T) {
	t.Parallel()
	all, private := rig.Gathering(t, 3), rig.Casual
	private.Private = true
	_, id := rig.Seat(t, all[0], all[1], private)
	rig.Open(t, all[1], id)
	rig.Act(t, rig.Open(t, all[0], id), engine.White, "e2e4")
	rig.Eventually(t, "both are playing", func() bool {
		return all[2].Lobby.Peers()[0].Playing && all[2].Lobby.Peers()[1].Playing
	})
	for _, p := range all[2].Lobby.Peers() {
		if _, err := all[2].Spectating.WatchThrough(t.Context(), id,
			p.Key); !errors.Is(err, p2p.ErrPrivate) || p.Live != nil {
			t.Errorf("%v, %+v", err, p.Live)
		}
	}
}

func TestASpectatorGoesOverToTheOtherPlayerWhenOneStops(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 3)
	_, id := rig.Seat(t, all[1], all[2], rig.Casual)
	white, black := rig.Open(t, all[1], id), rig.Open(t, all[2], id)
	rig.Act(t, white, engine.White, "e2e4")
	spectator, err := all[0].Spectating.WatchThrough(t.Context(), id, all[1].Home.Key())
	rig.Check(t, err)
	defer spectator.Close()
	rig.Await(t, black, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] })
	all[1].Close()
	rig.Act(t, black, engine.Black, "e7e5")
	rig.Await(t, spectator, func(v lockstep.View) bool { return v.Lanes[0].Ply.Action == "e7e5" && v.Linked })
}

// watchedRaw is a match with a spectator of White's that reads only when the test does.
func watchedRaw(t *testing.T, game string) (white, black *table.Table, _ *p2p.Call) {
	t.Helper()
	t.Parallel()
	all := rig.Gathering(t, 3)
	_, id := rig.Seat(t, all[0], all[1], lockstep.Conditions{Game: game, Version: 1, Colour: lockstep.HostIsWhite})
	white, black = rig.Open(t, all[0], id), rig.Open(t, all[1], id)
	c, err := all[2].Node.Call(t.Context(), all[0].Home.Key(), nil, spectate.Protocol)
	rig.Check(t, err)
	t.Cleanup(c.Close)
	rig.Check(t, p2p.Send(c, spectate.Request{Match: id}))
	rig.Eventually(t, "the spectator is seated", func() bool { return all[0].Spectating.Spectators(id) == 1 })
	return white, black, c
}

func TestASpectatorWhoReadsNothingHoldsNobodyUp(t *testing.T) {
	white, black, _ := watchedRaw(t, "standard")
	// This is half as much again as a QUIC stream takes unread.
	for unread := 0; unread < 768<<10; {
		rig.Act(t, white, engine.White, "e2e4")
		// A move that is made before the two are level is kept, and cannot be taken back yet.
		rig.Await(t, white, func(v lockstep.View) bool { return v.Lanes[0].Ply.Action == "e2e4" })
		rig.Check(t, white.Do(engine.White, lockstep.Propose{Kind: lockstep.TakebackOffer}))
		rig.Await(t, black, func(v lockstep.View) bool { return len(v.Lanes[0].Offers) > 0 })
		rig.Check(t, black.Do(engine.Black, lockstep.Propose{Kind: lockstep.TakebackOffer}))
		unread = 0
		for _, item := range white.Latest().Stored {
			unread += len(item)
		}
	}
	rig.Check(t, white.Do(engine.White, lockstep.Resign{}))
	rig.Await(t, white, func(v lockstep.View) bool { return v.Delivered })
	white.Close()
}

func TestASpectatorIsSentNeitherAHiddenSetupNorChat(t *testing.T) {
	white, black, c := watchedRaw(t, "flick")
	v := rig.Await(t, white, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.White] })
	setup := think(white, v.Lanes[0].Ply, engine.White, 1)
	rig.Act(t, white, engine.White, setup)
	const lines = 3
	for i := range lines {
		rig.Check(t, white.Do(engine.White, lockstep.Say{Text: fmt.Sprint("secret ", i)}))
	}
	rig.Await(t, black, func(v lockstep.View) bool { return len(v.Chat) == lines })
	white.Close()
	for sent := 0; ; {
		g, err := p2p.Receive[spectate.Batch](c, 3*spectate.BatchSize)
		for _, item := range g.Items {
			sent++
			if strings.Contains(string(item), string(setup)) || strings.Contains(string(item), "secret") {
				t.Fatalf("the spectator was sent %q", item)
			}
		}
		// Two terms, two secrets and White's commitment.
		if err != nil || g.Last {
			if sent != 5 {
				t.Errorf("%d items were sent (%v)", sent, err)
			}
			return
		}
	}
}

func think(at *table.Table, ply *lockstep.Ply, side engine.Side, level engine.Level) engine.Action {
	return at.Game.Choose(ply.Step.Next, engine.Brief{Side: side, Level: level, Seed: rand.Uint64()})
}
