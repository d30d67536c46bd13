package reach

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/p2p/protocol/holepunch"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/pace"
)

// punching is how an endpoint turns a circuit into a direct connection.
type punching interface {
	start(*pace.Group) error
	close()
	await(context.Context)
	welcome(network.Conn)
	retry(peer.ID)
	observed() []ma.Multiaddr
}

// noPunching is for an endpoint that waits at no relay.
type noPunching struct{}

func (noPunching) start(*pace.Group) error  { return nil }
func (noPunching) close()                   {}
func (noPunching) await(context.Context)    {}
func (noPunching) welcome(network.Conn)     {}
func (noPunching) retry(peer.ID)            {}
func (noPunching) observed() []ma.Multiaddr { return nil }

// A puncher is libp2p's hole punching. It is started here, because the host's own cannot be asked to try again,
// and a first try often comes before a new address or a port mapping is known.
type puncher struct {
	endpoint *Endpoint
	own      *Addresses
	circle   *circle.Policy
	invited  pace.Passes // peers who have shown a token
	service  atomic.Pointer[holepunch.Service]

	mu   sync.Mutex
	seen map[network.Conn]ma.Multiaddr // where the other end of each connection sees this host
}

func newPuncher(e *Endpoint, own *Addresses, policy *circle.Policy) *puncher {
	return &puncher{endpoint: e, own: own, circle: policy, seen: map[network.Conn]ma.Multiaddr{}}
}

func (p *puncher) start(tasks *pace.Group) error {
	h := p.endpoint.host
	note := func(e any) { p.note(e.(event.EvtPeerIdentificationCompleted)) }
	if err := watch(h, tasks, new(event.EvtPeerIdentificationCompleted), note); err != nil {
		return err
	}
	service, err := holepunch.NewService(discreet{h, p.mayLearnAddress}, identifier(h), p.addrs,
		holepunch.DirectDialTimeout(relayDial))
	p.service.Store(service)
	return err
}

func (p *puncher) close() {
	if service := p.service.Load(); service != nil {
		_ = service.Close() // it never fails
	}
}

// mayLearnAddress reports that a peer who has come through a relay may be met directly.
func (p *puncher) mayLearnAddress(id peer.ID) bool {
	key, err := address.KeyOf(id)
	return err == nil &&
		(p.circle.IsPlaying(key) || p.invited.Has(id) || p.endpoint.IsNeighbour(id) || p.circle.IsOpenTo(key))
}

func (p *puncher) welcome(c network.Conn) {
	const lasts = time.Hour
	isNew := p.invited.Grant(c.RemotePeer(), lasts)
	if isNew && address.IsRelayed(c) && c.Stat().Direction == network.DirInbound {
		p.retry(c.RemotePeer())
	}
}

// discreet is the host as hole punching gets it. That begins by itself with whoever comes through a relay, and shows
// this host's address both in its first message and by dialling.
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
	maps.DeleteFunc(p.seen, func(c network.Conn, _ ma.Multiaddr) bool { return c.IsClosed() })
	if address.IsUsable(e.ObservedAddr) && manet.IsPublicAddr(e.ObservedAddr) && !address.IsRelayed(e.Conn) {
		p.seen[e.Conn] = e.ObservedAddr
	}
}

// observed lists where the connected peers see this host, by the newest connection first.
func (p *puncher) observed() (addrs []ma.Multiaddr) {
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
func (p *puncher) addrs() []ma.Multiaddr {
	const mostObserved = 3
	observed := p.observed()
	if slices.ContainsFunc(observed, address.IsQUIC) {
		observed = slices.DeleteFunc(observed, func(addr ma.Multiaddr) bool { return !address.IsQUIC(addr) })
	} else if len(observed) > 0 {
		observed = []ma.Multiaddr{ma.Join(observed[0][:1],
			ma.StringCast(fmt.Sprintf("/udp/%d/quic-v1", p.own.Ports().QUIC)))}
	}
	addrs := slices.Concat(observed[:min(len(observed), mostObserved)], p.own.Own())
	return slices.DeleteFunc(ma.Unique(addrs), func(addr ma.Multiaddr) bool {
		return address.IsCircuit(addr) || !manet.IsPublicAddr(addr)
	})
}

func (p *puncher) isReady() bool {
	return p.service.Load() != nil && slices.Contains(p.endpoint.host.Mux().Protocols(), holepunch.Protocol)
}

// await waits briefly until a punch could work: the other peer offers one as soon as a circuit opens.
func (p *puncher) await(ctx context.Context) {
	const patience = 800 * time.Millisecond
	for began := time.Now(); (!p.isReady() || len(p.addrs()) == 0) && time.Since(began) < patience; {
		if !pace.Sleep(ctx, 20*time.Millisecond) {
			return
		}
	}
}

// retry is for the end at which a circuit arrived. It does nothing while a punch is under way.
func (p *puncher) retry(id peer.ID) {
	if p.isReady() {
		go func() { _ = p.service.Load().DirectConnect(id) }() // the link sees whether it worked
	}
}
