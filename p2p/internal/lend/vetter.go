package lend

import (
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/transport"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/lobby"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/tunnel"
)

const (
	// A refusal is short, as the peer may be about to appear in the lobby.
	openFor, shutFor = 5 * time.Second, 250 * time.Millisecond
	proofLasts       = 10 * time.Minute
	probePatience    = time.Second
	maxVerdicts      = 4_096
	maxHeld          = 8 // datagrams that wait for one verdict
)

// A vetter says where guests' datagrams may go, and whence they may come. A guest is in the lobby too, and could
// announce the address of a printer. So an address is open only once a QUIC handshake there has shown the key of a
// player who announces it.
type vetter struct {
	host    *reach.Host
	tasks   *pace.Group
	isOwn   func(netip.AddrPort) bool
	players func() []lobby.Player
	// The prober has a key of its own: a peer takes a second connection of the desktop's to mean that the first is dead.
	prober  transport.Transport
	closers []io.Closer

	mu       sync.Mutex
	verdicts map[netip.AddrPort]*verdict
}

type verdict struct {
	open, pending bool
	until         time.Time
	held          []func()
	proof
}

// A proof is who was found at an address, and when.
type proof struct {
	of peer.ID
	at time.Time
}

func newVetter(
	host *reach.Host, tasks *pace.Group, bind netip.Addr, isOwn func(netip.AddrPort) bool, players func() []lobby.Player,
) (*vetter, error) {
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(bind, 0)))
	if err != nil {
		return nil, err
	}
	_, identity, _ := ed25519.GenerateKey(nil) // the system's source does not fail
	prober, sockets, err := reach.NewQUIC(identity, socket, nil)
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return &vetter{
		host: host, tasks: tasks, isOwn: isOwn, players: players, prober: prober, closers: []io.Closer{sockets, socket},
		verdicts: map[netip.AddrPort]*verdict{},
	}, nil
}

func (v *vetter) close() {
	for _, c := range v.closers {
		_ = c.Close() // nothing is left to send
	}
}

// pass delivers a datagram if its other end is open: at once, or when that has been found out.
func (v *vetter) pass(other netip.AddrPort, deliver func()) {
	if v.isOpen(other, deliver) {
		deliver()
	}
}

func (v *vetter) isOpen(other netip.AddrPort, later func()) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	now, known := time.Now(), v.verdicts[other]
	if known == nil {
		if len(v.verdicts) == maxVerdicts {
			maps.DeleteFunc(v.verdicts, func(_ netip.AddrPort, k *verdict) bool { return !k.pending && !k.isFresh(now) })
		}
		if len(v.verdicts) == maxVerdicts {
			return false
		}
		known = &verdict{}
		v.verdicts[other] = known
	}
	if now.After(known.until) && !known.pending {
		// An address that is in use stays open while it is looked at again.
		known.pending, known.open = true, known.isFresh(now)
		last := known.proof
		v.tasks.Go(func() { v.settle(known, v.examine(other, last)) })
	}
	if known.pending && !known.open && len(known.held) < maxHeld {
		known.held = append(known.held, later)
	}
	return known.open
}

func (k *verdict) isFresh(now time.Time) bool { return k.open && now.Before(k.until.Add(openFor)) }

func (v *vetter) settle(known *verdict, found verdict) {
	v.mu.Lock()
	held := known.held
	*known = found
	v.mu.Unlock()
	for _, deliver := range held {
		if found.open {
			deliver()
		}
	}
}

func (v *vetter) examine(other netip.AddrPort, last proof) verdict {
	addr := address.OfQUIC(other)
	open := func(p proof) verdict { return verdict{open: true, until: time.Now().Add(openFor), proof: p} }
	if v.isOwn(other) {
		return open(proof{})
	}
	claimants := slices.DeleteFunc(v.players(), func(p lobby.Player) bool {
		return !slices.ContainsFunc(p.Addrs, addr.Equal)
	})
	for _, p := range claimants {
		if address.PeerOf(p.Key) == last.of && time.Since(last.at) < proofLasts {
			return open(last)
		}
	}
	for _, p := range claimants {
		if id := address.PeerOf(p.Key); address.IsLocal(addr) && v.finds(id, other) {
			return open(proof{id, time.Now()})
		}
	}
	return verdict{until: time.Now().Add(shutFor)}
}

func (v *vetter) finds(id peer.ID, at netip.AddrPort) bool {
	ctx, cancel := context.WithTimeout(v.tasks.Context(), probePatience)
	defer cancel()
	addr := address.OfQUIC(at)
	if tunnel.MayBeLent(at.Port()) && !v.host.Connected(id) {
		// Another desktop would pass nothing from the prober to its guest.
		_ = v.host.DialNow(ctx, peer.AddrInfo{ID: id, Addrs: []ma.Multiaddr{addr}}, probePatience)
	}
	if slices.ContainsFunc(v.host.Network().ConnsToPeer(id),
		func(c network.Conn) bool { return addr.Equal(c.RemoteMultiaddr()) }) {
		return true
	}
	conn, err := v.prober.Dial(ctx, addr, id)
	if err == nil {
		_ = conn.Close() // the handshake was all
	}
	return err == nil
}
