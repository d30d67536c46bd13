package reach

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/control"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
)

// Unless it is open, a gate keeps dials on the local network, except to addresses that the player gave.
// Without it, any peer could point us at the internet by announcing an address there.
type gate struct {
	open bool
	// everyoneIsNear is for a guest, who cannot see the networks that it is on.
	everyoneIsNear bool
	friends        []peer.ID       // named by the player
	network        network.Network // set before the host listens
	given          sync.Map        // of address texts
	byName         sync.Map        // of peers given by a DNS name, whose addresses are known only once it is resolved
	banned         pace.Passes
	// tcpOnly holds the peers who have hung up on a QUIC handshake that this end took for complete.
	tcpOnly pace.Passes
	// vouched holds the texts of the only circuits that may be dialled. libp2p dials a peer's circuits one at a time,
	// so a dead relay would hold up a live one.
	vouched  sync.Map
	circuits atomic.Uint32 // counts those that have been dialled
}

func (g *gate) allow(p peer.AddrInfo) {
	for _, addr := range p.Addrs {
		if relay, relayed := address.RelayOf(addr); relayed {
			g.allow(relay)
			continue
		}
		g.given.Store(addr.String(), true)
		if _, err := manet.ToIP(addr); err != nil {
			g.byName.Store(p.ID, true)
		}
	}
}

func (g *gate) permits(id peer.ID, addr ma.Multiaddr) bool {
	if relay, relayed := address.RelayOf(addr); relayed {
		// A relay that is connected has been permitted, at some address of its own.
		return len(relay.Addrs) > 0 && (g.permits(relay.ID, relay.Addrs[0]) || len(g.network.ConnsToPeer(relay.ID)) > 0)
	}
	_, given := g.given.Load(addr.String())
	_, named := g.byName.Load(id)
	return g.open || given || named || address.IsLocal(addr)
}

func (g *gate) InterceptAddrDial(id peer.ID, addr ma.Multiaddr) bool {
	if address.IsCircuit(addr) {
		_, vouched := g.vouched.Load(addr.String())
		return vouched
	}
	return g.permits(id, addr) && (!address.IsQUIC(addr) || !g.tcpOnly.Has(id))
}

// InterceptSecured closes a peer's older connections before its new one is let in. A peer dials only when it has
// none, so they are dead: it was restarted or cut off. GossipSub, or a relay, would go on writing to them for half a minute.
// The exception is a hole punch, which comes beside a live circuit.
func (g *gate) InterceptSecured(direction network.Direction, id peer.ID, addrs network.ConnMultiaddrs) bool {
	// Two peers that dial each other at once make connections of about the same age.
	const sameMoment = time.Second
	if g.banned.Has(id) {
		return false
	}
	for _, old := range g.network.ConnsToPeer(id) {
		if direction == network.DirInbound && time.Since(old.Stat().Opened) > sameMoment &&
			(address.IsRelayed(addrs) || !address.IsRelayed(old)) {
			_ = old.Close()
		}
	}
	return true
}

func (g *gate) InterceptPeerDial(id peer.ID) bool                             { return !g.banned.Has(id) }
func (*gate) InterceptAccept(network.ConnMultiaddrs) bool                     { return true }
func (*gate) InterceptUpgraded(network.Conn) (bool, control.DisconnectReason) { return true, 0 }
