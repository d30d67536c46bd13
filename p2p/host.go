package p2p

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/peer"
	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	"github.com/libp2p/go-libp2p/p2p/net/connmgr"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"github.com/libp2p/go-libp2p/p2p/security/noise"
	libp2ptls "github.com/libp2p/go-libp2p/p2p/security/tls"
	quic "github.com/libp2p/go-libp2p/p2p/transport/quic"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
	"github.com/libp2p/go-libp2p/x/rate"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
)

const (
	// maxConnections suits a hall. libp2p's defaults allow 8 from one IPv6 network, and 64 in all on a small machine.
	maxConnections = 512
	maxPerAddress  = 64
	// maxDials is for one peer at once. Dials to its addresses may all hang, and must leave room for the one through its relay.
	maxDials  = 64
	userAgent = "rookery"
)

// libp2p has no option for this.
func init() { swarm.DefaultPerPeerRateLimit = maxDials }

func (n *Node) startHost(identity ed25519.PrivateKey, extra ...libp2p.Option) (err error) {
	n.ctx, n.cancel = context.WithCancel(context.Background())
	n.key, n.started = lockstep.KeyOf(identity), time.Now()
	if n.endpoint, err = newEndpoint(identity, n.gate, extra...); err != nil {
		n.cancel()
	}
	return err
}

func newHost(identity ed25519.PrivateKey, g *gate, extra []libp2p.Option) (host.Host, error) {
	key, err := crypto.UnmarshalEd25519PrivateKey(identity)
	if err != nil {
		return nil, err
	}
	party := rcmgr.ResourceLimits{Conns: maxConnections, ConnsInbound: maxConnections, ConnsOutbound: maxConnections, FD: maxConnections}
	each := rcmgr.ResourceLimits{Conns: maxDials, ConnsOutbound: maxDials, FD: maxDials}
	limits := rcmgr.PartialLimitConfig{System: party, Transient: party, PeerDefault: each}.Build(rcmgr.DefaultLimits.AutoScale())
	resources, err := rcmgr.NewResourceManager(rcmgr.NewFixedLimiter(limits), rcmgr.WithMetricsDisabled(),
		rcmgr.WithConnRateLimiters(&rate.Limiter{GlobalLimit: rate.Limit{RPS: 100, Burst: maxConnections}}),
		rcmgr.WithLimitPerSubnet(
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: 32, ConnCount: maxPerAddress}},
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: 56, ConnCount: maxConnections}}))
	if err != nil {
		return nil, err
	}
	connections, err := connmgr.NewConnManager(maxConnections/2, maxConnections*3/4)
	if err != nil {
		return nil, errors.Join(err, resources.Close())
	}
	return libp2p.New(append(extra,
		// NoListenAddrs would turn circuits off. The dials that fail in an outage would be taken for a network that blocks UDP.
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

// Ports are the ports on which a node listens.
type Ports struct {
	QUIC uint16 `json:"quic"`
	TCP  uint16 `json:"tcp"`
}

// Ports gives the node's ports, to be kept for its next start.
func (n *Node) Ports() Ports { return portsOf(n.host) }

func portsOf(h host.Host) (ports Ports) {
	for _, addr := range h.Network().ListenAddresses() {
		for _, part := range addr {
			if port := ports.field(part.Code()); port != nil {
				*port = uint16(part.RawValue()[0])<<8 | uint16(part.RawValue()[1])
			}
		}
	}
	return ports
}

func (p *Ports) field(protocolCode int) *uint16 {
	return map[int]*uint16{ma.P_UDP: &p.QUIC, ma.P_TCP: &p.TCP}[protocolCode]
}

// fill puts the ports where an address has port 0.
func (p Ports) fill(addr ma.Multiaddr) (filled ma.Multiaddr) {
	for _, part := range addr {
		if port := p.field(part.Code()); port != nil && part.Value() == "0" {
			part = ma.StringCast(fmt.Sprintf("/%s/%d", part.Protocol().Name, *port))[0]
		}
		filled = append(filled, part)
	}
	return filled
}

func anyPort(addr ma.Multiaddr) (open ma.Multiaddr) {
	for _, part := range addr {
		if new(Ports).field(part.Code()) != nil {
			part = ma.StringCast("/" + part.Protocol().Name + "/0")[0]
		}
		open = append(open, part)
	}
	return open
}

func listen(h host.Host, texts []string, ports Ports) error {
	told := len(texts) > 0
	if !told {
		texts = []string{"/ip4/0.0.0.0/udp/0/quic-v1", "/ip4/0.0.0.0/tcp/0", "/ip6/::/udp/0/quic-v1", "/ip6/::/tcp/0"}
	}
	addrs, failure := parseAddrs(texts)
	if failure != nil {
		return failure
	}
	for _, addr := range addrs {
		err := h.Network().Listen(ports.fill(addr))
		if err != nil {
			err = h.Network().Listen(addr)
		}
		if err != nil {
			// Of the default addresses one is enough: many machines lack IPv6.
			failure = fmt.Errorf("cannot listen on %v: %w", addr, err)
			if told {
				return failure
			}
		}
		bound := portsOf(h)
		ports = Ports{cmp.Or(bound.QUIC, ports.QUIC), cmp.Or(bound.TCP, ports.TCP)}
	}
	if portsOf(h) == (Ports{}) {
		return failure
	}
	return nil
}

func peerOf(key lockstep.Key) peer.ID {
	// Neither call can fail on 32 bytes.
	public, _ := crypto.UnmarshalEd25519PublicKey(key[:])
	id, _ := peer.IDFromPublicKey(public)
	return id
}

func keyOf(id peer.ID) (lockstep.Key, error) {
	public, err := id.ExtractPublicKey()
	if err != nil || public.Type() != crypto.Ed25519 {
		return lockstep.Key{}, errors.New("the peer's identity is not an Ed25519 key")
	}
	raw, err := public.Raw()
	return lockstep.Key(raw), err
}
