package online_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/online"
	"rookery/ui/internal/person"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

func TestAMutedPlayerIsNotHeardAndABlockedOneGetsNoSeat(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 2)
	host, pest := all[0], all[1]
	rig.Eventually(t, "the pest is heard", func() bool {
		_ = pest.Lobby.Say("hello") // it is said until the gossip runs
		return len(host.Lobby.Chat()) > 0
	})
	_, err := pest.Host.Offer(rig.Casual, table.Player{})
	rig.Check(t, errors.Join(err, host.Home.Settings.Change(func(s *home.Settings) {
		person.Mark(&s.Muted, person.Known{Key: pest.Home.Key()}, true)
	})))
	rig.Eventually(t, "the muted player's seek is seen", func() bool {
		return len(online.Seeks(host.Lobby.Peers(), "standard")) == 1
	})
	if len(host.Lobby.Chat()) > 0 || len(online.Seeks(host.Lobby.Peers(), "atomic")) > 0 {
		t.Error("muted chat, or another game's seek, is shown")
	}
	rig.Check(t, host.Home.Settings.Change(func(s *home.Settings) { s.Muted, s.Blocked = nil, s.Muted }))
	if stored, err := home.ReadSettings(host.Home.Dir); err != nil || !stored.Blocks(pest.Home.Key()) ||
		len(online.Seeks(host.Lobby.Peers(), ""))+len(host.Lobby.Chat()) > 0 {
		t.Errorf("the block is not stored, or hides nothing: %v", err)
	}
	offer, err := host.Host.Offer(rig.Casual, table.Player{})
	rig.Check(t, err)
	_, err = pest.Guest.Join(t.Context(), offer.Invite(), nil, table.Player{})
	rig.WantError(t, err, "taken or withdrawn")
	_, err = pest.Challenges.Send(t.Context(), host.Home.Key(), rig.Casual, table.Player{})
	rig.WantError(t, err, "declined")
}

func TestABlockedNeighbourSeesNeitherTheOneWhoBlockedItNorItsChat(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 3)
	third, blocker, blocked := all[0], all[1], all[2]
	block := func(on bool) {
		rig.Check(t, blocker.Home.Settings.Change(func(s *home.Settings) {
			person.Mark(&s.Blocked, person.Known{Key: blocked.Home.Key()}, on)
		}))
	}
	block(true)
	rig.Eventually(t, "the blocker is gone", func() bool {
		peers := blocked.Lobby.Peers()
		return len(peers) == 1 && peers[0].Key == third.Home.Key()
	})
	// The third passes the lines on in order, so the first has come when the second has.
	for i, speaker := range []*services.Online{blocker, third} {
		rig.Eventually(t, "the line is heard", func() bool {
			_ = speaker.Lobby.Say("hello") // it is said until the gossip runs
			return len([]*services.Online{third, blocked}[i].Lobby.Chat()) > 0
		})
	}
	if slices.ContainsFunc(blocked.Lobby.Chat(), func(line p2p.Line) bool { return line.From == blocker.Home.Key() }) ||
		len(third.Lobby.Peers()) != 2 {
		t.Error("the blocked player hears the blocker, or the third has lost sight of it")
	}
	block(false)
	rig.Eventually(t, "the blocker is back", func() bool { return len(blocked.Lobby.Peers()) == 2 })
}

func TestTheLobbySaysWhoIsFreeAwayOrPlayingAndListsOnlyMatchesThatBothAnnounce(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 3)
	states := func(want string) {
		rig.Eventually(t, "the lobby says "+want, func() bool {
			peers := all[0].Lobby.Peers()
			return strings.Contains(want, describe.Peer(peers[0])+" "+describe.Peer(peers[1]))
		})
	}
	all[1].Lobby.SetAway(true)
	states("free away free")
	_, id := rig.Seat(t, all[1], all[2], rig.Casual)
	rig.Open(t, all[1], id)
	rig.Open(t, all[2], id)
	states("playing playing")
	rig.Eventually(t, "the match is listed", func() bool { return len(online.LiveMatches(all[0].Lobby.Peers())) == 1 })
	peers := all[0].Lobby.Peers()
	liar := p2p.Peer{
		Key:    lockstep.Key{1},
		Status: p2p.Status{Live: &p2p.Live{Match: id, Side: engine.White, Opponent: all[2].Home.Key()}},
	}
	if live := online.LiveMatches(append(peers, liar)); len(live) != 1 ||
		live[0].ID != id || live[0].Players[engine.White].Key != all[1].Home.Key() {
		t.Errorf("%+v", live)
	}
}

func TestASeekThatIsTooLongToAnnounceIsRefusedAndTheOthersStay(t *testing.T) {
	n, long := rig.Online(t), rig.Casual
	long.Position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0" + strings.Repeat(" ", 4_000) + "1"
	_, err := n.Host.Offer(long, table.Player{})
	rig.WantError(t, err, "too long to list")
	long.Private = true
	_, err = n.Host.Offer(long, table.Player{})
	rig.Check(t, err)
}

func TestThePresenceFollowsAChangeOfNameByItself(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 2)
	rig.Check(t, all[0].Home.Settings.Change(func(s *home.Settings) { s.Name = "Zoë" }))
	rig.Eventually(t, "the name is seen", func() bool { return all[1].Lobby.Peers()[0].Name == "Zoë" })
}
