package p2p

import (
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

// Wake says that the program may have been frozen for some time, as phones do to one in the background. Its peers
// will have hung up meanwhile, so it dials afresh and does not wait for the old connections to time out.
func (n *Node) Wake(away time.Duration) {
	// iOS takes a frozen program's sockets.
	for _, addr := range n.listening {
		if !slices.ContainsFunc(n.host.Network().ListenAddresses(), addr.Equal) {
			_ = n.host.Network().Listen(addr) // the node can still dial
		}
	}
	if away < silenceLimit {
		return
	}
	var alive []peer.ID
	n.mu.Lock()
	for _, l := range n.links {
		if s := l.newest.Load(); s != nil && s.heardLately() {
			relay, _ := relayOf(s.Conn().RemoteMultiaddr())
			alive = append(alive, l.opponent.ID, relay.ID)
		}
		defer wake(l.changed)
	}
	n.mu.Unlock()
	for _, id := range n.host.Network().Peers() {
		if !slices.Contains(alive, id) {
			_ = n.host.Network().ClosePeer(id)
		}
	}
	if d := n.directory; d != nil && d.endpoint != n.endpoint {
		for _, id := range d.host.Network().Peers() {
			_ = d.host.Network().ClosePeer(id)
		}
	}
	wake(n.woken)
}

// heardLately goes by the wall clock, as the other stops while a phone sleeps.
func (s *matchStream) heardLately() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.heard.Round(0)) < silenceLimit
}
