// Package p2p gives the rest of the program one Node: who is around, seeks, challenges, invites, and
// links to opponents. It is built from libp2p's own parts, and knows no rule, file or screen.
package p2p

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"

	"rookery/lockstep"
)

// A Mode says how far a node reaches.
type Mode string

// The modes.
const (
	LAN    Mode = "lan"    // finds peers by mDNS, and dials nothing beyond the local network unless told to
	Manual Mode = "manual" // discovers nothing
)

// Config is how a node starts.
type Config struct {
	Identity ed25519.PrivateKey
	Mode     Mode
	Listen   []string // multiaddresses; empty for QUIC and TCP on every interface
	Ports    Ports    // tried first wherever the port is left open, so that old addresses go on working
	Peers    []string // multiaddresses, with /p2p/, to keep connected to
	Handler  Handler
}

// A Handler is the program behind a node. It is called from the node's goroutines.
type Handler interface {
	// LobbyChanged says that Peers has something new. It must not block.
	LobbyChanged()
	// Admit answers a guest who presents a token.
	Admit(Application) (Admission, error)
	// Challenged waits for the player's answer, or for the context, which ends when the challenge is withdrawn.
	Challenged(context.Context, Challenge) (accepted bool)
	// Wanted says that a peer asks for a match that has no link. The handler may open one before it returns.
	Wanted(from lockstep.Key, match lockstep.MatchID, overThere bool)
}

// A Node is this home's presence on the network. Its methods are safe for concurrent use.
type Node struct {
	host    host.Host
	key     lockstep.Key
	handler Handler
	gate    *gate
	lobby   *lobby
	streams *peerLimiter

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	mu    sync.Mutex
	links map[lockstep.MatchID]*Link
}

// Start listens, and begins to look for peers.
func Start(config Config) (*Node, error) {
	if config.Mode != LAN && config.Mode != Manual {
		return nil, fmt.Errorf("this version has the network modes lan and manual, not %.40q", config.Mode)
	}
	peers, err := parsePeers(config.Peers)
	if err != nil {
		return nil, err
	}
	n := &Node{
		key: lockstep.KeyOf(config.Identity), handler: config.Handler, gate: &gate{},
		streams: newPeerLimiter(streamsPerSecond, streamBurst), links: map[lockstep.MatchID]*Link{},
	}
	if n.host, err = newHost(config.Identity, n.gate); err != nil {
		return nil, err
	}
	n.gate.network = n.host.Network()
	n.ctx, n.cancel = context.WithCancel(context.Background())
	n.serve(openProtocol, n.serveOpening)
	n.serve(challengeProtocol, n.serveChallenge)
	n.serve(matchProtocol, n.serveMatch)
	if n.lobby, err = joinLobby(n); err == nil {
		err = listen(n.host, config.Listen, config.Ports)
	}
	if err != nil {
		return nil, errors.Join(err, n.Close())
	}
	for _, p := range peers {
		n.gate.allow(p)
		n.workers.Go(func() { n.stayConnected(n.ctx, p, math.MaxInt64) })
	}
	if config.Mode == LAN {
		n.workers.Go(n.discover)
	}
	return n, nil
}

// Close leaves the network. Close each link first, so that its last frames are delivered.
func (n *Node) Close() error {
	n.cancel()
	n.workers.Wait()
	return n.host.Close()
}

// Addrs lists the multiaddresses, with /p2p/, at which the node listens.
func (n *Node) Addrs() (addrs []string) {
	for _, addr := range n.ownAddrs() {
		addrs = append(addrs, fmt.Sprintf("%v/p2p/%v", addr, n.host.ID()))
	}
	return addrs
}

// serve handles a protocol's streams, at a limited rate for each peer.
func (n *Node) serve(id protocol.ID, handle func(network.Stream, lockstep.Key)) {
	n.host.SetStreamHandler(id, func(s network.Stream) {
		from := s.Conn().RemotePeer()
		key, err := keyOf(from)
		if err != nil || !n.streams.allow(from) {
			_ = s.ResetWithError(network.StreamRateLimited)
			return
		}
		_ = s.SetDeadline(time.Now().Add(exchangeTimeout))
		handle(s, key)
	})
}

// stayConnected redials a peer until the context ends, or the peer has been out of reach for too long.
func (n *Node) stayConnected(ctx context.Context, to peer.AddrInfo, patience time.Duration) {
	reached := time.Now()
	for wait := redialPause; time.Since(reached) < patience; wait = min(2*wait, 2*time.Second) {
		if n.host.Network().Connectedness(to.ID) == network.Connected || n.connect(ctx, to) == nil {
			reached = time.Now()
		}
		if !sleep(ctx, wait) {
			return
		}
	}
}

// sleep reports whether the time passed before the context ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
