package p2p

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/proto"
	ma "github.com/multiformats/go-multiaddr"
)

const (
	dialTimeout = 3 * time.Second
	redialPause = 200 * time.Millisecond
	// circuitTimeout is long, because a circuit takes some eight round trips to set up.
	circuitTimeout = 15 * time.Second
	maxRelaysTried = 6
	quicRest       = 5 * time.Second
)

// dial opens a stream, with a deadline for its first exchange.
func (n *Node) dial(ctx context.Context, to peer.AddrInfo, id protocol.ID) (network.Stream, error) {
	if err := n.connect(ctx, to); err != nil {
		return nil, err
	}
	return n.open(ctx, to.ID, id)
}

// connect asks the DHT for other addresses if it fails, for the next try.
func (n *Node) connect(ctx context.Context, to peer.AddrInfo) error {
	err := n.reach(ctx, to, n.puncher)
	if err != nil {
		n.directory.locate(to.ID)
	}
	return err
}

// reach tries a peer's own addresses and its relays at once. The puncher may be nil.
func (e endpoint) reach(ctx context.Context, to peer.AddrInfo, p *puncher) error {
	if e.connected(to.ID) {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var attempts sync.WaitGroup
	attempt := func(dial func() error) {
		attempts.Go(func() {
			if dial() == nil {
				cancel()
			}
		})
	}
	attempt(func() error { return e.dialNow(ctx, to, dialTimeout) })
	for _, relay := range e.relaysOf(to) {
		attempt(func() error { return e.dialThrough(ctx, relay, to, p) })
	}
	attempts.Wait()
	if e.connected(to.ID) {
		return nil
	}
	return errors.New("the peer cannot be reached")
}

// relaysOf lists the relays at which a peer may be waiting, and that may be dialled.
func (e endpoint) relaysOf(p peer.AddrInfo) (relays []peer.AddrInfo) {
	for _, addr := range slices.Concat(e.host.Peerstore().Addrs(p.ID), p.Addrs) {
		relay, isCircuit := relayOf(addr)
		switch i := slices.IndexFunc(relays, func(known peer.AddrInfo) bool { return known.ID == relay.ID }); {
		case !isCircuit || !e.gate.permits(p.ID, addr):
		case i >= 0:
			relays[i].Addrs = append(relays[i].Addrs, relay.Addrs...)
		case len(relays) < maxRelaysTried:
			relays = append(relays, relay)
		}
	}
	return relays
}

func (e endpoint) dialThrough(ctx context.Context, relay, to peer.AddrInfo, p *puncher) error {
	if err := e.probe(ctx, relay, urgentPing); err != nil {
		return err
	}
	p.await(ctx)
	// libp2p dials no address twice while any dial to the peer runs, as a hole punch may for seconds. So each
	// attempt has an address of its own, in the part after the circuit that relays ignore.
	circuit := ma.StringCast(fmt.Sprintf("/p2p/%v/p2p-circuit/tcp/%d", relay.ID, uint16(e.gate.circuits.Add(1))))
	e.gate.vouched.Store(circuit.String(), true)
	defer e.gate.vouched.Delete(circuit.String())
	defer e.host.Peerstore().SetAddr(to.ID, circuit, 0)
	to.Addrs = []multiaddr{circuit}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// When the relay has refused, the dial would still wait for the peer's own addresses to time out.
	go func(began time.Time) {
		const head = 1200 * time.Millisecond // libp2p gives direct addresses half a second's start
		for wait := head; sleep(ctx, wait); wait = redialPause / 2 {
			if !e.isHopping(relay.ID, began) {
				cancel()
			}
		}
	}(time.Now())
	return e.dialNow(ctx, to, circuitTimeout)
}

// isHopping reports that a circuit has been asked of a relay since some time, and has not failed.
func (e endpoint) isHopping(relay peer.ID, since time.Time) bool {
	return slices.ContainsFunc(e.host.Network().ConnsToPeer(relay), func(c network.Conn) bool {
		return slices.ContainsFunc(c.GetStreams(), func(s network.Stream) bool {
			return s.Protocol() == proto.ProtoIDv2Hop && s.Stat().Opened.After(since)
		})
	})
}

func (e endpoint) open(ctx context.Context, to peer.ID, id protocol.ID) (network.Stream, error) {
	ctx, cancel := context.WithTimeout(network.WithNoDial(network.WithAllowLimitedConn(ctx, "rookery"), "connected"), exchangeTimeout)
	defer cancel()
	s, err := e.host.NewStream(ctx, to, id)
	if err == nil {
		_ = s.SetDeadline(time.Now().Add(exchangeTimeout))
	}
	return s, err
}
