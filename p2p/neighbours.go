package p2p

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

// In a hall, neither connections nor mDNS can join everybody to everybody: each query has an answer from each peer.
const (
	enoughNeighbours = 6
	// maxGreeters is how many of a lobby's peers, those with the lowest keys, run mDNS for newcomers to find.
	maxGreeters = 12
)

func (l *lobby) greets() bool {
	return l.roster.count(func(s *sighting) bool { return s.nearby() && s.author.Compare(l.node.key) < 0 }) < maxGreeters
}

// hears reports that a peer is in the lobby, and that this node is not cut off from that.
func (l *lobby) hears(id peer.ID) bool {
	key, _ := keyOf(id)
	s, _ := l.roster.find(key)
	return s.nearby() && l.node.connected(s.via)
}

// befriend keeps the node connected to a few of the lobby's peers, drawn at random, which keeps every path short.
func (l *lobby) befriend() {
	const shun = 10 * time.Second
	var tried passes
	for wait := redialPause; sleep(l.node.ctx, wait); {
		wait = time.Second
		if len(l.topic.ListPeers()) >= enoughNeighbours {
			continue
		}
		strangers := slices.DeleteFunc(l.roster.where((*sighting).nearby), func(s sighting) bool { return l.node.hasDirect(s.id) || tried.has(s.id) })
		if len(strangers) > 0 {
			s := strangers[rand.IntN(len(strangers))]
			tried.grant(s.id, shun)
			local := slices.DeleteFunc(slices.Clone(s.addrs), func(addr multiaddr) bool { return isCircuit(addr) || !isLocal(addr) })
			_ = l.node.dialNow(l.node.ctx, peer.AddrInfo{ID: s.id, Addrs: local}, dialTimeout) // another is tried
			wait = redialPause
		}
	}
}
