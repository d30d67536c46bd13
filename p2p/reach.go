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
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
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

func (n *Node) connected(id peer.ID) bool { return len(n.host.Network().ConnsToPeer(id)) > 0 }

func (n *Node) hasDirect(id peer.ID) bool {
	return slices.ContainsFunc(n.host.Network().ConnsToPeer(id), func(c network.Conn) bool { return !isRelayed(c) })
}

// dialNow forgets earlier failures: libp2p would otherwise shun an address for up to five minutes.
func (n *Node) dialNow(ctx context.Context, to peer.AddrInfo, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(network.WithAllowLimitedConn(ctx, "rookery"), patience)
	defer cancel()
	if s, ok := n.host.Network().(*swarm.Swarm); ok {
		s.Backoff().Clear(to.ID)
	}
	err := n.host.Connect(ctx, to)
	if !n.connected(to.ID) && ctx.Err() == nil && !errors.As(err, new(*swarm.DialError)) && n.speaksTCP(to.ID) {
		// A peer whose clock is behind refuses our certificate only after the dial has succeeded, and so has won against TCP.
		n.gate.tcpOnly.grant(to.ID, quicRest)
		err = n.host.Connect(ctx, to)
	}
	// A connection whose peer has yet to introduce itself is a connection all the same.
	if n.connected(to.ID) {
		return nil
	}
	return err
}

func (n *Node) speaksTCP(id peer.ID) bool {
	return slices.ContainsFunc(n.host.Peerstore().Addrs(id), func(addr multiaddr) bool { return !isQUIC(addr) && !isCircuit(addr) })
}

// connect tries a peer's own addresses and its relays at once. If all fail, the DHT is asked for others, for the next try.
func (n *Node) connect(ctx context.Context, to peer.AddrInfo) error {
	if n.connected(to.ID) {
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
	attempt(func() error { return n.dialNow(ctx, to, dialTimeout) })
	for _, relay := range n.relaysOf(to) {
		attempt(func() error { return n.dialThrough(ctx, relay, to) })
	}
	if attempts.Wait(); n.connected(to.ID) {
		return nil
	}
	n.directory.locate(to.ID)
	return errors.New("the peer cannot be reached")
}

// relaysOf lists the relays at which a peer may be waiting, and that may be dialled.
func (n *Node) relaysOf(p peer.AddrInfo) (relays []peer.AddrInfo) {
	for _, addr := range slices.Concat(n.host.Peerstore().Addrs(p.ID), p.Addrs) {
		relay, isCircuit := relayOf(addr)
		switch i := slices.IndexFunc(relays, func(known peer.AddrInfo) bool { return known.ID == relay.ID }); {
		case !isCircuit || !n.gate.permits(p.ID, addr):
		case i >= 0:
			relays[i].Addrs = append(relays[i].Addrs, relay.Addrs...)
		case len(relays) < maxRelaysTried:
			relays = append(relays, relay)
		}
	}
	return relays
}

func (n *Node) dialThrough(ctx context.Context, relay, to peer.AddrInfo) error {
	if err := n.probe(ctx, relay, urgentPing); err != nil {
		return err
	}
	n.puncher.await(ctx)
	// libp2p dials no address twice while any dial to the peer runs, as a hole punch may for seconds. So each
	// attempt has an address of its own, in the part after the circuit that relays ignore.
	circuit := ma.StringCast(fmt.Sprintf("/p2p/%v/p2p-circuit/tcp/%d", relay.ID, uint16(n.circuits.Add(1))))
	n.gate.vouched.Store(circuit.String(), true)
	defer n.gate.vouched.Delete(circuit.String())
	defer n.host.Peerstore().SetAddr(to.ID, circuit, 0)
	to.Addrs = []multiaddr{circuit}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// When the relay has refused, the dial would still wait for the peer's own addresses to time out.
	go func(began time.Time) {
		const head = 1200 * time.Millisecond // libp2p gives direct addresses half a second's start
		for wait := head; sleep(ctx, wait); wait = redialPause / 2 {
			if !n.isHopping(relay.ID, began) {
				cancel()
			}
		}
	}(time.Now())
	return n.dialNow(ctx, to, circuitTimeout)
}

// isHopping reports that a circuit has been asked of a relay since some time, and has not failed.
func (n *Node) isHopping(relay peer.ID, since time.Time) bool {
	return slices.ContainsFunc(n.host.Network().ConnsToPeer(relay), func(c network.Conn) bool {
		return slices.ContainsFunc(c.GetStreams(), func(s network.Stream) bool {
			return s.Protocol() == proto.ProtoIDv2Hop && s.Stat().Opened.After(since)
		})
	})
}

// dial opens a stream, with a deadline for its first exchange.
func (n *Node) dial(ctx context.Context, to peer.AddrInfo, id protocol.ID) (network.Stream, error) {
	if err := n.connect(ctx, to); err != nil {
		return nil, err
	}
	return n.open(ctx, to.ID, id)
}

func (n *Node) open(ctx context.Context, to peer.ID, id protocol.ID) (network.Stream, error) {
	ctx, cancel := context.WithTimeout(network.WithNoDial(network.WithAllowLimitedConn(ctx, "rookery"), "connected"), exchangeTimeout)
	defer cancel()
	s, err := n.host.NewStream(ctx, to, id)
	if err == nil {
		_ = s.SetDeadline(time.Now().Add(exchangeTimeout))
	}
	return s, err
}
