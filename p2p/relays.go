package p2p

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/host/autorelay"
	"github.com/libp2p/go-libp2p/p2p/protocol/ping"
	manet "github.com/multiformats/go-multiaddr/net"
)

// libp2p takes half a minute to notice that a relay is dead, and after an outage as long to use a live one again.
// So relays are pinged: at once when a link is down, and otherwise slowly, as a false alarm would end their circuits.
const (
	urgentPing     = 2500 * time.Millisecond
	idlePing       = 10 * time.Second
	relayDial      = 4 * time.Second
	relayPatience  = 12 * time.Second
	maxRelayOffers = 8
)

// relays feeds libp2p's AutoRelay, which holds this node's reservations.
type relays struct {
	node  *Node
	given []peer.AddrInfo
	ready chan struct{} // closed once the node listens
}

func (r *relays) options() []libp2p.Option {
	return []libp2p.Option{
		// Otherwise no reservation is made until AutoNAT has reached a verdict.
		libp2p.ForceReachabilityPrivate(),
		libp2p.EnableAutoRelayWithPeerSource(r.candidates, autorelay.WithNumRelays(max(2, min(len(r.given), 3))), autorelay.WithMinCandidates(1),
			autorelay.WithBootDelay(0), autorelay.WithMinInterval(redialPause*2), autorelay.WithBackoff(10*time.Second)),
	}
}

// candidates offers the relays that can be reached now. The DHT's are used only while none of the player's own can.
func (r *relays) candidates(ctx context.Context, _ int) <-chan peer.AddrInfo {
	found := make(chan peer.AddrInfo, len(r.given)+maxRelayOffers)
	offer := func(list []peer.AddrInfo) {
		var dials sync.WaitGroup
		for _, relay := range list {
			dials.Go(func() {
				if r.node.dialNow(ctx, relay, relayDial) == nil {
					found <- relay
				}
			})
		}
		dials.Wait()
	}
	go func() {
		defer close(found)
		select {
		case <-r.ready:
		case <-ctx.Done():
			return
		}
		offer(r.given)
		if !slices.ContainsFunc(r.given, func(relay peer.AddrInfo) bool { return r.node.connected(relay.ID) && r.node.reservedAt(relay.ID) }) {
			offer(r.node.directory.relays(len(r.given) > 0))
		}
	}()
	return found
}

// ownRelays lists the relays that hold a reservation of this node's.
func (n *Node) ownRelays() []peer.AddrInfo {
	return n.relaysOf(peer.AddrInfo{ID: n.host.ID(), Addrs: n.host.Addrs()})
}

func (n *Node) reservedAt(id peer.ID) bool {
	return slices.ContainsFunc(n.ownRelays(), func(relay peer.AddrInfo) bool { return relay.ID == id })
}

// checkRelays drops the dead ones among this node's own, so that AutoRelay replaces them.
func (n *Node) checkRelays(ctx context.Context, patience time.Duration) {
	var probes sync.WaitGroup
	for _, relay := range n.ownRelays() {
		probes.Go(func() { _ = n.probe(ctx, relay, patience) })
	}
	probes.Wait()
}

// rejoinRelays hangs up on those that carry nothing, so that they are dialled afresh. QUIC would carry an old
// connection over to a new address, and this node would never learn the address to punch from.
func (n *Node) rejoinRelays() {
	for _, relay := range n.ownRelays() {
		if !slices.ContainsFunc(n.host.Network().Conns(), func(c network.Conn) bool {
			through, _ := relayOf(c.RemoteMultiaddr())
			return through.ID == relay.ID
		}) {
			_ = n.host.Network().ClosePeer(relay.ID)
		}
	}
}

// ErrNoRelay says that players on other networks are unlikely to reach this node.
var ErrNoRelay = errors.New("no relay could be reached, so players on other networks may not get through")

// AwaitRelay waits until an invite would work from other networks. It returns at once in a node that uses no relays.
func (n *Node) AwaitRelay(ctx context.Context) error {
	const forAnother, ifPublic = 300 * time.Millisecond, 3 * time.Second
	for began := time.Now(); n.relays != nil && len(n.ownRelays()) == 0; {
		switch waited := time.Since(began); {
		case !sleep(ctx, 20*time.Millisecond):
			return ctx.Err()
		case len(n.ownRelays()) > 0:
			// A second relay is usually a moment behind the first.
			sleep(ctx, forAnother)
		case waited > ifPublic && slices.ContainsFunc(n.ownAddrs(), func(addr multiaddr) bool { return isIPv4(addr) && !isCircuit(addr) && manet.IsPublicAddr(addr) }):
			return nil
		case waited > relayPatience:
			return ErrNoRelay
		}
	}
	return nil
}

// probe makes sure of a live connection to a relay.
func (e endpoint) probe(ctx context.Context, relay peer.AddrInfo, patience time.Duration) error {
	if e.connected(relay.ID) && e.isSilent(ctx, relay.ID, patience) {
		_ = e.host.Network().ClosePeer(relay.ID)
	}
	return e.dialNow(ctx, relay, relayDial)
}

// ping gives nil if the peer was heard. A refusal counts: a relay may limit pings, or not speak them.
// The end of the connection under a ping does not, as that is how a dead peer's times out.
func (e endpoint) ping(ctx context.Context, id peer.ID, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(network.WithNoDial(ctx, "ping"), patience)
	defer cancel()
	result := <-ping.Ping(ctx, e.host, id)
	reset, isReset := errors.AsType[*network.StreamError](result.Error)
	if isReset && reset.Remote || isOtherVersion(result.Error) {
		return nil
	}
	return cmp.Or(ctx.Err(), result.Error)
}

// isSilent reports that a ping has waited in vain.
func (e endpoint) isSilent(ctx context.Context, id peer.ID, patience time.Duration) bool {
	return errors.Is(e.ping(ctx, id, patience), context.DeadlineExceeded) && ctx.Err() == nil
}
