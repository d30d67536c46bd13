package p2p

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/p2p/protocol/ping"
	ma "github.com/multiformats/go-multiaddr"
	"go.uber.org/goleak"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/lockstep/session"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	overQUIC = "/ip4/127.0.0.1/udp/0/quic-v1"
	overTCP  = "/ip4/127.0.0.1/tcp/0"
	patience = 30 * time.Second
)

// aloof is a program that seats nobody, rudely.
type aloof struct{ bystander }

func (aloof) Admit(Application) (Admission, error) { return Admission{}, errors.New("go\x1b[2J away") }

func startNode(tb testing.TB, config Config) *Node {
	tb.Helper()
	if config.Identity == nil {
		_, config.Identity, _ = ed25519.GenerateKey(nil)
	}
	if config.Listen == nil {
		config.Listen = []string{overQUIC, overTCP}
	}
	config.Mode = Manual
	if config.Handler == nil {
		config.Handler = aloof{}
	}
	n, err := Start(config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = n.Close() })
	return n
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("never: %s", what)
		}
	}
}

var match = lockstep.MatchID{7}

func link(tb testing.TB, from, to *Node) *Link {
	tb.Helper()
	l := from.Link(match, to.key, addrTexts(to.ownAddrs()), func() {})
	tb.Cleanup(l.Close)
	return l
}

// await passes over other kinds of signal.
func await(tb testing.TB, l *Link, kind session.SignalKind) session.Signal {
	tb.Helper()
	for timeout := time.After(patience); ; {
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
	for _, transport := range []string{overQUIC, overTCP} {
		_, identity, _ := ed25519.GenerateKey(nil)
		config := Config{Identity: identity, Listen: []string{transport}}
		a, b := startNode(t, Config{Listen: config.Listen}), startNode(t, config)
		fromA := link(t, a, b)
		for _, text := range []string{"before", "after"} {
			// With no address for a, it is a that must dial.
			fromB := b.Link(match, a.key, nil, func() {})
			await(t, fromB, session.Up)
			fromB.Send([]byte(text))
			fromB.Close()
			if got := await(t, fromA, session.Received); string(got.Frame) != text {
				t.Fatalf("%s: got %q", transport, got.Frame)
			}
			await(t, fromA, session.Down)
			config.Ports = b.Ports()
			_ = b.Close()
			b = startNode(t, config)
		}
	}
}

func TestOnlyTheOpponentGetsAMatchStream(t *testing.T) {
	a, b, stranger := startNode(t, Config{}), startNode(t, Config{}), startNode(t, Config{})
	link(t, a, b)
	s, err := stranger.dial(t.Context(), a.Invite(Token{}).peer(), matchProtocol)
	if err != nil {
		t.Fatal(err)
	}
	if err := writeValue(s, Hello{Match: match}); err != nil {
		t.Fatal(err)
	}
	if _, err := readFrame(s); err == nil {
		t.Error("a stranger was let in")
	}
}

func TestASilentOrOversizedStreamIsDropped(t *testing.T) {
	t.Parallel()
	a, b := startNode(t, Config{}), startNode(t, Config{})
	fromA := a.Link(match, b.key, nil, func() {})
	defer fromA.Close()
	for _, sent := range [][]byte{{0, 1, 0, 1}, nil} {
		s, err := b.dial(t.Context(), a.Invite(Token{}).peer(), matchProtocol)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := s.Write(append(appendFrame(nil, canon.Encode(Hello{Match: match})), sent...)); err != nil {
			t.Fatal(err)
		}
		await(t, fromA, session.Up)
		if sent != nil {
			if got := await(t, fromA, session.Refused); !errors.Is(got.Err, errTooLarge) {
				t.Errorf("refused with %v", got.Err)
			}
		}
		await(t, fromA, session.Down)
	}
}

func TestARefusalReachesTheGuestAsACodeAndNotAsTheHostsWords(t *testing.T) {
	host, guest := startNode(t, Config{}), startNode(t, Config{})
	if _, err := guest.Join(t.Context(), host.Invite(Token{}), lockstep.Player{}, nil); err == nil || err.Error() != "the host refused: "+ErrFailed.Error() || !errors.Is(err, ErrRefused) {
		t.Errorf("%q", err)
	}
	if _, err := host.Join(t.Context(), host.Invite(Token{}), lockstep.Player{}, nil); err == nil || !strings.Contains(err.Error(), "your own") {
		t.Errorf("%q", err)
	}
}

func TestBadAddressesAreNamedAndATakenOldPortIsGivenUp(t *testing.T) {
	first := startNode(t, Config{})
	if second := startNode(t, Config{Ports: first.Ports()}); second.Ports().TCP == first.Ports().TCP || second.Ports().QUIC == 0 {
		t.Errorf("ports %v beside %v", second.Ports(), first.Ports())
	}
	_, identity, _ := ed25519.GenerateKey(nil)
	for want, config := range map[string]Config{
		"is not an address":       {Mode: Manual, Listen: []string{"localhost:80"}},
		"cannot listen":           {Mode: Manual, Listen: addrTexts(first.ownAddrs())},
		"is not a peer's address": {Mode: Manual, Peers: []string{overTCP}},
		"network modes":           {Mode: "moon"},
	} {
		config.Identity, config.Handler = identity, aloof{}
		if _, err := Start(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

// The gate is only asked here: nothing is dialled.
func TestTheGateKeepsDialsLocalUnlessThePlayerGaveTheAddress(t *testing.T) {
	var g gate
	far := ma.StringCast("/ip6/2001:db8::1/tcp/1")
	allowed := func() (results []bool) {
		for _, addr := range []ma.Multiaddr{ma.StringCast(overTCP), ma.StringCast("/ip4/192.168.1.5/tcp/1"), far} {
			results = append(results, g.InterceptAddrDial("", addr))
		}
		return results
	}
	if got := allowed(); !slices.Equal(got, []bool{true, true, false}) {
		t.Errorf("before: %v", got)
	}
	g.allow(peer.AddrInfo{Addrs: []ma.Multiaddr{far}})
	if !allowed()[2] {
		t.Error("a given address is refused")
	}
}

func TestAPeerOfAnotherVersionIsListedAndNamedAsTheCause(t *testing.T) {
	for version, want := range map[string]Mismatch{"1": Older, "3": Newer} {
		_, identity, _ := ed25519.GenerateKey(nil)
		g := new(gate)
		other, err := newHost(identity, g, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = other.Close() })
		g.network = other.Network()
		other.SetStreamHandler(protocol.ID("/rookery/open/"+version), func(s network.Stream) { _ = s.Reset() })
		if err := listen(other, []string{overQUIC}, Ports{}); err != nil {
			t.Fatal(err)
		}
		key, addrs := lockstep.KeyOf(identity), addrTexts(other.Addrs())
		n := startNode(t, Config{})
		l := n.Link(match, key, addrs, func() {})
		defer l.Close()
		eventually(t, "the link knows why it is down", func() bool { return l.Mismatch() == want })
		if got := n.Strangers(); !slices.Equal(got, []Stranger{{key, want}}) {
			t.Errorf("the strangers are %v", got)
		}
		if err := n.Challenge(t.Context(), key, addrs, "", Seek{}); !errors.Is(err, ErrNeedsUpdate) {
			t.Errorf("a challenge gives %v", err)
		}
	}
}

func TestWhatALaterVersionAddsIsIgnoredAndItsRefusalsAreStillRefusals(t *testing.T) {
	a, b := startNode(t, Config{}), startNode(t, Config{})
	fromA := a.Link(match, b.key, nil, func() {})
	defer fromA.Close()
	s, err := b.dial(t.Context(), a.Invite(Token{}).peer(), matchProtocol)
	if err == nil {
		err = writeValue(s, map[int][]byte{1: match[:], 99: []byte("new")})
	}
	if err != nil {
		t.Fatal(err)
	}
	await(t, fromA, session.Up)
	_, identity, _ := ed25519.GenerateKey(nil)
	presence := lockstep.State(identity, "topic", map[int]map[int]string{2: {1: "Zoë", 99: "new"}, 99: {}})
	if got, err := readAnnouncement("topic", presence); err != nil || got.Status.Name != "Zoë" {
		t.Errorf("%+v, %v", got, err)
	}
	if _, err := readReply[bool](bytes.NewReader(appendFrame(nil, canon.Encode(reply[bool]{Refusal: 999})))); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "later version") {
		t.Errorf("%v", err)
	}
}

func TestAPingWhoseConnectionEndsIsNoAnswerButARefusalIs(t *testing.T) {
	for _, listen := range []string{overQUIC, overTCP} {
		asker, asked := startNode(t, Config{}), startNode(t, Config{Listen: []string{listen}})
		id := asked.host.ID()
		if err := asker.connect(t.Context(), peer.AddrInfo{ID: id, Addrs: asked.ownAddrs()}); err != nil {
			t.Fatal(err)
		}
		if err := asker.ping(t.Context(), id, patience); err != nil {
			t.Errorf("%s, answered: %v", listen, err)
		}
		asked.host.SetStreamHandler(ping.ID, func(s network.Stream) { _ = s.Reset() })
		if err := asker.ping(t.Context(), id, patience); err != nil {
			t.Errorf("%s, refused: %v", listen, err)
		}
		asked.host.SetStreamHandler(ping.ID, func(network.Stream) { _ = asker.host.Network().ClosePeer(id) })
		if asker.ping(t.Context(), id, patience) == nil {
			t.Errorf("%s: the end of the connection is taken for an answer", listen)
		}
	}
}
