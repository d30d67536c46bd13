package lobby

import (
	"context"
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	pubsub "github.com/libp2p/go-libp2p-pubsub"
	pb "github.com/libp2p/go-libp2p-pubsub/pb"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
)

// What one peer may send.
const (
	presencePerSecond, presenceBurst = 10, 30
	chatPerSecond, chatBurst         = 1, 5
	// gossipPerSecond is for all that a peer passes on, whoever wrote it.
	gossipPerSecond, gossipBurst = 500, 2_000
	announceGap                  = 150 * time.Millisecond // at least this between two presences
)

// gossip is a room's GossipSub topic, among neighbours.
type gossip struct {
	*view
	topic   *pubsub.Topic
	chat    *chatLog
	limiter *pace.Limiter // by author
	volume  *pace.Limiter // by sender
}

func joinGossip(v *view, chatChanged func()) (*gossip, error) {
	g := &gossip{
		view: v, chat: newChatLog(chatChanged),
		limiter: pace.NewLimiter(presencePerSecond, presenceBurst), volume: pace.NewLimiter(gossipPerSecond, gossipBurst),
	}
	// Without flooding, what is published before the mesh forms is lost. The default queues of 32 overflow at a party.
	const queue = 512
	params := pubsub.DefaultGossipSubParams()
	params.Dhi = 32 // a hub's guests have no other way to hear
	router, err := pubsub.NewGossipSub(v.host.Tasks.Context(), v.host.Libp2p(),
		pubsub.WithGossipSubParams(params), pubsub.WithFloodPublish(true),
		pubsub.WithMessageSignaturePolicy(pubsub.StrictNoSign), pubsub.WithNoAuthor(), pubsub.WithMessageIdFn(messageID),
		pubsub.WithMaxMessageSize(lockstep.MaxFrame), pubsub.WithPeerOutboundQueueSize(queue),
		pubsub.WithValidateQueueSize(queue), pubsub.WithAppSpecificRpcInspector(g.inspect))
	if err != nil {
		return nil, err
	}
	if err := router.RegisterTopicValidator(v.topicName(), g.validate, pubsub.WithValidatorInline(true)); err != nil {
		return nil, err
	}
	g.topic, err = router.Join(v.topicName())
	return g, err
}

func messageID(m *pb.Message) string {
	sum := sha256.Sum256(m.Data)
	return string(sum[:12])
}

// validate runs before a message is passed on.
func (g *gossip) validate(_ context.Context, sender peer.ID, m *pubsub.Message) pubsub.ValidationResult {
	a, err := readAnnouncement(g.topicName(), m.Data)
	if err != nil {
		g.host.Offend(sender)
		return pubsub.ValidationReject
	}
	held, known := g.roster.find(a.author)
	limiter := g.limiter
	replayed := known && (a.Serial < held.Serial || a.Serial == held.Serial && time.Since(held.heard) > forgetAfter)
	if a.Chat != nil {
		limiter, replayed = g.chat.limiter, g.chat.repeats(a)
	}
	// A replay must not use up its author's allowance.
	switch author := address.PeerOf(a.author); {
	case replayed:
		return pubsub.ValidationIgnore
	case !limiter.Allow(author):
		// A peer that passes on another's flood has let through no more than its own limit does.
		if sender == author {
			g.host.Offend(sender)
		}
		return pubsub.ValidationIgnore
	case a.Chat != nil:
		g.chat.add(a, a.author == g.host.Key || !held.hidden && slices.Contains(a.Chat.To, g.own.ticket))
		g.chat.changed()
	default:
		g.note(sighting{signed: a, heard: time.Now(), via: sender})
	}
	return pubsub.ValidationAccept
}

var errNotHeard = errors.New("the peer is not heard")

// inspect runs before any signature is checked, which is what a flood would cost.
func (g *gossip) inspect(sender peer.ID, rpc *pubsub.RPC) error {
	if g.host.IsBanned(sender) || !g.host.IsNeighbour(sender) {
		return errNotHeard
	}
	for range max(1, len(rpc.Publish)) {
		if !g.volume.Allow(sender) {
			g.host.Offend(sender)
			return errNotHeard
		}
	}
	return nil
}

// keepNeighbours keeps the node connected to a few of the lobby's peers, drawn at random, which keeps every path short.
func (g *gossip) keepNeighbours() {
	const shun = 10 * time.Second
	var tried pace.Passes
	for wait := reach.RedialPause; g.host.Tasks.Sleep(wait); {
		wait = time.Second
		if len(g.topic.ListPeers()) >= enoughNeighbours {
			continue
		}
		strangers := slices.DeleteFunc(g.roster.where((*sighting).nearby), func(s sighting) bool {
			return g.host.HasDirect(s.id) || tried.Has(s.id)
		})
		if len(strangers) > 0 {
			s := strangers[rand.IntN(len(strangers))]
			tried.Grant(s.id, shun)
			local := slices.DeleteFunc(slices.Clone(s.addrs), func(addr ma.Multiaddr) bool {
				return address.IsCircuit(addr) || !address.IsLocal(addr)
			})
			// Another is tried.
			_ = g.host.DialNow(g.host.Tasks.Context(), peer.AddrInfo{ID: s.id, Addrs: local}, reach.DialTimeout)
			wait = reach.RedialPause
		}
	}
}

// mend hangs up on a peer that has dropped out of the topic but is still connected. When one of two connections
// dies, GossipSub forgets the peer's subscription, and only a fresh connection makes the peer state it again.
func (g *gossip) mend(id peer.ID) {
	if g.host.Tasks.Sleep(2*announceGap) && !slices.Contains(g.topic.ListPeers(), id) && g.host.HasDirect(id) {
		_ = g.host.Network().ClosePeer(id)
	}
}
