package online_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/online"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/table"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestATokenBindsOnDiskToItsFirstGuestWhoMayUseItAgain(t *testing.T) {
	host, guest := rig.Online(t), rig.Online(t)
	invite, id := rig.Seat(t, host, guest, rig.Casual)
	host.Close()
	host = rig.Connect(t, host.Home)

	_, err := rig.Online(t).Guest.Join(t.Context(), invite, nil, table.Player{})
	rig.WantError(t, err, "taken or withdrawn")

	// The guest was killed before it had stored the match.
	rig.Check(t, os.Remove(guest.Home.Library.Archive.Path(id)))
	for range 2 {
		if again, err := guest.Guest.Join(t.Context(), invite, nil, table.Player{}); err != nil || again != id {
			t.Fatalf("joined %v (%v)", again, err)
		}
	}
	black := rig.Open(t, guest, id)
	rig.Act(t, rig.Open(t, host, id), engine.White, "e2e4")
	rig.Act(t, black, engine.Black, "e7e5")
	record, _, err := host.Home.Library.Record(id)
	rig.Check(t, err)
	if bytes.Contains(record.Export(), invite.Token[:]) {
		t.Error("the token is in the record")
	}
}

func TestAGuestSignsOnlyWhatItWasShownAndARefusalLeavesTheSeatOpen(t *testing.T) {
	host, guest := rig.Online(t), rig.Online(t)
	rated := rig.Casual
	rated.Rated = true
	offer, err := host.Host.Offer(rated, table.Player{})
	rig.Check(t, err)
	_, err = guest.Guest.Join(t.Context(), offer.Invite(), &rig.Casual, table.Player{})
	rig.WantError(t, err, "not the ones that it offered")
	_, err = guest.Guest.Join(t.Context(), offer.Invite(), &rated, table.Player{})
	rig.Check(t, err)
}

func TestAChallengeIsAcceptedDeclinedOrWithdrawn(t *testing.T) {
	a := rig.Online(t)
	b := rig.Online(t, a.Node.Addrs()...)
	rig.Eventually(t, "they meet", func() bool { return len(a.Lobby.Peers()) == 1 })
	for _, want := range []string{"declined", "canceled", ""} {
		ctx, withdraw := context.WithCancel(t.Context())
		failed := make(chan error)
		go func() {
			_, err := a.Challenges.Send(ctx, b.Home.Key(), rig.Casual, table.Player{})
			failed <- err
		}()
		rig.Eventually(t, "the challenge comes", func() bool { return len(b.Challenges.Waiting()) == 1 })
		switch c := b.Challenges.Waiting()[0]; want {
		case "declined":
			c.Answer(false)
			rig.WantError(t, <-failed, want)
		case "canceled":
			withdraw()
			rig.WantError(t, <-failed, want)
		default:
			_, err := rig.Online(t).Guest.Join(ctx, c.Invite, nil, table.Player{})
			rig.WantError(t, err, "taken or withdrawn")
			c.Answer(true)
			_, err = b.Guest.Join(ctx, c.Invite, &c.Conditions, table.Player{})
			rig.Check(t, errors.Join(err, <-failed))
		}
		rig.Eventually(t, "the challenge goes", func() bool { return len(b.Challenges.Waiting()) == 0 })
		withdraw()
	}
}

func TestQuickPairingSeatsEverybodyExactlyOnce(t *testing.T) {
	t.Parallel()
	all, wanted := rig.Gathering(t, 9), rig.Casual
	wanted.Colour = lockstep.RandomColour
	// One is left over, and is stopped once the others have their seats.
	ctx, stop := context.WithTimeout(t.Context(), rig.Patience)
	defer stop()
	seated := make(chan lockstep.MatchID, len(all))
	var seekers sync.WaitGroup
	for _, n := range all {
		seekers.Go(func() {
			if id, err := n.Guest.Pair(ctx, wanted, table.Player{}); err == nil {
				seated <- id
			}
		})
	}
	rig.Eventually(t, "eight are seated", func() bool { return len(seated) >= 8 })
	stop()
	seekers.Wait()
	stored := map[lockstep.MatchID]int{}
	for _, n := range all {
		history, err := n.Home.Library.History()
		rig.Check(t, err)
		if len(history) > 1 {
			t.Errorf("a player has %d matches", len(history))
		}
		for _, s := range history {
			stored[s.ID]++
		}
	}
	close(seated)
	if len(stored) != 4 || len(seated) != 8 {
		t.Errorf("%d are seated in %v", len(seated), stored)
	}
	for id := range seated {
		if stored[id] != 2 {
			t.Errorf("match %s is in %d homes", id.Short(), stored[id])
		}
	}
}

func TestQuickPairingTakesOnlyASeatThatSuits(t *testing.T) {
	with := func(colour lockstep.Colour, rated bool) lockstep.Conditions {
		return lockstep.Conditions{Game: "standard", Version: 1, Colour: colour, Rated: rated}
	}
	var got []bool
	for wanted := range lockstep.Colour(3) {
		for offered := range lockstep.Colour(3) {
			got = append(got, online.Suits(with(wanted, false), with(offered, false)))
		}
	}
	if fmt.Sprint(got) != "[true true true false false true false true false]" ||
		online.Suits(with(0, true), with(0, false)) {
		t.Error(got)
	}
}
