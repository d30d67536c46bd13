package reach

import (
	"context"
	"crypto/ed25519"
	"errors"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/host"
	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	"github.com/libp2p/go-libp2p/p2p/net/connmgr"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"github.com/libp2p/go-libp2p/p2p/protocol/identify"
	"github.com/libp2p/go-libp2p/p2p/security/noise"
	libp2ptls "github.com/libp2p/go-libp2p/p2p/security/tls"
	quic "github.com/libp2p/go-libp2p/p2p/transport/quic"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
	"github.com/libp2p/go-libp2p/x/rate"

	"rookery/p2p/internal/pace"
)

const (
	// MaxConnections suits a hall. libp2p's defaults allow 8 from one IPv6 network, and 64 in all on a small machine.
	MaxConnections = 512
	maxPerAddress  = 64
	// maxDials is for one peer at once. Dials to its addresses may all hang, and must leave room for the one through
	// its relay.
	maxDials  = 64
	userAgent = "rookery"
)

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

// watch hands over some of a host's events, in order, until the tasks end.
func watch(h host.Host, tasks *pace.Group, kinds any, each func(event any)) error {
	events, err := h.EventBus().Subscribe(kinds)
	if err != nil {
		return err
	}
	context.AfterFunc(tasks.Context(), func() { _ = events.Close() })
	tasks.Go(func() {
		for e := range events.Out() {
			each(e)
		}
	})
	return nil
}

func identifier(h host.Host) identify.IDService {
	return h.(interface{ IDService() identify.IDService }).IDService()
}
