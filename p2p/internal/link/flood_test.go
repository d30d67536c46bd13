package link

import (
	"context"
	"crypto/ed25519"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	pubsub "github.com/libp2p/go-libp2p-pubsub"
	pb "github.com/libp2p/go-libp2p-pubsub/pb"
	"github.com/libp2p/go-libp2p/core/network"

	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/p2p/internal/lobby"
	"rookery/p2p/internal/p2ptest"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// echo answers with the number that it is sent.
const echo wire.Service = "echo"

// A flooder is a peer that has none of its own limits.
type flooder struct {
	node
	identity ed25519.PrivateKey
	topic    *pubsub.Topic
	serial   atomic.Int64
}

// The floods that one peer can send another. Each call sends a little.
var floods = map[string]func(ctx context.Context, from *flooder, to node){
	"streams": func(ctx context.Context, from *flooder, to node) {
		if s, err := from.dial(ctx, to, echo); err == nil {
			_ = askEcho(s)
			_ = s.Reset()
		}
	},
	"lobby": func(ctx context.Context, from *flooder, _ node) {
		presence := map[int]any{1: from.serial.Add(1), 2: lobby.Status{}}
		_ = from.topic.Publish(ctx, lockstep.State(from.identity, from.topic.String(), presence))
	},
}

func askEcho(s network.Stream) error {
	_, _ = s.Write(wire.AppendFrame(nil, []byte{0, 7}))
	_, err := wire.ReadFrame(s)
	return err
}

func startFlooder(tb testing.TB, victim node) *flooder {
	tb.Helper()
	f := &flooder{identity: p2ptest.NewIdentity()}
	f.node = startNode(tb, reach.Config{Identity: f.identity, Peers: p2ptest.AsPeer(victim.Host)}, func(h *reach.Host) {
		gossip, err := pubsub.NewGossipSub(h.Tasks.Context(), h.Libp2p(), pubsub.WithFloodPublish(true),
			pubsub.WithMessageSignaturePolicy(pubsub.StrictNoSign), pubsub.WithNoAuthor(),
			pubsub.WithPeerOutboundQueueSize(512),
			pubsub.WithMessageIdFn(func(m *pb.Message) string { return string(m.Data) }))
		if err == nil {
			f.topic, err = gossip.Join("rookery/lobby/2/")
		}
		if err != nil {
			tb.Fatal(err)
		}
	})
	p2ptest.Eventually(tb, "the flooder joined", func() bool { return slices.Contains(f.topic.ListPeers(), victim.ID()) })
	return f
}

type deaf struct{}

func (deaf) LobbyChanged()                            {}
func (deaf) LedgerDiffers(lockstep.Key, lobby.Ledger) {}

func linkedPair(tb testing.TB) (victim node, own, theirs *Link) {
	tb.Helper()
	identity := p2ptest.NewIdentity()
	victim = startNode(tb, reach.Config{Identity: identity}, func(h *reach.Host) {
		if _, err := lobby.Join(h, identity, "", deaf{}); err != nil {
			tb.Fatal(err)
		}
		h.Serve(echo, func(c *wire.Call) {
			if n, err := wire.Receive[int](c, 0); err == nil {
				_ = wire.Send(c, n)
			}
		})
	})
	opponent := startNode(tb, reach.Config{})
	own, theirs = link(tb, victim, opponent), opponent.links.Open(match, victim.Key, nil, func() {})
	tb.Cleanup(theirs.Close)
	await(tb, own, session.Up)
	await(tb, theirs, session.Up)
	return victim, own, theirs
}

func exchange(tb testing.TB, own, theirs *Link) {
	tb.Helper()
	theirs.Send([]byte("move"))
	await(tb, own, session.Received)
	own.Send([]byte("reply"))
	await(tb, theirs, session.Received)
}

func TestAPeerThatFloodsIsCutOffAndAMatchGoesOn(t *testing.T) {
	for name, flood := range floods {
		t.Run(name, func(t *testing.T) {
			victim, own, theirs := linkedPair(t)
			flooder, stream := startFlooder(t, victim), own.newest.Load()
			p2ptest.Eventually(t, "the flooder is cut off", func() bool {
				for range 50 {
					flood(t.Context(), flooder, victim)
				}
				exchange(t, own, theirs)
				return !victim.Connected(flooder.ID())
			})
			// A stream opens without a word from the other end, so only an answer shows that it was let in.
			s, err := flooder.dial(t.Context(), victim, echo)
			if err == nil {
				err = askEcho(s)
			}
			if err == nil || victim.Connected(flooder.ID()) {
				t.Error("the flooder was let back in")
			}
			exchange(t, own, theirs)
			if own.newest.Load() != stream {
				t.Error("the match lost its stream")
			}
		})
	}
}

// The flooder shares this machine's processors, so it pauses between bursts.
func BenchmarkExchangeUnderFlood(b *testing.B) {
	for name, flood := range floods {
		b.Run(name, func(b *testing.B) {
			victim, own, theirs := linkedPair(b)
			flooder := startFlooder(b, victim)
			var spans [2][]time.Duration
			measure := func(into *[]time.Duration) {
				for range 500 {
					began := time.Now()
					exchange(b, own, theirs)
					*into = append(*into, time.Since(began))
					time.Sleep(time.Millisecond)
				}
			}
			for b.Loop() {
				measure(&spans[0])
				ctx, stop := context.WithCancel(b.Context())
				var flooding sync.WaitGroup
				flooding.Go(func() {
					for pace.Sleep(ctx, 10*time.Millisecond) {
						for range 10 {
							flood(ctx, flooder, victim)
						}
					}
				})
				measure(&spans[1])
				stop()
				flooding.Wait()
			}
			b.ReportMetric(0, "ns/op")
			for i, unit := range []string{"quiet-µs", "flooded-µs"} {
				slices.Sort(spans[i])
				b.ReportMetric(spans[i][len(spans[i])/2].Seconds()*1e6, unit)
			}
		})
	}
}
