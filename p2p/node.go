// Package p2p gives the rest of the program one Node: who is around, seeks, challenges, invites, and
// links to opponents. It is built from libp2p's own parts, and knows no rule, file or screen.
package p2p

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	basichost "github.com/libp2p/go-libp2p/p2p/host/basic"

	"rookery/lockstep"
)

// A Mode says how far a node reaches.
type Mode string

// The modes.
const (
	LAN      Mode = "lan"      // finds peers by mDNS, and dials nothing beyond the local network unless told to
	Internet Mode = "internet" // adds port mapping, relays, hole punching and the DHT
	Manual   Mode = "manual"   // discovers nothing
)

// Check reports a mode that there is not.
func (m Mode) Check() error {
	if m != LAN && m != Internet && m != Manual {
		return fmt.Errorf("the network modes are lan, internet or manual, not %.40q", m)
	}
	return nil
}

// Config is how a node starts.
type Config struct {
	Identity  ed25519.PrivateKey
	Mode      Mode
	Listen    []string // multiaddresses; empty for QUIC and TCP on every interface
	Ports     Ports    // tried first wherever the port is left open, so that old addresses go on working
	Peers     []string // multiaddresses, with /p2p/, to keep connected to
	Relays    []string // the same, of relays to wait at
	Bootstrap []string // the same, of the DHT's first peers; empty for the relays alone, or with none the public ones
	Contacts  Contacts // from the last run
	Room      Room
	Handler   Handler

	examining bool
	simulated libp2p.Option // a network to use in the place of the machine's, which has no mDNS
}

// A Handler is the program behind a node. It is called from the node's goroutines.
type Handler interface {
	// LobbyChanged says that Peers, Strangers or Chat has something new. It must not block.
	LobbyChanged()
	// Admit answers a guest who presents a token.
	Admit(Application) (Admission, error)
	// Challenged waits for the player's answer, or for the context, which ends when the challenge is withdrawn.
	Challenged(context.Context, Challenge) (accepted bool)
	// Wanted says that a peer asks for a match that has no link. The handler may open one before it returns.
	Wanted(from lockstep.Key, hello Hello)
	// LedgerDiffers says that a neighbour shares other rated records than this home does. It must not block.
	LedgerDiffers(lockstep.Key, Ledger)
}

// A Node is this home's presence on the network. Its methods are safe for concurrent use.
type Node struct {
	endpoint
	key      lockstep.Key
	handler  Handler
	lobby    *lobby
	mode     Mode
	started  time.Time
	friends  []peer.ID // named by the player
	identity ed25519.PrivateKey
	circle   atomic.Pointer[Circle]
	invited  passes // peers who have shown a token
	// indoors says that the DHT is itself on the local network, so that local addresses may be published there.
	indoors bool

	listening []multiaddr // as it started
	woken     chan struct{}

	streams, offences *peerLimiter

	// These are nil in the modes that do without them.
	relays    *relays
	puncher   *puncher
	directory *directory
	mapper    basichost.NATManager

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	mu    sync.Mutex
	links map[lockstep.MatchID]*Link
}

// Start listens, and begins to look for peers.
func Start(config Config) (*Node, error) { return start(config, func(*Node) error { return nil }) }

// start calls prepare before the node has any connection.
func start(config Config, prepare func(*Node) error) (*Node, error) {
	if err := config.Mode.Check(); err != nil {
		return nil, err
	}
	peers, peersErr := parsePeers(config.Peers)
	given, relaysErr := parsePeers(config.Relays)
	entry, err := entryOf(config.Bootstrap, given)
	if err := cmp.Or(peersErr, relaysErr, err); err != nil {
		return nil, err
	}
	n := &Node{
		endpoint: endpoint{gate: &gate{open: config.Mode == Internet}},
		mode:     config.Mode, handler: config.Handler, links: map[lockstep.MatchID]*Link{}, woken: make(chan struct{}, 1),
		streams: newPeerLimiter(streamsPerSecond, streamBurst), offences: newPeerLimiter(offencesPerSecond, offenceBurst),
	}
	n.identity, n.indoors = config.Identity, entry.isLocal()
	n.circle.Store(&Circle{})
	for _, p := range slices.Concat(peers, given) {
		n.gate.allow(p)
		n.friends = append(n.friends, p.ID)
	}
	if err := n.startHost(config.Identity, append(n.options(given), config.simulated)...); err != nil {
		return nil, err
	}
	if n.lobby, err = joinLobby(n, config.Identity, config.Room); err == nil {
		n.serveAll()
		err = cmp.Or(n.watchStrangers(), prepare(n), listen(n.host, config.Listen, config.Ports))
		n.listening = n.host.Network().ListenAddresses()
	}
	if err == nil && n.relays != nil {
		n.puncher, err = startPuncher(n)
	}
	if err == nil && config.Mode == Internet {
		n.directory, err = n.joinDHT(entry.with(config.Contacts), config.examining)
	}
	if err != nil {
		return nil, errors.Join(err, n.Close())
	}
	for _, p := range peers {
		n.workers.Go(func() { n.stayConnected(n.ctx, p, math.MaxInt64, n.connected) })
	}
	if config.Mode != Manual && !config.examining {
		n.workers.Go(n.lobby.befriend)
		if config.simulated == nil {
			n.workers.Go(n.discover)
		}
	}
	n.reachOut(config.examining)
	return n, nil
}

func (n *Node) serveAll() {
	n.serve(openProtocol, n.serveOpening)
	n.serve(challengeProtocol, n.serveChallenge)
	n.serve(matchProtocol, n.serveMatch)
	n.serve(presenceProtocol, n.servePresence)
	n.serve(clockProtocol, serveClock)
	n.Serve(rollCall, n.lobby.calls.serve)
}

func (n *Node) options(given []peer.AddrInfo) (options []libp2p.Option) {
	if n.mode == Internet || len(given) > 0 {
		n.relays = &relays{node: n, given: given, ready: make(chan struct{})}
		options = n.relays.options()
	}
	if n.mode == Internet {
		options = append(options, libp2p.NATManager(func(net network.Network) basichost.NATManager {
			n.mapper = basichost.NewNATManager(net)
			return n.mapper
		}))
		return append(options, libp2p.AddrsFactory(n.introduction))
	}
	return append(options, libp2p.AddrsFactory(withInterfaces))
}

// reachOut starts what only a node with relays, or in mode Internet, does. A quiet one lists nothing and seeks nobody.
func (n *Node) reachOut(quiet bool) {
	if n.relays != nil {
		close(n.relays.ready)
		n.workers.Go(func() {
			for sleep(n.ctx, idlePing) {
				n.checkRelays(n.ctx, idlePing)
			}
		})
	}
	d := n.directory
	if d == nil {
		return
	}
	n.workers.Go(d.stayJoined)
	n.workers.Go(d.findRelays)
	if quiet {
		return
	}
	n.workers.Go(func() { d.keepListed(n.meetingPlaces) })
	n.workers.Go(func() { d.keepListed(func() []string { return []string{n.lobby.seeksKey()} }) })
	n.workers.Go(n.lobby.findSeekers)
	n.workers.Go(n.lobby.askAround)
}

// Close leaves the network. Close each link first, so that its last frames are delivered.
func (n *Node) Close() error {
	if n.lobby != nil && n.ctx.Err() == nil {
		n.lobby.leave()
	}
	n.cancel()
	n.workers.Wait()
	n.directory.close()
	if n.puncher != nil && n.puncher.service != nil {
		_ = n.puncher.service.Close() // it never fails
	}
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
			n.offend(from)
			return
		}
		_ = s.SetDeadline(time.Now().Add(exchangeTimeout))
		handle(s, key)
	})
}

// stayConnected redials a peer, unless it is near enough, until the context ends, or the peer has been out of reach for too long.
func (n *Node) stayConnected(ctx context.Context, to peer.AddrInfo, patience time.Duration, nearEnough func(peer.ID) bool) {
	reached := time.Now()
	for wait := redialPause; time.Since(reached) < patience; wait = min(2*wait, 2*time.Second) {
		if nearEnough(to.ID) || n.connect(ctx, to) == nil {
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
