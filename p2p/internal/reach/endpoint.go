package reach

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/identify"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/wire"
)

const (
	// MaxConnections suits a hall. libp2p's defaults allow 8 from one IPv6 network, and 64 in all on a small machine.
	MaxConnections = 512
	userAgent      = "rookery"
)

// A peer that has more than this refused is cut off.
const offencesPerSecond, offenceBurst, banLasts = 1, 100, time.Minute

// An Endpoint is one identity on the network: a libp2p host behind its gate. Each keeps its own bans, or a ban would
// show whose alias is whose.
type Endpoint struct {
	host     host.Host
	gate     *gate
	offences *pace.Limiter
	punching punching
}

func endpointOf(h host.Host, g *gate) *Endpoint {
	g.network = h.Network()
	return &Endpoint{h, g, pace.NewLimiter(offencesPerSecond, offenceBurst), noPunching{}}
}

// Libp2p is the host, for a library that wants it whole.
func (e *Endpoint) Libp2p() host.Host { return e.host }

// ID is the endpoint's own.
func (e *Endpoint) ID() peer.ID { return e.host.ID() }

// Network has the connections.
func (e *Endpoint) Network() network.Network { return e.host.Network() }

// AddrsOf lists where a peer is known to listen.
func (e *Endpoint) AddrsOf(id peer.ID) []ma.Multiaddr { return e.host.Peerstore().Addrs(id) }

// Connected reports any connection to a peer.
func (e *Endpoint) Connected(id peer.ID) bool { return len(e.Network().ConnsToPeer(id)) > 0 }

// HasDirect reports a connection that needs no relay.
func (e *Endpoint) HasDirect(id peer.ID) bool {
	return slices.ContainsFunc(e.Network().ConnsToPeer(id), func(c network.Conn) bool { return !address.IsRelayed(c) })
}

// IsNeighbour reports a peer who is on this network, or whom the player has named.
func (e *Endpoint) IsNeighbour(id peer.ID) bool {
	near := func(c network.Conn) bool { return !address.IsRelayed(c) && address.IsLocal(c.RemoteMultiaddr()) }
	return e.gate.everyoneIsNear || slices.Contains(e.gate.friends, id) ||
		slices.ContainsFunc(e.Network().ConnsToPeer(id), near)
}

// MismatchOf finds none for a peer that has yet to list its protocols.
func (e *Endpoint) MismatchOf(id peer.ID) wire.Mismatch {
	spoken, _ := e.host.Peerstore().GetProtocols(id)
	return wire.MismatchOf(spoken)
}

// WatchPeers names each peer that has connected, introduced itself or gone, until the tasks end.
func (e *Endpoint) WatchPeers(tasks *pace.Group, changed func(peer.ID)) error {
	kinds := []any{new(event.EvtPeerIdentificationCompleted), new(event.EvtPeerConnectednessChanged)}
	return watch(e.host, tasks, kinds, func(news any) {
		switch news := news.(type) {
		case event.EvtPeerIdentificationCompleted:
			changed(news.Peer)
		case event.EvtPeerConnectednessChanged:
			changed(news.Peer)
		}
	})
}

// Allow lets addresses that the player gave be dialled in any mode.
func (e *Endpoint) Allow(p peer.AddrInfo) { e.gate.allow(p) }

// Dialable gives those of a peer's addresses that the gate lets through, to be stored with a match.
func (e *Endpoint) Dialable(id peer.ID, addrs []ma.Multiaddr) []string {
	refused := func(addr ma.Multiaddr) bool { return !e.gate.permits(id, addr) }
	return address.Texts(address.Best(slices.DeleteFunc(slices.Clone(addrs), refused)))
}

// Offend notes that something of a peer's was refused, and cuts off one that keeps it up.
func (e *Endpoint) Offend(id peer.ID) {
	if id != e.ID() && !e.offences.Allow(id) && e.gate.banned.Grant(id, banLasts) {
		slog.Info("peer banned", "peer", address.Fingerprint(id), "for", banLasts)
		// GossipSub's own loop may be the caller, and closing waits for that.
		go func() { _ = e.Network().ClosePeer(id) }()
	}
}

// IsBanned reports a peer that has been cut off.
func (e *Endpoint) IsBanned(id peer.ID) bool { return e.gate.banned.Has(id) }

// Welcome lets a peer who has shown a token meet this endpoint directly.
func (e *Endpoint) Welcome(c network.Conn) { e.punching.welcome(c) }

// Punch tries again for a direct connection. It is for the end at which a circuit arrived.
func (e *Endpoint) Punch(id peer.ID) { e.punching.retry(id) }

func (e *Endpoint) hangUp(except []peer.ID) {
	for _, id := range e.Network().Peers() {
		if !slices.Contains(except, id) {
			_ = e.Network().ClosePeer(id)
		}
	}
}

// Open opens a stream to a connected peer, with a deadline for its first exchange.
func (e *Endpoint) Open(ctx context.Context, to peer.ID, service wire.Service) (network.Stream, error) {
	ctx, cancel := context.WithTimeout(network.WithNoDial(network.WithAllowLimitedConn(ctx, "rookery"), "connected"),
		wire.ExchangeTimeout)
	defer cancel()
	s, err := e.host.NewStream(ctx, to, service.Protocol())
	if err == nil {
		_ = s.SetDeadline(time.Now().Add(wire.ExchangeTimeout))
	}
	return s, err
}

// CallConnected dials nothing. The call is cut when the context ends.
func (e *Endpoint) CallConnected(ctx context.Context, to peer.ID, service wire.Service) (*wire.Call, error) {
	s, err := e.Open(ctx, to, service)
	if err != nil {
		return nil, err
	}
	return e.call(ctx, s)
}

func (e *Endpoint) call(ctx context.Context, s network.Stream) (*wire.Call, error) {
	key, err := address.KeyOf(s.Conn().RemotePeer())
	if err != nil {
		return nil, errors.Join(err, s.Reset())
	}
	return wire.NewCall(ctx, e, s, key), nil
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
