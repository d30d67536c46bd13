package p2p

import (
	"context"
	"crypto/ed25519"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/protocol"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/p2ptest"
	"rookery/p2p/internal/reach"
)

func TestMain(m *testing.M) { p2ptest.Main(m) }

// aloof is a program that seats nobody, rudely.
type aloof struct{}

func (aloof) LobbyChanged()                              {}
func (aloof) LedgerDiffers(lockstep.Key, Ledger)         {}
func (aloof) Challenged(context.Context, Challenge) bool { return false }
func (aloof) Wanted(lockstep.Key, Hello)                 {}

func (aloof) Admit(Application) (Admission, error) { return Admission{}, errors.New("go\x1b[2J away") }

func startNode(tb testing.TB, config Config) *Node {
	tb.Helper()
	if config.Identity == nil {
		_, config.Identity, _ = ed25519.GenerateKey(nil)
	}
	if config.Listen == nil {
		config.Listen = []string{p2ptest.OverQUIC, p2ptest.OverTCP}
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

func TestARefusalReachesTheGuestAsACodeAndNotAsTheHostsWords(t *testing.T) {
	host, guest := startNode(t, Config{}), startNode(t, Config{})
	if _, err := guest.Join(t.Context(), host.Invite(Token{}), lockstep.Player{}, nil); err == nil ||
		err.Error() != "the host refused: "+ErrFailed.Error() || !errors.Is(err, ErrRefused) {
		t.Errorf("%q", err)
	}
	if _, err := host.Join(t.Context(), host.Invite(Token{}), lockstep.Player{},
		nil); err == nil || !strings.Contains(err.Error(), "your own") {
		t.Errorf("%q", err)
	}
}

func TestBadAddressesAreNamedAndATakenOldPortIsGivenUp(t *testing.T) {
	first := startNode(t, Config{})
	if second := startNode(t, Config{Ports: first.Ports()}); second.Ports().TCP == first.Ports().TCP ||
		second.Ports().QUIC == 0 {
		t.Errorf("ports %v beside %v", second.Ports(), first.Ports())
	}
	identity := p2ptest.NewIdentity()
	for want, config := range map[string]Config{
		"is not an address":       {Mode: Manual, Listen: []string{"localhost:80"}},
		"cannot listen":           {Mode: Manual, Listen: address.Texts(first.host.Addrs.Own())},
		"is not a peer's address": {Mode: Manual, Peers: []string{p2ptest.OverTCP}},
		"network modes":           {Mode: "moon"},
	} {
		config.Identity, config.Handler = identity, aloof{}
		if _, err := Start(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestAPeerOfAnotherVersionIsListedAndNamedAsTheCause(t *testing.T) {
	for version, want := range map[string]Mismatch{"1": Older, "3": Newer} {
		other := p2ptest.StartHost(t, reach.Config{Listen: []string{p2ptest.OverQUIC}}, func(h *reach.Host) {
			h.Libp2p().SetStreamHandler(protocol.ID("/rookery/open/"+version), func(s network.Stream) { _ = s.Reset() })
		})
		key, addrs := other.Key, address.Texts(other.Addrs.Own())
		n := startNode(t, Config{})
		l := n.Link(lockstep.MatchID{7}, key, addrs, func() {})
		defer l.Close()
		p2ptest.Eventually(t, "the link knows why it is down", func() bool { return l.Mismatch() == want })
		if got := n.Strangers(); !slices.Equal(got, []Stranger{{Key: key, Mismatch: want}}) {
			t.Errorf("the strangers are %v", got)
		}
		if err := n.Challenge(t.Context(), key, addrs, "", Seek{}); !errors.Is(err, ErrNeedsUpdate) {
			t.Errorf("a challenge gives %v", err)
		}
	}
}

func TestALaterVersionsRefusalsAreStillRefusals(t *testing.T) {
	a, b := startNode(t, Config{}), startNode(t, Config{})
	a.Serve("later", func(c *Call) { c.Refuse(999) })
	c, err := b.Call(t.Context(), a.host.Key, address.Texts(a.host.Addrs.Own()), "later")
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if _, err := Receive[bool](c, 0); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "later version") {
		t.Errorf("%v", err)
	}
}

func TestAPlayerWhoIsSeenThroughAHubCanBeChallenged(t *testing.T) {
	hub := startNode(t, Config{})
	a, b := startNode(t, Config{Peers: hub.Addrs()}), startNode(t, Config{Peers: hub.Addrs()})
	a.Announce(Status{Name: "A"})
	p2ptest.Eventually(t, "b sees a", func() bool { return len(b.Peers()) == 1 })
	if err := b.Challenge(t.Context(), a.host.Key, nil, "B", Seek{}); err == nil ||
		!strings.Contains(err.Error(), "declined") {
		t.Errorf("a challenge: %v", err)
	}
}

// The node starts in mode Manual, on loopback. Only the challenge's server is told of the internet and the distance.
func TestOverTheInternetAStrangersChallengeIsShownOnlyToAPlayerWhoHasASeek(t *testing.T) {
	player, stranger := startNode(t, Config{}), startNode(t, Config{})
	online := *player.host
	online.Mode = Internet
	var shown atomic.Bool
	player.Serve(challengeService, func(c *Call) {
		c.Neighbour = false
		serveChallenge(&online, c, func(context.Context, Challenge) bool {
			shown.Store(true)
			return true
		})
	})
	seeks, known := []Seek{{Token: NewToken()}}, []lockstep.Key{stranger.host.Key}
	for _, step := range []struct {
		name   string
		seeks  []Seek
		circle Circle
		want   bool
	}{
		{"no seek", nil, Circle{}, false},
		{"a seek", seeks, Circle{}, true},
		{"the seek withdrawn", nil, Circle{}, false},
		{"a seek, but blocked", seeks, Circle{Blocked: known}, false},
		{"no seek, but played", nil, Circle{Played: known}, true},
	} {
		player.Announce(Status{Seeks: step.seeks})
		player.SetCircle(step.circle)
		err := stranger.Challenge(t.Context(), online.Key, address.Texts(online.Addrs.Own()), "S", Seek{})
		if got := shown.Swap(false); got != step.want || (err == nil) != step.want {
			t.Errorf("%s: shown %t, and the stranger is told %v", step.name, got, err)
		}
	}
}
