package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
)

func watchLive(t *testing.T, n *Network, id lockstep.MatchID) *Table {
	t.Helper()
	var live []LiveMatch
	eventually(t, "the match is listed", func() bool {
		live = slices.DeleteFunc(LiveMatches(n.Peers()), func(m LiveMatch) bool { return m.ID != id })
		return len(live) == 1
	})
	table, err := live[0].Watch(t.Context(), n)
	check(t, err)
	t.Cleanup(table.Close)
	return table
}

// advance has whoever can act play a random action that does not end the game.
func advance(t *testing.T, tables [2]*Table) {
	t.Helper()
	eventually(t, "somebody acts", func() bool {
		for side := range engine.Nobody {
			table := tables[side]
			if v := table.View(); len(Waiting(v, side)) > 0 {
				lane := Waiting(v, side)[0]
				action := table.think(t.Context(), v.Lanes[lane].Ply, side, 0)
				if step, err := v.Lanes[lane].Ply.Step.Next.Apply(side, action); err != nil || !step.Next.Outcome().Over() {
					check(t, table.Do(side, lockstep.Act{Lane: lane, Action: action}))
					return true
				}
			}
		}
		return false
	})
}

func TestEveryGameCanBeWatchedFromTheStartOrLate(t *testing.T) {
	t.Parallel()
	all := gathering(t, 4)
	for _, entry := range games.All() {
		choice := Choice{Game: entry.Name, Opponent: Nearby, Time: "10+0", Colour: "white"}
		conditions, err := choice.Conditions()
		check(t, err)
		_, id := seat(t, all[0], all[1], conditions)
		tables := [2]*Table{open(t, all[0], id), open(t, all[1], id)}
		spectators := []*Table{watchLive(t, all[2], id)}
		for range 5 {
			advance(t, tables)
		}
		spectators = append(spectators, watchLive(t, all[3], id))
		advance(t, tables)
		check(t, tables[0].Do(engine.White, lockstep.Resign{}))
		want := await(t, tables[1], func(v lockstep.View) bool { return v.Result.Over() })
		tables[0].AwaitDelivery()
		tables[1].Close()
		tables[0].Close()
		for _, s := range spectators {
			if got := await(t, s, func(v lockstep.View) bool { return v.Result.Over() }); got.Result != want.Result || got.Lanes[0].Ply.Number == 0 {
				t.Errorf("%s: the spectator has %+v", entry.Name, got.Result)
			}
			wantError(t, s.Do(engine.White, lockstep.Resign{}), "no seat")
		}
	}
	if history, _ := all[2].home.History(); len(history) > 0 {
		t.Error("a spectator stored a match")
	}
}

func TestAPrivateMatchIsNotListedAndNeitherPlayerShowsIt(t *testing.T) {
	t.Parallel()
	all, private := gathering(t, 3), casual
	private.Private = true
	_, id := seat(t, all[0], all[1], private)
	open(t, all[1], id)
	act(t, open(t, all[0], id), engine.White, "e2e4")
	eventually(t, "both are playing", func() bool { return all[2].Peers()[0].Playing && all[2].Peers()[1].Playing })
	for _, p := range all[2].Peers() {
		if _, err := all[2].watch(t.Context(), id, p.Key); !errors.Is(err, p2p.ErrPrivate) || p.Live != nil {
			t.Errorf("%v, %+v", err, p.Live)
		}
	}
}

func TestASpectatorGoesOverToTheOtherPlayerWhenOneStops(t *testing.T) {
	t.Parallel()
	all := gathering(t, 3)
	_, id := seat(t, all[1], all[2], casual)
	white, black := open(t, all[1], id), open(t, all[2], id)
	act(t, white, engine.White, "e2e4")
	spectator, err := all[0].watch(t.Context(), id, all[1].home.Key())
	check(t, err)
	defer spectator.Close()
	await(t, black, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] })
	all[1].Close()
	act(t, black, engine.Black, "e7e5")
	await(t, spectator, func(v lockstep.View) bool { return v.Lanes[0].Ply.Action == "e7e5" && v.Linked })
}

// watchedRaw is a match with a spectator of White's that reads only when the test does.
func watchedRaw(t *testing.T, game string) (white, black *Table, _ *p2p.Call) {
	t.Helper()
	t.Parallel()
	all := gathering(t, 3)
	_, id := seat(t, all[0], all[1], lockstep.Conditions{Game: game, Version: 1, Colour: lockstep.HostIsWhite})
	white, black = open(t, all[0], id), open(t, all[1], id)
	c, err := all[2].node.Call(t.Context(), all[0].home.Key(), nil, watchService)
	check(t, err)
	t.Cleanup(c.Close)
	check(t, p2p.Send(c, watchRequest{Match: id}))
	eventually(t, "the spectator is seated", func() bool { return white.Spectators() == 1 })
	return white, black, c
}

func TestASpectatorWhoReadsNothingHoldsNobodyUp(t *testing.T) {
	white, black, _ := watchedRaw(t, "standard")
	// This is half as much again as a QUIC stream takes unread.
	for unread := 0; unread < 768<<10; {
		act(t, white, engine.White, "e2e4")
		// A move that is made before the two are level is kept, and cannot be taken back yet.
		await(t, white, func(v lockstep.View) bool { return v.Lanes[0].Ply.Action == "e2e4" })
		check(t, white.Do(engine.White, lockstep.Propose{Kind: lockstep.TakebackOffer}))
		await(t, black, func(v lockstep.View) bool { return len(v.Lanes[0].Offers) > 0 })
		check(t, black.Do(engine.Black, lockstep.Propose{Kind: lockstep.TakebackOffer}))
		white.mu.Lock()
		unread = 0
		for _, item := range white.shown {
			unread += len(item)
		}
		white.mu.Unlock()
	}
	check(t, white.Do(engine.White, lockstep.Resign{}))
	await(t, white, func(v lockstep.View) bool { return v.Delivered })
	white.Close()
}

func TestASpectatorIsSentNeitherAHiddenSetupNorChat(t *testing.T) {
	white, black, c := watchedRaw(t, "flick")
	v := await(t, white, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.White] })
	setup := white.think(t.Context(), v.Lanes[0].Ply, engine.White, 1)
	act(t, white, engine.White, setup)
	const lines = 3
	for i := range lines {
		check(t, white.Do(engine.White, lockstep.Say{Text: fmt.Sprint("secret ", i)}))
	}
	await(t, black, func(v lockstep.View) bool { return len(v.Chat) == lines })
	white.Close()
	for sent := 0; ; {
		g, err := p2p.Receive[glimpse](c, 3*glimpseSize)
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
