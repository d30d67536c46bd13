package p2p

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/relay"
	"github.com/libp2p/go-libp2p/p2p/protocol/identify"
	manet "github.com/multiformats/go-multiaddr/net"
)

// RelayConfig is how a relay starts.
type RelayConfig struct {
	Identity  ed25519.PrivateKey
	Listen    []string // empty for port 4001 of every interface
	Ports     Ports    // tried first wherever Listen leaves the port open
	Announce  []string // public addresses that lead here, for a machine that does not see its own
	Bootstrap []string // as in Config
	Alone     bool     // join no other DHT unless Bootstrap names one
	// The limits of one circuit. Players renew theirs before either is reached.
	MaxTime  time.Duration
	MaxBytes int64
}

// A Relay helps others meet: it is a circuit relay, a DHT server and an AutoNAT server. What passes through it is encrypted from end to end.
type Relay struct{ node *Node }

// StartRelay listens, and joins the DHT.
func StartRelay(config RelayConfig) (*Relay, error) {
	const usualPort = 4001
	announced, err := parseAddrs(config.Announce)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(announced, func(addr multiaddr) bool { return !isUsable(addr) }); i >= 0 {
		return nil, fmt.Errorf("%v cannot be announced: write it like /ip4/203.0.113.5/udp/4001/quic-v1 or /ip4/203.0.113.5/tcp/4001", announced[i])
	}
	usual := Ports{usualPort, usualPort}
	if len(config.Listen) == 0 {
		config.Ports = usual
	}
	e, err := entryOf(config.Bootstrap, nil)
	if err != nil {
		return nil, err
	}
	limits := relay.DefaultResources()
	limits.Limit = &relay.RelayLimit{Duration: config.MaxTime, Data: config.MaxBytes}
	// A party behind one router shares an address.
	limits.MaxReservations, limits.MaxReservationsPerIP, limits.MaxReservationsPerASN, limits.MaxCircuits = maxConnections, maxPerAddress, maxConnections, 64
	// A player refuses a reservation that its own clock says has ended, and that may be a day ahead.
	limits.ReservationTTL = 26 * time.Hour
	n := &Node{endpoint: endpoint{gate: &gate{open: true}}}
	err = n.startHost(config.Identity, libp2p.EnableRelayService(relay.WithResources(limits), relay.WithACL(playersOnly{n})), libp2p.ForceReachabilityPublic(), libp2p.EnableAutoNATv2(),
		libp2p.AddrsFactory(func(addrs []multiaddr) []multiaddr { return append(slices.Clone(announced), addrs...) }))
	if err != nil {
		return nil, err
	}
	if err = listen(n.host, config.Listen, config.Ports); err == nil && len(config.Listen) == 0 && n.Ports() != usual {
		// Players hold the address, so another port would serve nobody.
		err = fmt.Errorf("port %d is in use: free it, or name another with --listen", usualPort)
	}
	if err == nil {
		// The public DHT has no use for a relay that it cannot reach.
		if len(config.Bootstrap) == 0 && (config.Alone || !slices.ContainsFunc(n.host.Addrs(), manet.IsPublicAddr)) {
			e.first = nil
		}
		n.directory, err = newDirectory(n, n.endpoint, dht.ModeServer, e)
	}
	if err != nil {
		return nil, errors.Join(err, n.Close())
	}
	n.workers.Go(n.directory.stayJoined)
	n.workers.Go(func() { n.directory.keepListed(func() []string { return []string{relaysKey} }) })
	return &Relay{n}, nil
}

// playersOnly keeps a relay from serving the rest of libp2p's network, which would fill it.
type playersOnly struct{ node *Node }

func (p playersOnly) AllowReserve(id peer.ID, _ multiaddr) bool { return p.node.runsRookery(id) }

func (p playersOnly) AllowConnect(from peer.ID, _ multiaddr, _ peer.ID) bool {
	return p.node.runsRookery(from)
}

// runsRookery waits until the peer has introduced itself.
func (n *Node) runsRookery(id peer.ID) bool {
	if h, ok := n.host.(interface{ IDService() identify.IDService }); ok {
		for _, c := range n.host.Network().ConnsToPeer(id) {
			<-h.IDService().IdentifyWait(c)
		}
	}
	agent, _ := n.host.Peerstore().Get(id, "AgentVersion") // then it has not said
	return agent == userAgent
}

// Addrs lists the addresses that players give as --relay or --bootstrap: the public ones, if there are any.
func (r *Relay) Addrs() (texts []string, public bool) {
	addrs := r.node.host.Addrs()
	if public = slices.ContainsFunc(addrs, manet.IsPublicAddr); public {
		addrs = slices.DeleteFunc(addrs, func(addr multiaddr) bool { return !manet.IsPublicAddr(addr) })
	}
	for _, addr := range best(addrs) {
		texts = append(texts, fmt.Sprintf("%v/p2p/%v", addr, r.node.host.ID()))
	}
	return texts, public
}

// Ports gives the relay's ports, to be kept for its next start.
func (r *Relay) Ports() Ports { return r.node.Ports() }

// Close stops the relay, and with it every circuit.
func (r *Relay) Close() error { return r.node.Close() }
