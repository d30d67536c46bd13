package app

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
)

const loopback = "/ip4/127.0.0.1/udp/0/quic-v1"

func connect(tb testing.TB, h *Home, peers ...string) *Network {
	tb.Helper()
	n, err := h.Connect(NetworkConfig{Mode: p2p.Manual, Listen: []string{loopback}, Peers: peers, TakesChallenges: true})
	check(tb, err)
	tb.Cleanup(n.Close)
	return n
}

func online(tb testing.TB, peers ...string) *Network {
	tb.Helper()
	return connect(tb, openHome(tb, tb.TempDir()), peers...)
}

func open(tb testing.TB, n *Network, id lockstep.MatchID) *Table {
	tb.Helper()
	table, err := n.Open(id, TableConfig{})
	check(tb, err)
	return table
}

func seat(tb testing.TB, host, guest *Network, conditions lockstep.Conditions) (p2p.Invite, lockstep.MatchID) {
	tb.Helper()
	offer, err := host.Host(conditions, Player{})
	check(tb, err)
	id, err := guest.Join(tb.Context(), offer.Invite(), nil, Player{})
	check(tb, err)
	if hosted, err := offer.Wait(tb.Context()); err != nil || hosted != id {
		tb.Fatalf("the host has %v (%v)", hosted, err)
	}
	return offer.Invite(), id
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never: %s", what)
		}
	}
}

func TestATokenBindsOnDiskToItsFirstGuestWhoMayUseItAgain(t *testing.T) {
	host, guest := online(t), online(t)
	invite, id := seat(t, host, guest, casual)
	host.Close()
	host = connect(t, host.home)

	_, err := online(t).Join(t.Context(), invite, nil, Player{})
	wantError(t, err, "taken or withdrawn")

	// The guest was killed before it had stored the match.
	check(t, os.Remove(guest.home.archive.Path(id)))
	for range 2 {
		if again, err := guest.Join(t.Context(), invite, nil, Player{}); err != nil || again != id {
			t.Fatalf("joined %v (%v)", again, err)
		}
	}
	black := open(t, guest, id)
	act(t, open(t, host, id), engine.White, "e2e4")
	act(t, black, engine.Black, "e7e5")
	record, _, err := host.home.Record(id)
	check(t, err)
	if bytes.Contains(record.Export(), invite.Token[:]) {
		t.Error("the token is in the record")
	}
}

func TestAGuestSignsOnlyWhatItWasShownAndARefusalLeavesTheSeatOpen(t *testing.T) {
	host, guest := online(t), online(t)
	rated := casual
	rated.Rated = true
	offer, err := host.Host(rated, Player{})
	check(t, err)
	_, err = guest.Join(t.Context(), offer.Invite(), &casual, Player{})
	wantError(t, err, "not the ones that it offered")
	_, err = guest.Join(t.Context(), offer.Invite(), &rated, Player{})
	check(t, err)
}

func TestAChallengeIsAcceptedDeclinedOrWithdrawn(t *testing.T) {
	a := online(t)
	b := online(t, a.Addrs()...)
	eventually(t, "they meet", func() bool { return len(a.Peers()) == 1 })
	for _, want := range []string{"declined", "canceled", ""} {
		ctx, withdraw := context.WithCancel(t.Context())
		failed := make(chan error)
		go func() {
			_, err := a.Challenge(ctx, b.home.Key(), casual, Player{})
			failed <- err
		}()
		eventually(t, "the challenge comes", func() bool { return len(b.Challenges()) == 1 })
		switch c := b.Challenges()[0]; want {
		case "declined":
			c.Answer(false)
			wantError(t, <-failed, want)
		case "canceled":
			withdraw()
			wantError(t, <-failed, want)
		default:
			_, err := online(t).Join(ctx, c.Invite, nil, Player{})
			wantError(t, err, "taken or withdrawn")
			c.Answer(true)
			_, err = b.Join(ctx, c.Invite, &c.Conditions, Player{})
			check(t, errors.Join(err, <-failed))
		}
		eventually(t, "the challenge goes", func() bool { return len(b.Challenges()) == 0 })
		withdraw()
	}
}

func TestACopyOfAHomeStopsSigningOnceTheOtherCopyHasMoved(t *testing.T) {
	host, guest := online(t), online(t)
	_, id := seat(t, host, guest, casual)
	dir := filepath.Join(t.TempDir(), "copy")
	check(t, os.CopyFS(dir, os.DirFS(guest.home.Dir)))
	original := open(t, guest, id)
	act(t, open(t, host, id), engine.White, "e2e4")
	await(t, original, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] })
	act(t, open(t, connect(t, openHome(t, dir)), id), engine.Black, "e7e5")
	await(t, original, func(v lockstep.View) bool { return v.Elsewhere })
	wantError(t, original.Do(engine.Black, lockstep.Act{Action: "c7c5"}), "another device")
}

// resignedApart leaves a match that the host has resigned without the guest knowing.
func resignedApart(t *testing.T) (host, guest *Network, id lockstep.MatchID) {
	t.Helper()
	host, guest = online(t), online(t)
	_, id = seat(t, host, guest, casual)
	white, black := open(t, host, id), open(t, guest, id)
	act(t, white, engine.White, "e2e4")
	await(t, black, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] })
	guest.Close()
	check(t, white.Do(engine.White, lockstep.Resign{}))
	white.Close()
	return host, connect(t, guest.home), id
}

func TestAnOpponentWhoMissedTheEndFetchesItFromAClosedMatch(t *testing.T) {
	t.Parallel()
	host, guest, id := resignedApart(t)
	v := await(t, open(t, guest, id), func(v lockstep.View) bool { return v.Result.Over() })
	if v.Result.Outcome != engine.Win(engine.Black, lockstep.Resignation) {
		t.Errorf("%+v", v.Result)
	}
	eventually(t, "the host's match is settled", func() bool {
		unsettled, err := host.home.Unsettled()
		return err == nil && len(unsettled) == 0
	})
}

func TestTheEndOfAMatchReachesTheOpponentWhenTheyNextMeetInTheLobby(t *testing.T) {
	t.Parallel()
	host, guest, id := resignedApart(t)
	guest.Close()
	guest = connect(t, guest.home, host.Addrs()...)
	eventually(t, "the guest holds the resignation", func() bool {
		s, err := guest.home.Find(id.Short())
		return err == nil && s.Result.Standing == lockstep.Proved
	})
}
