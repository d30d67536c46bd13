package postman

import (
	"slices"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/online"
)

// routes know where a player, and its mail, can be found.
type routes struct{ network *online.Network }

// within keeps a home that has turned the internet off from dialling what it met there.
func (r routes) within(addrs []string) []string {
	if r.network.Config.Mode == p2p.Internet {
		return addrs
	}
	return p2p.OnlyLocal(addrs)
}

// lastAddrs are where a player was in the latest match with this one.
func (r routes) lastAddrs(player lockstep.Key) (addrs []string) {
	h := r.network.Home
	for _, s := range h.Matches.ByPost() {
		if s.Terms.Opponent(h.Key()).Key == player && len(addrs) == 0 {
			addrs = s.Details.Opponent
		}
	}
	if len(addrs) == 0 && h.Settings.Get().IsFriend(player) {
		past, _ := h.Library.FindOpponent(player.String()) // a neighbour is found in the lobby
		addrs = past.Last.Details.Opponent
	}
	return addrs
}

func (r routes) addrsOf(player lockstep.Key) []string { return r.within(r.lastAddrs(player)) }

// distinct leaves out repeats, and the mailboxes that are beyond the mode's reach.
func (r routes) distinct(lists ...[]p2p.Mailbox) (boxes []p2p.Mailbox) {
	given := r.network.Node.Mailboxes()
	for _, box := range slices.Concat(lists...) {
		same := func(other p2p.Mailbox) bool { return other.Key == box.Key }
		if i := slices.IndexFunc(given, same); i >= 0 {
			box = given[i]
		} else {
			box.Addrs = r.within(box.Addrs)
		}
		if (len(box.Addrs) > 0 || r.network.Node.Connected(box.Key)) && !slices.ContainsFunc(boxes, same) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// own are the relays at which this player waits, or has lately.
func (r routes) own() []p2p.Mailbox {
	h := r.network.Home
	return r.distinct(r.network.Node.Mailboxes(), p2p.MailboxesAt(h.Post.Get().Mailboxes[h.Key()]))
}

// theirs are those at which another player asks.
func (r routes) theirs(player lockstep.Key) []p2p.Mailbox {
	return r.distinct(p2p.MailboxesAt(r.network.Home.Post.Get().Mailboxes[player]), p2p.RelaysIn(r.lastAddrs(player)))
}

// isNear reports a player who can be called with no search.
func (r routes) isNear(player lockstep.Key) bool {
	return r.network.Node.Connected(player) ||
		slices.ContainsFunc(r.network.Lobby.Peers(), func(p p2p.Peer) bool { return p.Key == player })
}

// friends are those whose programs may hold mail: the ones that are near, or all.
func (r routes) friends(all bool) (boxes []p2p.Mailbox) {
	settings := r.network.Home.Settings.Get()
	for _, friend := range settings.Friends {
		switch {
		case settings.Blocks(friend.Key):
		case r.isNear(friend.Key):
			boxes = append(boxes, p2p.Mailbox{Key: friend.Key})
		case all:
			boxes = append(boxes, p2p.Mailbox{Key: friend.Key, Addrs: r.addrsOf(friend.Key)})
		}
	}
	return boxes
}
