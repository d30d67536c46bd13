package p2p

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"rookery/lockstep/session"
)

// The floods that one peer can send another. Each call sends a little.
var floods = map[string]func(ctx context.Context, from, to *Node){
	"streams": func(ctx context.Context, from, to *Node) {
		if s, err := from.dial(ctx, to.Invite(Token{}).peer(), challengeProtocol); err == nil {
			_, _ = s.Write([]byte{0, 0, 0, 1, 0})
			_, _ = readFrame(s)
			_ = s.Reset()
		}
	},
	"lobby": func(ctx context.Context, from, _ *Node) {
		_ = from.lobby.topic.Publish(ctx, from.signed(announcement{Status: &Status{}}))
	},
}

// startFlooder is a node that has none of its own limits.
func startFlooder(tb testing.TB, victim *Node) *Node {
	tb.Helper()
	flooder := startNode(tb, Config{Peers: victim.Addrs()})
	if err := flooder.lobby.gossip.UnregisterTopicValidator(flooder.lobby.topicName()); err != nil {
		tb.Fatal(err)
	}
	eventually(tb, "the flooder joined", func() bool { return slices.Contains(flooder.lobby.topic.ListPeers(), victim.host.ID()) })
	return flooder
}

func linkedPair(tb testing.TB) (victim *Node, own, theirs *Link) {
	tb.Helper()
	victim, opponent := startNode(tb, Config{}), startNode(tb, Config{})
	own, theirs = link(tb, victim, opponent), opponent.Link(match, victim.key, nil, func() {})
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
			eventually(t, "the flooder is cut off", func() bool {
				for range 50 {
					flood(t.Context(), flooder, victim)
				}
				exchange(t, own, theirs)
				return !victim.connected(flooder.host.ID())
			})
			// A stream opens without a word from the other end, so only an answer shows that it was let in.
			s, err := flooder.dial(t.Context(), victim.Invite(Token{}).peer(), clockProtocol)
			if err == nil {
				_, err = readFrame(s)
			}
			if err == nil || victim.connected(flooder.host.ID()) {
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
					for sleep(ctx, 10*time.Millisecond) {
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
