//go:build !js

package reach

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/p2p/host/autorelay"
	basichost "github.com/libp2p/go-libp2p/p2p/host/basic"
	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	"github.com/libp2p/go-libp2p/p2p/net/connmgr"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"github.com/libp2p/go-libp2p/p2p/security/noise"
	libp2ptls "github.com/libp2p/go-libp2p/p2p/security/tls"
	quic "github.com/libp2p/go-libp2p/p2p/transport/quic"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
	"github.com/libp2p/go-libp2p/x/rate"

	"rookery/p2p/internal/address"
)

const (
	maxPerAddress = 64
	// maxDials is for one peer at once. Dials to its addresses may all hang, and must leave room for the one through
	// its relay.
	maxDials = 64
)

type option = libp2p.Option

// libp2p has no option for this.
func init() { swarm.DefaultPerPeerRateLimit = maxDials }

func newHost(identity ed25519.PrivateKey, g *gate, extra []libp2p.Option) (host.Host, error) {
	key, err := crypto.UnmarshalEd25519PrivateKey(identity)
	if err != nil {
		return nil, err
	}
	party := rcmgr.ResourceLimits{
		Conns: MaxConnections, ConnsInbound: MaxConnections, ConnsOutbound: MaxConnections, FD: MaxConnections,
	}
	each := rcmgr.ResourceLimits{Conns: maxDials, ConnsOutbound: maxDials, FD: maxDials}
	limits := rcmgr.PartialLimitConfig{
		System: party, Transient: party, PeerDefault: each,
	}.Build(rcmgr.DefaultLimits.AutoScale())
	resources, err := rcmgr.NewResourceManager(rcmgr.NewFixedLimiter(limits), rcmgr.WithMetricsDisabled(),
		rcmgr.WithConnRateLimiters(&rate.Limiter{GlobalLimit: rate.Limit{RPS: 100, Burst: MaxConnections}}),
		rcmgr.WithLimitPerSubnet(
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: 32, ConnCount: maxPerAddress}},
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: 56, ConnCount: MaxConnections}}))
	if err != nil {
		return nil, err
	}
	connections, err := connmgr.NewConnManager(MaxConnections/2, MaxConnections*3/4)
	if err != nil {
		return nil, errors.Join(err, resources.Close())
	}
	return libp2p.New(append(extra,
		// NoListenAddrs would turn circuits off. The dials that fail in an outage would be taken for a network that
		// blocks UDP.
		libp2p.EnableRelay(), libp2p.UDPBlackHoleSuccessCounter(nil), libp2p.IPv6BlackHoleSuccessCounter(nil),
		libp2p.Identity(key), libp2p.UserAgent(userAgent), libp2p.NoListenAddrs, libp2p.DisableMetrics(),
		// TLS, and so QUIC, fails between clocks that are over an hour apart. Noise has no certificates.
		libp2p.Security(noise.ID, noise.New), libp2p.Security(libp2ptls.ID, libp2ptls.New),
		libp2p.Transport(quic.NewTransport),
		// With port reuse, a second program could listen on our port and take half of our guests.
		libp2p.Transport(tcp.NewTCPTransport, tcp.DisableReuseport()),
		libp2p.ResourceManager(resources), libp2p.ConnectionManager(connections), libp2p.ConnectionGater(g),
	)...)
}

func newEndpoint(identity ed25519.PrivateKey, g *gate, extra ...libp2p.Option) (*Endpoint, error) {
	h, err := newHost(identity, g, extra)
	if err != nil {
		return nil, err
	}
	return endpointOf(h, g), nil
}

// useMachine gives the host this device's own sockets.
func (h *Host) useMachine() error {
	peers, peersErr := address.ParsePeers(h.config.Peers)
	given, relaysErr := address.ParsePeers(h.config.Relays)
	entry, err := entryOf(h.config.Bootstrap, given)
	if err := cmp.Or(peersErr, relaysErr, err); err != nil {
		return err
	}
	online := h.Mode == Internet
	h.peers, h.entry, h.Addrs.indoors = peers, entry.with(h.config.Contacts), entry.isLocal()
	h.Relays.used, h.Relays.given = online || len(given) > 0, given
	g := &gate{open: online}
	for _, p := range slices.Concat(peers, given) {
		g.allow(p)
		g.friends = append(g.friends, p.ID)
	}
	options := slices.Concat(h.Relays.options(), h.Addrs.options(online), []libp2p.Option{h.config.Simulated})
	if h.Endpoint, err = newEndpoint(h.config.Identity, g, options...); err == nil && h.Relays.used {
		h.punching = newPuncher(h.Endpoint, h.Addrs, h.Circle)
	}
	return err
}

func (a *Addresses) options(online bool) []libp2p.Option {
	if !online {
		return []libp2p.Option{libp2p.AddrsFactory(address.WithInterfaces)}
	}
	mapPorts := func(n network.Network) basichost.NATManager {
		a.mapper = basichost.NewNATManager(n)
		return a.mapper
	}
	return []libp2p.Option{libp2p.NATManager(mapPorts), libp2p.AddrsFactory(a.introduction)}
}

func (r *Relays) options() []libp2p.Option {
	if !r.used {
		return nil
	}
	return []libp2p.Option{
		// Otherwise no reservation is made until AutoNAT has reached a verdict.
		libp2p.ForceReachabilityPrivate(),
		libp2p.EnableAutoRelayWithPeerSource(r.candidates, autorelay.WithNumRelays(max(2, min(len(r.given), 3))),
			autorelay.WithMinCandidates(1),
			autorelay.WithBootDelay(0), autorelay.WithMinInterval(RedialPause*2), autorelay.WithBackoff(time.Second)),
	}
}
