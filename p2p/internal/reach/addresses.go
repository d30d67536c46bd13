package reach

import (
	"slices"
	"sync/atomic"

	"github.com/libp2p/go-libp2p/core/host"
	basichost "github.com/libp2p/go-libp2p/p2p/host/basic"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/engine/message"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/tunnel"
)

// Addresses are where a host can be reached, and what of that is told to whom.
type Addresses struct {
	// Lending says that the host lends ports to guests.
	Lending atomic.Bool

	host   host.Host
	tunnel *tunnel.Port         // only in a guest
	mapper basichost.NATManager // only in mode Internet
	// indoors says that the DHT is itself on the local network, so that local addresses may be published there.
	indoors   bool
	listening []ma.Multiaddr // as the host started
}

func (a *Addresses) listen(texts []string, ports Ports) error {
	err := listen(a.host, texts, ports)
	a.listening = a.host.Network().ListenAddresses()
	return err
}

// ListenAgain opens the sockets that iOS has taken from a frozen program.
func (a *Addresses) ListenAgain() {
	for _, addr := range a.listening {
		if !slices.ContainsFunc(a.host.Network().ListenAddresses(), addr.Equal) {
			_ = a.host.Network().Listen(addr) // the host can still dial
		}
	}
}

// Ports are those on which the host listens.
func (a *Addresses) Ports() Ports { return portsOf(a.host) }

// Own lists where the host can be reached, the addresses likeliest to work from another device first.
func (a *Addresses) Own() []ma.Multiaddr {
	if a.tunnel != nil {
		loan := a.tunnel.State().Loan
		return lentAddrs(loan, loan.Port)
	}
	addrs := address.OnInterfaces(a.host.Network().ListenAddresses())
	if len(addrs) == 0 {
		return address.Best(a.host.Addrs())
	}
	circuits := slices.DeleteFunc(a.host.Addrs(), func(addr ma.Multiaddr) bool { return !address.IsCircuit(addr) })
	if len(circuits) > 0 {
		// Such an invite is long enough as it is.
		addrs = slices.DeleteFunc(addrs, manet.IsIPLoopback)
	}
	return address.Best(slices.Concat(circuits, a.Mapped(), addrs))
}

// errNoAddress says that no other device can reach this one.
var errNoAddress = message.Errorf(
	"this device has no usable address, so only other programs on it can join: connect it to a network that gives it one")

// Check reports a host that would listen on every network, and is on none. Link-local IPv6 is of no use to libp2p.
func (a *Addresses) Check() error {
	if a.tunnel != nil {
		return a.tunnel.State().Err
	}
	if slices.ContainsFunc(a.listening, manet.IsIPUnspecified) &&
		!slices.ContainsFunc(a.Own(), func(addr ma.Multiaddr) bool { return !manet.IsIPLoopback(addr) }) {
		return errNoAddress
	}
	return nil
}

// Mapped lists the public addresses that the router has been persuaded to forward.
func (a *Addresses) Mapped() (addrs []ma.Multiaddr) {
	for _, addr := range a.host.Network().ListenAddresses() {
		if a.mapper == nil || address.IsCircuit(addr) {
			continue
		}
		if outer := a.mapper.GetMapping(addr); outer != nil && manet.IsPublicAddr(outer) {
			addrs = append(addrs, outer)
		}
	}
	return addrs
}

// HasRouter reports a router that answers requests to forward a port.
func (a *Addresses) HasRouter() bool { return a.mapper != nil && a.mapper.HasDiscoveredNAT() }

// Published keeps the addresses that may be told beyond the local network.
func (a *Addresses) Published(addrs []ma.Multiaddr) []ma.Multiaddr {
	return slices.DeleteFunc(slices.Clone(addrs), func(addr ma.Multiaddr) bool {
		return !a.indoors && !manet.IsPublicAddr(addr)
	})
}

// introduction is what every peer is told as it connects, a relay too, which may pass it on. It names only relays.
func (a *Addresses) introduction(addrs []ma.Multiaddr) []ma.Multiaddr {
	return slices.DeleteFunc(a.Published(address.WithInterfaces(addrs)), func(addr ma.Multiaddr) bool {
		return !a.indoors && !address.IsCircuit(addr)
	})
}
