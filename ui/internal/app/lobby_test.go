package app

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
)

// A gathering is some homes that all see each other, through the first.
func gathering(t *testing.T, size int) []*Network {
	t.Helper()
	all := []*Network{online(t)}
	for len(all) < size {
		all = append(all, online(t, all[0].Addrs()...))
	}
	for _, n := range all {
		eventually(t, "everybody meets", func() bool { return len(n.Peers()) == size-1 })
	}
	return all
}

func (n *Network) known() Known { return Known{Key: n.home.Key()} }

func TestQuickPairingSeatsEverybodyExactlyOnce(t *testing.T) {
	t.Parallel()
	all, wanted := gathering(t, 9), casual
	wanted.Colour = lockstep.RandomColour
	// One is left over, and is stopped once the others have their seats.
	ctx, stop := context.WithTimeout(t.Context(), patience)
	defer stop()
	seated := make(chan lockstep.MatchID, len(all))
	var seekers sync.WaitGroup
	for _, n := range all {
		seekers.Go(func() {
			if id, err := n.Pair(ctx, wanted, Player{}); err == nil {
				seated <- id
			}
		})
	}
	eventually(t, "eight are seated", func() bool { return len(seated) >= 8 })
	stop()
	seekers.Wait()
	stored := map[lockstep.MatchID]int{}
	for _, n := range all {
		history, err := n.home.History()
		check(t, err)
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
			got = append(got, suits(with(wanted, false), with(offered, false)))
		}
	}
	if fmt.Sprint(got) != "[true true true false false true false true false]" || suits(with(0, true), with(0, false)) {
		t.Error(got)
	}
}

func TestAMutedPlayerIsNotHeardAndABlockedOneGetsNoSeat(t *testing.T) {
	t.Parallel()
	all := gathering(t, 2)
	host, pest := all[0], all[1]
	eventually(t, "the pest is heard", func() bool {
		_ = pest.Say("hello") // it is said until the gossip runs
		return len(host.Chat()) > 0
	})
	_, err := pest.Host(casual, Player{})
	check(t, errors.Join(err, host.home.Change(func(s *Settings) { Mark(&s.Muted, pest.known(), true) })))
	eventually(t, "the muted player's seek is seen", func() bool { return len(Seeks(host.Peers(), "standard")) == 1 })
	if len(host.Chat()) > 0 || len(Seeks(host.Peers(), "atomic")) > 0 {
		t.Error("muted chat, or another game's seek, is shown")
	}
	check(t, host.home.Change(func(s *Settings) { s.Muted, s.Blocked = nil, s.Muted }))
	if stored, err := ReadSettings(host.home.Dir); err != nil || !stored.Blocks(pest.home.Key()) || len(Seeks(host.Peers(), ""))+len(host.Chat()) > 0 {
		t.Errorf("the block is not stored, or hides nothing: %v", err)
	}
	offer, err := host.Host(casual, Player{})
	check(t, err)
	_, err = pest.Join(t.Context(), offer.Invite(), nil, Player{})
	wantError(t, err, "taken or withdrawn")
	_, err = pest.Challenge(t.Context(), host.home.Key(), casual, Player{})
	wantError(t, err, "declined")
}

func TestTheLobbySaysWhoIsFreeAwayOrPlayingAndListsOnlyMatchesThatBothAnnounce(t *testing.T) {
	t.Parallel()
	all := gathering(t, 3)
	states := func(want string) {
		eventually(t, "the lobby says "+want, func() bool {
			peers := all[0].Peers()
			return strings.Contains(want, PeerWords(peers[0])+" "+PeerWords(peers[1]))
		})
	}
	all[1].SetAway(true)
	states("free away free")
	_, id := seat(t, all[1], all[2], casual)
	open(t, all[1], id)
	open(t, all[2], id)
	states("playing playing")
	eventually(t, "the match is listed", func() bool { return len(LiveMatches(all[0].Peers())) == 1 })
	peers := all[0].Peers()
	liar := p2p.Peer{Key: lockstep.Key{1}, Status: p2p.Status{Live: &p2p.Live{Match: id, Side: engine.White, Opponent: all[2].home.Key()}}}
	if live := LiveMatches(append(peers, liar)); len(live) != 1 || live[0].ID != id || live[0].Players[engine.White].Key != all[1].home.Key() {
		t.Errorf("%+v", live)
	}
}

func TestASeekThatIsTooLongToAnnounceIsRefusedAndTheOthersStay(t *testing.T) {
	n, long := online(t), casual
	long.Position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0" + strings.Repeat(" ", 4_000) + "1"
	_, err := n.Host(long, Player{})
	wantError(t, err, "too long to list")
	long.Private = true
	_, err = n.Host(long, Player{})
	check(t, err)
}
