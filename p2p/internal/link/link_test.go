package link

import (
	"context"
	"errors"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/lockstep/session"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/p2ptest"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

func TestMain(m *testing.M) { p2ptest.Main(m) }

type node struct {
	*reach.Host
	links *Links
}

func startNode(tb testing.TB, config reach.Config, prepare ...func(*reach.Host)) (n node) {
	tb.Helper()
	n.Host = p2ptest.StartHost(tb, config, append(prepare, func(h *reach.Host) {
		n.links = Serve(h, func(lockstep.Key, Hello) {}, func(peer.ID) bool { return false })
	})...)
	return n
}

func (n node) dial(ctx context.Context, to node, service wire.Service) (network.Stream, error) {
	if err := n.Connect(ctx, p2ptest.Info(to.Host)); err != nil {
		return nil, err
	}
	return n.Open(ctx, to.ID(), service)
}

func writeValue[T any](w io.Writer, value T) error {
	_, err := w.Write(wire.AppendFrame(nil, canon.Encode(value)))
	return err
}

var match = lockstep.MatchID{7}

func link(tb testing.TB, from, to node) *Link {
	tb.Helper()
	l := from.links.Open(match, to.Key, address.Texts(to.Addrs.Own()), func() {})
	tb.Cleanup(l.Close)
	return l
}

// await passes over other kinds of signal.
func await(tb testing.TB, l *Link, kind session.SignalKind) session.Signal {
	tb.Helper()
	for timeout := time.After(p2ptest.Patience); ; {
		select {
		case s := <-l.Signals():
			if s.Kind == kind {
				return s
			}
		case <-timeout:
			tb.Fatalf("no signal of kind %d", kind)
		}
	}
}

func TestALinkCarriesFramesAndComesBackOnTheSamePortsAfterARestart(t *testing.T) {
	for _, transport := range []string{p2ptest.OverQUIC, p2ptest.OverTCP} {
		identity := p2ptest.NewIdentity()
		config := reach.Config{Identity: identity, Listen: []string{transport}}
		a, b := startNode(t, reach.Config{Listen: config.Listen}), startNode(t, config)
		fromA := link(t, a, b)
		for _, text := range []string{"before", "after"} {
			// With no address for a, it is a that must dial.
			fromB := b.links.Open(match, a.Key, nil, func() {})
			await(t, fromB, session.Up)
			fromB.Send([]byte(text))
			fromB.Close()
			if got := await(t, fromA, session.Received); string(got.Frame) != text {
				t.Fatalf("%s: got %q", transport, got.Frame)
			}
			await(t, fromA, session.Down)
			config.Ports = b.Addrs.Ports()
			_ = b.Close()
			b = startNode(t, config)
		}
	}
}

func TestOnlyTheOpponentGetsAMatchStream(t *testing.T) {
	a, b, stranger := startNode(t, reach.Config{}), startNode(t, reach.Config{}), startNode(t, reach.Config{})
	link(t, a, b)
	s, err := stranger.dial(t.Context(), a, matchService)
	if err != nil {
		t.Fatal(err)
	}
	if err := writeValue(s, Hello{Match: match}); err != nil {
		t.Fatal(err)
	}
	if _, err := wire.ReadFrame(s); err == nil {
		t.Error("a stranger was let in")
	}
}

func TestASilentOrOversizedStreamIsDropped(t *testing.T) {
	t.Parallel()
	a, b := startNode(t, reach.Config{}), startNode(t, reach.Config{})
	fromA := a.links.Open(match, b.Key, nil, func() {})
	defer fromA.Close()
	for _, sent := range [][]byte{{0, 1, 0, 1}, nil} {
		s, err := b.dial(t.Context(), a, matchService)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := s.Write(append(wire.AppendFrame(nil, canon.Encode(Hello{Match: match})), sent...)); err != nil {
			t.Fatal(err)
		}
		await(t, fromA, session.Up)
		if sent != nil {
			if got := await(t, fromA, session.Refused); !errors.Is(got.Err, wire.ErrTooLarge) {
				t.Errorf("refused with %v", got.Err)
			}
		}
		await(t, fromA, session.Down)
	}
}

func TestWhatALaterVersionAddsToAHelloIsIgnored(t *testing.T) {
	a, b := startNode(t, reach.Config{}), startNode(t, reach.Config{})
	fromA := a.links.Open(match, b.Key, nil, func() {})
	defer fromA.Close()
	s, err := b.dial(t.Context(), a, matchService)
	if err == nil {
		err = writeValue(s, map[int][]byte{1: match[:], 99: []byte("new")})
	}
	if err != nil {
		t.Fatal(err)
	}
	await(t, fromA, session.Up)
}

func TestAStreamWentSilentEvenIfItsTwinTimedOutFirst(t *testing.T) {
	a, b := startNode(t, reach.Config{}), startNode(t, reach.Config{})
	link(t, b, a)
	l := link(t, a, b)
	await(t, l, session.Up)
	for silence, want := range map[time.Duration]bool{
		0:                               false,
		silenceLimit - heartbeatEvery:   true,
		silenceLimit - time.Millisecond: true,
		silenceLimit:                    true,
	} {
		s := &matchStream{Stream: l.latest.Load().Stream, heard: time.Now().Add(-silence)}
		if got := s.wentSilent(); got != want {
			t.Errorf("after %v of silence: %t, want %t", silence, got, want)
		}
	}
}

func TestAWokenNodeListensAgainAndKeepsOnlyTheConnectionsThatItHasHeardFrom(t *testing.T) {
	opponent, neighbour := startNode(t, reach.Config{}), startNode(t, reach.Config{})
	phone := startNode(t, reach.Config{Peers: p2ptest.AsPeer(neighbour.Host)})
	link(t, opponent, phone)
	l := link(t, phone, opponent)
	await(t, l, session.Up)
	p2ptest.Eventually(t, "the neighbour is met", func() bool { return phone.Connected(neighbour.ID()) })
	conns, ports := phone.Network(), phone.Addrs.Ports()
	idle, playing := conns.ConnsToPeer(neighbour.ID())[0], l.newest.Load().Conn()

	conns.(*swarm.Swarm).ListenClose(slices.DeleteFunc(conns.ListenAddresses(),
		func(a ma.Multiaddr) bool { return address.IsQUIC(a) || address.IsCircuit(a) })...)
	phone.links.Wake(time.Second)
	if phone.Addrs.Ports() != ports || idle.IsClosed() {
		t.Errorf("after a moment away the ports are %v, not %v, or a connection has closed", phone.Addrs.Ports(), ports)
	}
	phone.links.Wake(time.Minute)
	if !idle.IsClosed() || playing.IsClosed() {
		t.Errorf("closed: the neighbour's %t, the opponent's %t", idle.IsClosed(), playing.IsClosed())
	}
	p2ptest.Eventually(t, "the neighbour is met again", func() bool { return phone.Connected(neighbour.ID()) })

	// A heartbeat may come between the two steps.
	p2ptest.Eventually(t, "a silent opponent is hung up on", func() bool {
		if s := l.newest.Load(); s != nil {
			s.mu.Lock()
			s.heard = time.Now().Add(-time.Minute)
			s.mu.Unlock()
		}
		phone.links.Wake(time.Minute)
		return playing.IsClosed()
	})
	p2ptest.Eventually(t, "the link is back", func() bool { s := l.newest.Load(); return s != nil && !s.Conn().IsClosed() })
}
