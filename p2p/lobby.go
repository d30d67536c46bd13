package p2p

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	pubsub "github.com/libp2p/go-libp2p-pubsub"
	pb "github.com/libp2p/go-libp2p-pubsub/pb"
	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"

	"rookery/lockstep"
	"rookery/lockstep/canon"
)

const (
	lobbyTopic  = "rookery/lobby/" + wireVersion + "/"
	announceGap = 150 * time.Millisecond // at least this between two presences
)

// The lobby gossips only what changes. Who is still there, and whatever gossip has lost, comes by roll call.
type lobby struct {
	node     *Node
	identity ed25519.PrivateKey
	room     string // its tag
	ticket   ticket
	gossip   *pubsub.PubSub
	topic    *pubsub.Topic
	roster   *roster
	calls    *rollCalls
	chat     chatLog
	limiter  *peerLimiter  // by author
	volume   *peerLimiter  // by sender
	stale    chan struct{} // the status has changed

	mu        sync.Mutex
	status    *Status // nil until the first Announce, and after leaving
	serial    serial
	presence  []byte // as last signed
	abroad    []byte // the same, for other networks: without local addresses
	content   []byte // of that, without the serial
	overtaken bool   // an earlier run's serial has been passed
}

func joinLobby(n *Node, identity ed25519.PrivateKey, room Room) (*lobby, error) {
	l := &lobby{
		node: n, identity: identity, room: room.tag(), ticket: ticket(rand.Uint32()), roster: newRoster(n.handler.LobbyChanged), stale: make(chan struct{}, 1),
		limiter: newPeerLimiter(presencePerSecond, presenceBurst), volume: newPeerLimiter(gossipPerSecond, gossipBurst),
		chat: chatLog{limiter: newPeerLimiter(2*chatPerSecond, 2*chatBurst), pace: rate.NewLimiter(chatPerSecond, chatBurst), recent: map[lockstep.Key][]serial{}},
	}
	l.calls = &rollCalls{lobby: l, urgent: make(chan struct{}, 1)}
	// Without flooding, what is published before the mesh forms is lost. The default queues of 32 overflow at a party.
	const queue = 512
	params := pubsub.DefaultGossipSubParams()
	params.Dhi = 32 // a hub's guests have no other way to hear
	gossip, err := pubsub.NewGossipSub(n.ctx, n.host, pubsub.WithGossipSubParams(params), pubsub.WithFloodPublish(true),
		pubsub.WithMessageSignaturePolicy(pubsub.StrictNoSign), pubsub.WithNoAuthor(), pubsub.WithMessageIdFn(messageID),
		pubsub.WithMaxMessageSize(lockstep.MaxFrame), pubsub.WithPeerOutboundQueueSize(queue), pubsub.WithValidateQueueSize(queue),
		pubsub.WithAppSpecificRpcInspector(l.inspect))
	if err != nil {
		return nil, err
	}
	l.gossip = gossip
	if err := gossip.RegisterTopicValidator(l.topicName(), l.validate, pubsub.WithValidatorInline(true)); err != nil {
		return nil, err
	}
	if l.topic, err = gossip.Join(l.topicName()); err != nil {
		return nil, err
	}
	events, eventsErr := l.topic.EventHandler()
	// The validator takes each message in, so there is nothing to read.
	_, err = l.topic.Relay()
	if err := errors.Join(eventsErr, err); err != nil {
		return nil, err
	}
	n.workers.Go(func() { l.watch(events) })
	n.workers.Go(l.announce)
	n.workers.Go(l.calls.run)
	return l, nil
}

func (l *lobby) topicName() string { return lobbyTopic + l.room }

func messageID(m *pb.Message) string {
	sum := sha256.Sum256(m.Data)
	return string(sum[:12])
}

// Announce tells the lobby about this player, now and until the next call.
func (n *Node) Announce(status Status) {
	n.lobby.mu.Lock()
	n.lobby.status = &status
	n.lobby.mu.Unlock()
	wake(n.lobby.stale)
}

// validate runs before a message is passed on.
func (l *lobby) validate(_ context.Context, sender peer.ID, m *pubsub.Message) pubsub.ValidationResult {
	a, err := readAnnouncement(l.topicName(), m.Data)
	if err != nil {
		l.node.offend(sender)
		return pubsub.ValidationReject
	}
	held, known := l.roster.find(a.author)
	limiter, replayed := l.limiter, known && (a.Serial < held.Serial || a.Serial == held.Serial && time.Since(held.heard) > forgetAfter)
	if a.Chat != nil {
		limiter, replayed = l.chat.limiter, l.chat.repeats(a)
	}
	// A replay must not use up its author's allowance.
	switch author := peerOf(a.author); {
	case replayed:
		return pubsub.ValidationIgnore
	case !limiter.allow(author):
		// A peer that passes on another's flood has let through no more than its own limit does.
		if sender == author {
			l.node.offend(sender)
		}
		return pubsub.ValidationIgnore
	case a.Chat != nil:
		l.chat.add(a, a.author == l.node.key || slices.Contains(a.Chat.To, l.ticket))
		l.node.handler.LobbyChanged()
	default:
		l.note(sighting{signed: a, heard: time.Now(), via: sender})
	}
	return pubsub.ValidationAccept
}

func (l *lobby) note(s sighting) {
	if s.author != l.node.key {
		l.roster.note(s)
		return
	}
	// The lobby remembers a later presence of ours, so the clock has been set back. Only once is it passed,
	// or two devices with one identity would never stop.
	l.mu.Lock()
	defer l.mu.Unlock()
	if s.Serial > l.serial && !l.overtaken {
		l.serial, l.content, l.overtaken = s.Serial, nil, true
		wake(l.stale)
	}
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

func (l *lobby) current() *Status {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.status
}

// own is this node's latest presence, or nil before the first.
func (l *lobby) own() []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.presence
}

func (l *lobby) ownAbroad() []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.abroad
}

// sign needs the lock.
func (l *lobby) sign(a announcement) []byte {
	l.serial = max(l.serial+1, serial(time.Now().UnixMilli()))
	a.Serial = l.serial
	return lockstep.State(l.identity, l.topicName(), a)
}

// renew signs a presence, if the status or the addresses have changed.
func (l *lobby) renew() (presence []byte, renewed bool) {
	addrs := l.node.ownAddrs()
	l.mu.Lock()
	defer l.mu.Unlock()
	a := announcement{Status: l.status, Addrs: packAddrs(addrs), Ticket: l.ticket}
	if content := canon.Encode(a); l.status != nil && !bytes.Equal(content, l.content) {
		if l.node.mode == Internet {
			// It is signed first, so that a peer who gets both keeps the fuller one.
			l.abroad = l.sign(announcement{Status: l.status, Addrs: packAddrs(l.node.published(addrs))})
		}
		l.content, l.presence = content, l.sign(a)
		return l.presence, true
	}
	return nil, false
}

func (l *lobby) announce() {
	const addressPoll = 4 * time.Second
	for first := true; ; {
		select {
		case <-l.node.ctx.Done():
			return
		case <-l.stale:
		case <-time.After(addressPoll):
		}
		if presence, renewed := l.renew(); renewed {
			_ = l.topic.Publish(l.node.ctx, presence) // a roll call makes good a loss
			if first {
				wake(l.calls.urgent)
			}
			first = false
			sleep(l.node.ctx, announceGap)
		}
	}
}

// leave hands a farewell to a few neighbours, who pass it on. Gossip would not say when it has left the machine.
func (l *lobby) leave() {
	const patience = 300 * time.Millisecond
	l.mu.Lock()
	announced := l.presence != nil
	l.status = nil
	if announced {
		l.presence = l.sign(announcement{})
		l.abroad = l.presence
	}
	l.mu.Unlock()
	if announced {
		ctx, cancel := context.WithTimeout(l.node.ctx, patience)
		defer cancel()
		var calls sync.WaitGroup
		for _, id := range l.calls.someNeighbours(fanOut) {
			calls.Go(func() { _ = l.calls.exchange(ctx, id) }) // otherwise the silence tells
		}
		calls.Wait()
	}
}

func (l *lobby) watch(events *pubsub.TopicEventHandler) {
	for {
		event, err := events.NextPeerEvent(l.node.ctx)
		switch {
		case err != nil:
			return
		case event.Type == pubsub.PeerJoin:
			l.calls.start(event.Peer)
		default:
			l.calls.loads.Delete(event.Peer)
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
