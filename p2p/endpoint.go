package p2p

import (
	"context"
	"crypto/ed25519"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
)

// An endpoint is one identity on the network: a libp2p host behind its gate.
type endpoint struct {
	host host.Host
	gate *gate
}

func newEndpoint(identity ed25519.PrivateKey, g *gate, extra ...libp2p.Option) (endpoint, error) {
	h, err := newHost(identity, g, extra)
	if err != nil {
		return endpoint{}, err
	}
	g.network = h.Network()
	return endpoint{h, g}, nil
}

func (e endpoint) connected(id peer.ID) bool { return len(e.host.Network().ConnsToPeer(id)) > 0 }

func (e endpoint) hasDirect(id peer.ID) bool {
	return slices.ContainsFunc(e.host.Network().ConnsToPeer(id), func(c network.Conn) bool { return !isRelayed(c) })
}

// dialNow forgets earlier failures: libp2p would otherwise shun an address for up to five minutes.
func (e endpoint) dialNow(ctx context.Context, to peer.AddrInfo, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(network.WithAllowLimitedConn(ctx, "rookery"), patience)
	defer cancel()
	if s, ok := e.host.Network().(*swarm.Swarm); ok {
		s.Backoff().Clear(to.ID)
	}
	err := e.host.Connect(ctx, to)
	if !e.connected(to.ID) && ctx.Err() == nil && !errors.As(err, new(*swarm.DialError)) && e.speaksTCP(to.ID) {
		// A peer whose clock is behind refuses our certificate only after the dial has succeeded, and so has won against TCP.
		e.gate.tcpOnly.grant(to.ID, quicRest)
		err = e.host.Connect(ctx, to)
	}
	// A connection whose peer has yet to introduce itself is a connection all the same.
	if e.connected(to.ID) {
		return nil
	}
	return err
}

func (e endpoint) speaksTCP(id peer.ID) bool {
	return slices.ContainsFunc(e.host.Peerstore().Addrs(id), func(addr multiaddr) bool { return !isQUIC(addr) && !isCircuit(addr) })
}
