package p2p

import (
	"net"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/control"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// A gate keeps dials on the local network, except to addresses that the player gave.
// Without it, any peer could point us at the internet by announcing an address there.
type gate struct {
	network network.Network // set before the node listens
	given   sync.Map        // of address texts
	byName  sync.Map        // of peers given by a DNS name, whose addresses are known only once it is resolved
}

func (g *gate) allow(p peer.AddrInfo) {
	for _, addr := range p.Addrs {
		g.given.Store(addr.String(), true)
		if _, err := manet.ToIP(addr); err != nil {
			g.byName.Store(p.ID, true)
		}
	}
}

func (g *gate) InterceptAddrDial(id peer.ID, addr ma.Multiaddr) bool {
	_, given := g.given.Load(addr.String())
	_, named := g.byName.Load(id)
	return given || named || isLocal(addr)
}

func isLocal(addr ma.Multiaddr) bool {
	ip, err := manet.ToIP(addr)
	if err != nil {
		return false
	}
	if manet.IsPrivateAddr(addr) {
		return true
	}
	// A campus or IPv6 network gives public addresses to neighbours.
	own, _ := net.InterfaceAddrs()
	return slices.ContainsFunc(own, func(a net.Addr) bool {
		subnet, ok := a.(*net.IPNet)
		return ok && subnet.Contains(ip)
	})
}

// InterceptSecured closes a peer's older connections before its new one is let in. A peer dials only when it has
// none, so they are dead: it was restarted or cut off. GossipSub would go on writing to them for half a minute.
func (g *gate) InterceptSecured(direction network.Direction, id peer.ID, _ network.ConnMultiaddrs) bool {
	// Two peers that dial each other at once make connections of about the same age.
	const sameMoment = time.Second
	for _, old := range g.network.ConnsToPeer(id) {
		if direction == network.DirInbound && time.Since(old.Stat().Opened) > sameMoment {
			_ = old.Close()
		}
	}
	return true
}

func (*gate) InterceptPeerDial(peer.ID) bool                                  { return true }
func (*gate) InterceptAccept(network.ConnMultiaddrs) bool                     { return true }
func (*gate) InterceptUpgraded(network.Conn) (bool, control.DisconnectReason) { return true, 0 }
