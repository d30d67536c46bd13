package reach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/proto"
	"github.com/libp2p/go-libp2p/p2p/protocol/ping"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/wire"
)

const (
	// DialTimeout bounds a direct dial.
	DialTimeout = 3 * time.Second
	// RedialPause is the least time between two tries.
	RedialPause = 200 * time.Millisecond
	// circuitTimeout is long, because a circuit takes some eight round trips to set up.
	circuitTimeout = 15 * time.Second
	maxRelaysTried = 6
	quicRest       = 5 * time.Second
)

// DialNow forgets earlier failures: libp2p would otherwise shun an address for up to five minutes.
func (e *Endpoint) DialNow(ctx context.Context, to peer.AddrInfo, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(network.WithAllowLimitedConn(ctx, "rookery"), patience)
	defer cancel()
	if s, ok := e.Network().(*swarm.Swarm); ok {
		s.Backoff().Clear(to.ID)
	}
	err := e.host.Connect(ctx, to)
	if !e.Connected(to.ID) && ctx.Err() == nil && !errors.As(err, new(*swarm.DialError)) && e.speaksTCP(to.ID) {
		// A peer whose clock is behind refuses our certificate only after the dial has succeeded, and so has won
		// against TCP.
		e.gate.tcpOnly.Grant(to.ID, quicRest)
		err = e.host.Connect(ctx, to)
	}
	// A connection whose peer has yet to introduce itself is a connection all the same.
	if e.Connected(to.ID) {
		return nil
	}
	slog.Debug("dial failed", "peer", address.Fingerprint(to.ID), "cause", address.Redact(err))
	return err
}

func (e *Endpoint) speaksTCP(id peer.ID) bool {
	return slices.ContainsFunc(e.AddrsOf(id), func(addr ma.Multiaddr) bool {
		return !address.IsQUIC(addr) && !address.IsCircuit(addr)
	})
}

// Reach tries a peer's own addresses and its relays at once.
func (e *Endpoint) Reach(ctx context.Context, to peer.AddrInfo) error {
	if e.Connected(to.ID) {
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
	direct, endDirect := context.WithCancel(ctx)
	defer endDirect()
	attempt(func() error {
		defer endDirect()
		return e.DialNow(ctx, to, DialTimeout)
	})
	for _, relay := range e.relaysOf(to) {
		attempt(func() error {
			// A direct dial to a router that drops it takes seconds, in which the peer may come back to its relay.
			err := e.dialThrough(ctx, relay, to)
			for err != nil && pace.Sleep(direct, RedialPause) {
				err = e.dialThrough(ctx, relay, to)
			}
			return err
		})
	}
	attempts.Wait()
	if e.Connected(to.ID) {
		return nil
	}
	return errors.New("the peer cannot be reached")
}

// relaysOf lists the relays at which a peer may be waiting, and that may be dialled.
func (e *Endpoint) relaysOf(p peer.AddrInfo) (relays []peer.AddrInfo) {
	for _, addr := range slices.Concat(e.AddrsOf(p.ID), p.Addrs) {
		relay, relayed := address.RelayOf(addr)
		switch i := slices.IndexFunc(relays, func(known peer.AddrInfo) bool { return known.ID == relay.ID }); {
		case !relayed || !e.gate.permits(p.ID, addr):
		case i >= 0:
			relays[i].Addrs = append(relays[i].Addrs, relay.Addrs...)
		case len(relays) < maxRelaysTried:
			relays = append(relays, relay)
		}
	}
	return relays
}

func (e *Endpoint) dialThrough(ctx context.Context, relay, to peer.AddrInfo) error {
	if err := e.probe(ctx, relay, UrgentPing); err != nil {
		return err
	}
	e.punching.await(ctx)
	// libp2p dials no address twice while any dial to the peer runs, as a hole punch may for seconds. So each
	// attempt has an address of its own, in the part after the circuit that relays ignore.
	circuit := ma.StringCast(fmt.Sprintf("/p2p/%v/p2p-circuit/tcp/%d", relay.ID, uint16(e.gate.circuits.Add(1))))
	e.gate.vouched.Store(circuit.String(), true)
	defer e.gate.vouched.Delete(circuit.String())
	defer e.host.Peerstore().SetAddr(to.ID, circuit, 0)
	to.Addrs = []ma.Multiaddr{circuit}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// When the relay has refused, the dial would still wait for the peer's own addresses to time out.
	go func(began time.Time) {
		const head = 1200 * time.Millisecond // libp2p gives direct addresses half a second's start
		for wait := head; pace.Sleep(ctx, wait); wait = RedialPause / 2 {
			if !e.isHopping(relay.ID, began) {
				cancel()
			}
		}
	}(time.Now())
	return e.DialNow(ctx, to, circuitTimeout)
}

// isHopping reports that a circuit has been asked of a relay since some time, and has not failed.
func (e *Endpoint) isHopping(relay peer.ID, since time.Time) bool {
	return slices.ContainsFunc(e.Network().ConnsToPeer(relay), func(c network.Conn) bool {
		return slices.ContainsFunc(c.GetStreams(), func(s network.Stream) bool {
			return s.Protocol() == proto.ProtoIDv2Hop && s.Stat().Opened.After(since)
		})
	})
}

// probe makes sure of a live connection to a relay.
func (e *Endpoint) probe(ctx context.Context, relay peer.AddrInfo, patience time.Duration) error {
	if e.Connected(relay.ID) && e.isSilent(ctx, relay.ID, patience) {
		_ = e.Network().ClosePeer(relay.ID)
	}
	return e.DialNow(ctx, relay, relayDial)
}

// Ping gives nil if the peer was heard. A refusal counts: a relay may limit pings, or not speak them.
// The end of the connection under a ping does not, as that is how a dead peer's times out.
func (e *Endpoint) Ping(ctx context.Context, id peer.ID, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(network.WithNoDial(ctx, "ping"), patience)
	defer cancel()
	result := <-ping.Ping(ctx, e.host, id)
	reset, isReset := errors.AsType[*network.StreamError](result.Error)
	if isReset && reset.Remote || wire.IsOtherVersion(result.Error) {
		return nil
	}
	return cmp.Or(ctx.Err(), result.Error)
}

// isSilent reports that a ping has waited in vain.
func (e *Endpoint) isSilent(ctx context.Context, id peer.ID, patience time.Duration) bool {
	return errors.Is(e.Ping(ctx, id, patience), context.DeadlineExceeded) && ctx.Err() == nil
}
