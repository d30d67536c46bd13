package p2p

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/p2p/protocol/holepunch"
	"github.com/libp2p/go-libp2p/p2p/protocol/identify"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// A puncher is libp2p's hole punching. The node starts that itself, because the host's own cannot be asked to try again,
// and a first try often comes before a new address or a port mapping is known.
type puncher struct {
	node    *Node
	service *holepunch.Service

	mu   sync.Mutex
	seen map[network.Conn]multiaddr // where the other end of each connection sees this node
}

func startPuncher(n *Node) (*puncher, error) {
	introductions, err := n.host.EventBus().Subscribe(new(event.EvtPeerIdentificationCompleted))
	if err != nil {
		return nil, err
	}
	p := &puncher{node: n, seen: map[network.Conn]multiaddr{}}
	context.AfterFunc(n.ctx, func() { _ = introductions.Close() })
	n.workers.Go(func() {
		for e := range introductions.Out() {
			p.note(e.(event.EvtPeerIdentificationCompleted))
		}
	})
	ids := n.host.(interface{ IDService() identify.IDService }).IDService()
	p.service, err = holepunch.NewService(discreet{n.host, n.mayLearnAddress}, ids, p.addrs, holepunch.DirectDialTimeout(relayDial))
	return p, err
}

// discreet is the host as hole punching gets it. That begins by itself with whoever comes through a relay, and shows
// this node's address both in its first message and by dialling.
type discreet struct {
	host.Host
	permits func(peer.ID) bool
}

var errStranger = errors.New("a stranger is not met directly")

func (d discreet) Connect(ctx context.Context, to peer.AddrInfo) error {
	if !d.permits(to.ID) && !d.dialled(to.ID) {
		return errStranger
	}
	return d.Host.Connect(ctx, to)
}

func (d discreet) NewStream(ctx context.Context, to peer.ID, ids ...protocol.ID) (network.Stream, error) {
	if !d.permits(to) {
		return nil, errStranger
	}
	return d.Host.NewStream(ctx, to, ids...)
}

func (d discreet) dialled(id peer.ID) bool {
	return slices.ContainsFunc(d.Network().ConnsToPeer(id), func(c network.Conn) bool {
		return c.Stat().Direction == network.DirOutbound
	})
}

func (p *puncher) note(e event.EvtPeerIdentificationCompleted) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.seen, func(c network.Conn, _ multiaddr) bool { return c.IsClosed() })
	if isUsable(e.ObservedAddr) && manet.IsPublicAddr(e.ObservedAddr) && !isRelayed(e.Conn) {
		p.seen[e.Conn] = e.ObservedAddr
	}
}

// observed lists where the connected peers see this node, by the newest connection first.
func (p *puncher) observed() (addrs []multiaddr) {
	p.mu.Lock()
	defer p.mu.Unlock()
	newestFirst := func(a, b network.Conn) int { return b.Stat().Opened.Compare(a.Stat().Opened) }
	for _, c := range slices.SortedFunc(maps.Keys(p.seen), newestFirst) {
		if !c.IsClosed() && !slices.ContainsFunc(addrs, p.seen[c].Equal) {
			addrs = append(addrs, p.seen[c])
		}
	}
	return addrs
}

// addrs are for QUIC, since TCP dials from another port than it listens on. Where TCP has won the race to a relay,
// the router is taken to leave QUIC's port as it is, as most do.
func (p *puncher) addrs() []multiaddr {
	const mostObserved = 3
	observed := p.observed()
	if slices.ContainsFunc(observed, isQUIC) {
		observed = slices.DeleteFunc(observed, func(addr multiaddr) bool { return !isQUIC(addr) })
	} else if len(observed) > 0 {
		observed = []multiaddr{ma.Join(observed[0][:1], ma.StringCast(fmt.Sprintf("/udp/%d/quic-v1", p.node.Ports().QUIC)))}
	}
	addrs := slices.Concat(observed[:min(len(observed), mostObserved)], p.node.ownAddrs())
	return slices.DeleteFunc(ma.Unique(addrs), func(addr multiaddr) bool { return isCircuit(addr) || !manet.IsPublicAddr(addr) })
}

func (p *puncher) isReady() bool {
	return slices.Contains(p.node.host.Mux().Protocols(), holepunch.Protocol)
}

// await waits briefly until a punch could work: the other peer offers one as soon as a circuit opens.
func (p *puncher) await(ctx context.Context) {
	const patience = 800 * time.Millisecond
	for began := time.Now(); p != nil && (!p.isReady() || len(p.addrs()) == 0) && time.Since(began) < patience; {
		if !sleep(ctx, 20*time.Millisecond) {
			return
		}
	}
}

// retry is for the end at which a circuit arrived. It does nothing while a punch is under way.
func (p *puncher) retry(id peer.ID) {
	if p != nil && p.isReady() {
		go func() { _ = p.service.DirectConnect(id) }() // the link sees whether it worked
	}
}
