package p2p

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	pubsub "github.com/libp2p/go-libp2p-pubsub"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/lockstep/canon"
)

const (
	lobbyTopic      = "rookery/lobby/1"
	maxPresenceSize = 4 << 10
	maxLobby        = 1_000
	// MaxSeeks is how many seeks one peer may list.
	MaxSeeks = 4

	announceEvery = 4 * time.Second
	announceGap   = 150 * time.Millisecond // at least this between two announcements
	forgetAfter   = 10 * time.Second       // checked at each announcement, so a silent peer is gone within 15 s
)

// A Seek is an open offer of a match.
type Seek struct {
	_          struct{} `cbor:",toarray"`
	Token      Token
	Conditions lockstep.Conditions
}

// A Status is what a player tells the lobby.
type Status struct {
	Name    string `cbor:"1,keyasint"`
	Playing bool   `cbor:"2,keyasint,omitempty"`
	Seeks   []Seek `cbor:"3,keyasint,omitempty"`
}

// A Peer is another player in the lobby. The name is plain text; the seeks' conditions are unchecked.
type Peer struct {
	Key lockstep.Key
	Status
	addrs []ma.Multiaddr
}

// Label is the peer's name and fingerprint.
func (p Peer) Label() string { return lockstep.Label(p.Name, p.Key) }

// Invite is the way to take one of the peer's seeks.
func (p Peer) Invite(s Seek) Invite {
	return Invite{Host: p.Key, Token: s.Token, Internet: slices.ContainsFunc(p.addrs, isCircuit), addrs: p.addrs}
}

type presence struct {
	Status Status   `cbor:"1,keyasint"`
	Addrs  [][]byte `cbor:"2,keyasint,omitempty"`
}

type sighting struct {
	Peer
	raw    []byte
	serial []byte // nil if the peer was asked
	at     time.Time
}

type lobby struct {
	node    *Node
	gossip  *pubsub.PubSub
	topic   *pubsub.Topic
	limiter *peerLimiter  // by author
	volume  *peerLimiter  // by sender
	stale   chan struct{} // our last announcement needs repeating

	mu     sync.Mutex
	status *Status // nil until the first Announce
	seen   map[peer.ID]sighting
}

func joinLobby(n *Node) (*lobby, error) {
	l := &lobby{
		node: n, limiter: newPeerLimiter(presencePerSecond, presenceBurst), volume: newPeerLimiter(gossipPerSecond, gossipBurst),
		stale: make(chan struct{}, 1), seen: map[peer.ID]sighting{},
	}
	// Without flooding, what is published before the mesh forms is lost. The default queues of 32 overflow at a party.
	const queue = 512
	gossip, err := pubsub.NewGossipSub(n.ctx, n.host, pubsub.WithFloodPublish(true), pubsub.WithMessageSignaturePolicy(pubsub.StrictSign),
		pubsub.WithMaxMessageSize(lockstep.MaxFrame), pubsub.WithPeerOutboundQueueSize(queue), pubsub.WithValidateQueueSize(queue),
		pubsub.WithAppSpecificRpcInspector(l.inspect))
	if err != nil {
		return nil, err
	}
	l.gossip = gossip
	if err := gossip.RegisterTopicValidator(lobbyTopic, l.validate, pubsub.WithValidatorInline(true)); err != nil {
		return nil, err
	}
	if l.topic, err = gossip.Join(lobbyTopic); err != nil {
		return nil, err
	}
	events, eventsErr := l.topic.EventHandler()
	messages, err := l.topic.Subscribe(pubsub.WithBufferSize(queue))
	if err := errors.Join(eventsErr, err); err != nil {
		return nil, err
	}
	n.workers.Go(func() { l.read(messages) })
	n.workers.Go(func() { l.watch(events) })
	n.workers.Go(l.announce)
	return l, nil
}

// Announce tells the lobby about this player, now and until the next call.
func (n *Node) Announce(status Status) {
	n.lobby.mu.Lock()
	n.lobby.status = &status
	n.lobby.mu.Unlock()
	wake(n.lobby.stale)
}

// Peers lists the other players in the lobby, by name.
func (n *Node) Peers() (peers []Peer) {
	n.lobby.mu.Lock()
	defer n.lobby.mu.Unlock()
	for _, s := range n.lobby.seen {
		peers = append(peers, s.Peer)
	}
	slices.SortFunc(peers, func(a, b Peer) int { return cmp.Or(cmp.Compare(a.Name, b.Name), bytes.Compare(a.Key[:], b.Key[:])) })
	return peers
}

// validate runs after GossipSub has checked the author's signature, and before the message is passed on.
func (l *lobby) validate(_ context.Context, sender peer.ID, m *pubsub.Message) pubsub.ValidationResult {
	if !l.limiter.allow(m.GetFrom()) {
		// A peer that passes on another's flood has let through no more than its own limit does.
		if sender == m.GetFrom() {
			l.node.offend(sender)
		}
		return pubsub.ValidationIgnore
	}
	p, ok := readPresence(m.GetFrom(), m.Data)
	if !ok {
		l.node.offend(sender)
		return pubsub.ValidationReject
	}
	m.ValidatorData = p
	return pubsub.ValidationAccept
}

var errNotHeard = errors.New("the peer is not heard")

// inspect runs before any signature is checked, which is what a flood would cost.
func (l *lobby) inspect(sender peer.ID, rpc *pubsub.RPC) error {
	if l.node.gate.banned.has(sender) || !l.node.isNeighbour(sender) {
		return errNotHeard
	}
	for range max(1, len(rpc.Publish)) {
		if !l.volume.allow(sender) {
			l.node.offend(sender)
			return errNotHeard
		}
	}
	return nil
}

func readPresence(author peer.ID, data []byte) (Peer, bool) {
	key, err := keyOf(author)
	if err != nil || len(data) > maxPresenceSize {
		return Peer{}, false
	}
	p, err := canon.Decode[presence](data)
	p.Status.Name = lockstep.PlainText(p.Status.Name, lockstep.MaxName)
	return Peer{key, p.Status, unpackAddrs(p.Addrs)}, err == nil && len(p.Status.Seeks) <= MaxSeeks
}

func (l *lobby) current() *Status {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.status
}

// own is this node's presence, or nil before the first Announce.
func (l *lobby) own() []byte {
	if status := l.current(); status != nil {
		return canon.Encode(presence{*status, packAddrs(l.node.ownAddrs())})
	}
	return nil
}

func (l *lobby) note(id peer.ID, s sighting) {
	s.at = time.Now()
	l.update(func() bool {
		old, known := l.seen[id]
		// Gossip may overtake itself, and an old presence would bring back a seek that is gone.
		if bytes.Compare(s.serial, old.serial) < 0 || !known && len(l.seen) == maxLobby {
			return false
		}
		l.seen[id] = s
		return !bytes.Equal(old.raw, s.raw)
	})
}

func (l *lobby) read(messages *pubsub.Subscription) {
	for {
		m, err := messages.Next(l.node.ctx)
		if err != nil {
			return
		}
		if p, ok := m.ValidatorData.(Peer); ok && p.Key != l.node.key {
			l.note(m.GetFrom(), sighting{Peer: p, raw: m.Data, serial: m.Seqno})
		}
	}
}

func (l *lobby) watch(events *pubsub.TopicEventHandler) {
	for {
		event, err := events.NextPeerEvent(l.node.ctx)
		switch {
		case err != nil:
			return
		case event.Type == pubsub.PeerJoin:
			wake(l.stale)
		default:
			l.forget(func(id peer.ID, _ sighting) bool { return id == event.Peer })
			l.node.workers.Go(func() { l.mend(event.Peer) })
		}
	}
}

// mend hangs up on a peer that has dropped out of the topic but is still connected. When one of two connections
// dies, GossipSub forgets the peer's subscription, and only a fresh connection makes the peer state it again.
func (l *lobby) mend(id peer.ID) {
	if sleep(l.node.ctx, 2*announceGap) && !slices.Contains(l.topic.ListPeers(), id) && l.node.hasDirect(id) {
		_ = l.node.host.Network().ClosePeer(id)
	}
}

func (l *lobby) update(change func() (changed bool)) {
	l.mu.Lock()
	changed := change()
	l.mu.Unlock()
	if changed {
		l.node.handler.LobbyChanged()
	}
}

func (l *lobby) forget(gone func(peer.ID, sighting) bool) {
	l.update(func() bool {
		before := len(l.seen)
		maps.DeleteFunc(l.seen, gone)
		return len(l.seen) < before
	})
}

func (l *lobby) announce() {
	wait := announceEvery
	for {
		select {
		case <-l.node.ctx.Done():
			return
		case <-l.stale:
			// A newcomer's subscription can arrive before our stream to it is open, so say it once more soon.
			wait = 2 * announceGap
		case <-time.After(wait):
			wait = announceEvery
		}
		l.forget(func(_ peer.ID, s sighting) bool { return time.Since(s.at) > forgetAfter })
		if data := l.own(); data != nil {
			// A lost announcement is made good by the next.
			_ = l.topic.Publish(l.node.ctx, data)
			sleep(l.node.ctx, announceGap)
		}
	}
}
