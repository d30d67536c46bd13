package lobby

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	pubsub "github.com/libp2p/go-libp2p-pubsub"
	pb "github.com/libp2p/go-libp2p-pubsub/pb"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/p2ptest"
	"rookery/p2p/internal/reach"
)

func TestMain(m *testing.M) { p2ptest.Main(m) }

type node struct {
	*reach.Host
	*Lobby
}

type deaf struct{}

func (deaf) LobbyChanged()                      {}
func (deaf) LedgerDiffers(lockstep.Key, Ledger) {}

func join(tb testing.TB, config reach.Config, room Room, listener Listener) (n node) {
	tb.Helper()
	if config.Identity == nil {
		config.Identity = p2ptest.NewIdentity()
	}
	n.Host = p2ptest.StartHost(tb, config, func(h *reach.Host) {
		var err error
		if n.Lobby, err = Join(h, config.Identity, room, listener); err != nil {
			tb.Fatal(err)
		}
	})
	return n
}

// A setup is how a test's node starts.
type setup struct {
	Identity ed25519.PrivateKey
	Peers    []string
	Room     Room
}

func startNode(t *testing.T, s setup) node {
	t.Helper()
	return join(t, reach.Config{Identity: s.Identity, Peers: s.Peers}, s.Room, deaf{})
}

func (n node) asPeer() []string { return p2ptest.AsPeer(n.Host) }

func (n node) signed(a announcement) []byte { return n.view.own.sign(a) }

func (n node) quit() {
	n.Leave()
	_ = n.Close()
}

func names(n node) string {
	var all []string
	for _, p := range n.Players() {
		all = append(all, p.Name)
	}
	return strings.Join(all, " ")
}

func enter(t *testing.T, name string, config setup) node {
	t.Helper()
	n := startNode(t, config)
	n.Announce(Status{Name: name})
	return n
}

func TestTheLobbyShowsPlayersAndSeeksThroughAHubAndForgetsThoseWhoLeave(t *testing.T) {
	t.Parallel()
	hub := startNode(t, setup{})
	a, b := startNode(t, setup{Peers: hub.asPeer()}), startNode(t, setup{Peers: hub.asPeer()})
	seek := Seek{Token: circle.NewToken(), Conditions: lockstep.Conditions{Game: "standard"}}
	a.Announce(Status{Name: "A\x1b[31m\u202e", Seeks: []Seek{seek}})
	p2ptest.Eventually(t, "b sees a's seek", func() bool {
		peers := b.Players()
		return len(peers) == 1 && peers[0].Key == a.Key && peers[0].Name == "A[31m" && peers[0].Seeks[0].Token == seek.Token
	})
	a.Announce(Status{Playing: true})
	p2ptest.Eventually(t, "the seek goes", func() bool { return b.Players()[0].Playing && b.Players()[0].Seeks == nil })
	a.quit()
	p2ptest.Eventually(t, "a's farewell is known", func() bool {
		s, _ := b.view.roster.find(a.Key)
		return s.Status == nil && len(b.Players())+len(hub.Players()) == 0
	})
}

func TestARestartedPeerSeesTheLobbyThoughItsOldConnectionLingers(t *testing.T) {
	t.Parallel()
	waiting := enter(t, "waiting", setup{})
	identity := p2ptest.NewIdentity()
	for range 3 {
		n := startNode(t, setup{Identity: identity, Peers: waiting.asPeer()})
		p2ptest.Eventually(t, "the restarted peer sees the other", func() bool { return len(n.Players()) == 1 })
		// It stops without closing anything, as a killed program does.
		n.Tasks.Cancel()
		time.Sleep(1100 * time.Millisecond)
	}
}

func TestAPeerWhoseClockWasSetBackIsSeenAgain(t *testing.T) {
	t.Parallel()
	hub := enter(t, "hub", setup{})
	identity := p2ptest.NewIdentity()
	before := startNode(t, setup{Identity: identity, Peers: hub.asPeer()})
	before.view.own.mu.Lock()
	before.view.own.serial = serial(time.Now().Add(time.Hour).UnixMilli())
	before.view.own.mu.Unlock()
	before.Announce(Status{Name: "before"})
	p2ptest.Eventually(t, "it is seen", func() bool { return names(hub) == "before" })
	before.quit()
	enter(t, "after", setup{Identity: identity, Peers: hub.asPeer()})
	p2ptest.Eventually(t, "it is seen again", func() bool { return names(hub) == "after" })
}

func TestRoomsKeepPlayersAndChatApartWhateverTheCaseAndSpacing(t *testing.T) {
	t.Parallel()
	a := enter(t, "a", setup{Room: "Café Night"})
	other := enter(t, "other", setup{Room: "cellar", Peers: a.asPeer()})
	common := enter(t, "common", setup{Peers: a.asPeer()})
	p2ptest.Eventually(t, "all are connected", func() bool { return a.Connected(other.ID()) && a.Connected(common.ID()) })
	for _, stranger := range []node{other, common} {
		if stranger.Say("x", "elsewhere") != nil || stranger.calls.exchange(t.Context(), a.ID()) == nil {
			t.Error("a stranger took part in a roll call")
		}
		_ = distant{stranger.view}.ask(stranger.Endpoint, a.ID())
	}
	b := enter(t, "b", setup{Room: " CAFE\u0301night ", Peers: a.asPeer()})
	p2ptest.Eventually(t, "the room meets", func() bool { return names(a) == "b" && names(b) == "a" })
	if names(other)+names(common) != "" || len(a.Chat()) > 0 {
		t.Errorf("%q and %q are seen, and %v is heard", names(other), names(common), a.Chat())
	}
}

func TestChatReachesTheLobbyAsPlainTextAtALimitedPace(t *testing.T) {
	t.Parallel()
	a := enter(t, "a", setup{})
	b := enter(t, "b", setup{Peers: a.asPeer()})
	p2ptest.Eventually(t, "they meet", func() bool {
		return slices.Contains(a.gossip.topic.ListPeers(), b.ID()) && names(a) == "b"
	})
	if a.Say("a", " \x07 ") == nil || a.Say("a", strings.Repeat("x", lockstep.MaxChat+1)) == nil {
		t.Error("an empty or overlong line is said")
	}
	said := 0
	for ; !errors.Is(a.Say("A\x1b", fmt.Sprint("line\n\u202e", said)), ErrTooFast); said++ {
		if said == 100*chatBurst {
			t.Fatal("there is no limit")
		}
	}
	p2ptest.Eventually(t, "b hears every line", func() bool { return len(b.Chat()) == said })
	if !slices.ContainsFunc(b.Chat(), func(l Line) bool { return l.From == a.Key && l.Name == "A" && l.Text == "line 0" }) ||
		len(a.Chat()) != said {
		t.Errorf("%+v", b.Chat())
	}
}

// hear hands a message to the validator alone, as happens once GossipSub has forgotten that it has seen it.
func (n node) hear(data []byte) bool {
	return n.gossip.validate(n.Tasks.Context(), "somebody",
		&pubsub.Message{Message: &pb.Message{Data: data}}) == pubsub.ValidationAccept
}

func TestTheLobbyRefusesWhatIsForgedMalformedTooLargeRepeatedOrTooFrequent(t *testing.T) {
	n, author, elsewhere := startNode(t, setup{}), startNode(t, setup{}), startNode(t, setup{Room: "cellar"})
	old := author.signed(announcement{Status: &Status{Name: "old"}})
	line := author.signed(announcement{Chat: &chat{Text: "hello", To: []ticket{n.view.own.ticket}}})
	latest := author.signed(announcement{Status: &Status{Name: "new"}})
	if !n.hear(old) || !n.hear(line) || !n.hear(latest) {
		t.Fatal("a true announcement is refused")
	}
	forged := startNode(t, setup{}).signed(announcement{Status: &Status{Name: "forged"}})
	copy(forged, author.Key[:])
	for name, data := range map[string][]byte{
		"malformed":      []byte("hello"),
		"forged":         forged,
		"another room's": elsewhere.signed(announcement{Status: &Status{}}),
		"too large":      author.signed(announcement{Status: &Status{Name: strings.Repeat("x", maxAnnouncement)}}),
		"too many seeks": author.signed(announcement{Status: &Status{Seeks: make([]Seek, MaxSeeks+1)}}),
		"a third side":   author.signed(announcement{Status: &Status{Live: &Live{Side: 2}}}),
		"overtaken":      old,
		"said twice":     line,
	} {
		if n.hear(data) || names(n) != "new" || len(n.Chat()) != 1 {
			t.Errorf("%s passes", name)
		}
	}
	n.hear(author.signed(announcement{}))
	if n.hear(latest) || names(n) != "" {
		t.Error("a replay undoes a farewell")
	}
	passed := 0
	for passed < 100*presenceBurst && n.hear(author.signed(announcement{Status: &Status{}})) {
		passed++
	}
	if passed < presenceBurst/2 || passed == 100*presenceBurst {
		t.Errorf("%d of a flood passed", passed)
	}
}

func FuzzAnnouncement(f *testing.F) {
	identity := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	f.Add(canon.Encode(announcement{
		Status: &Status{Name: "a", Seeks: []Seek{{}}, Live: &Live{}, Poster: &Poster{}}, Addrs: [][]byte{{4, 1, 2, 3, 4}},
	}))
	f.Add(canon.Encode(announcement{Chat: &chat{Text: "b"}}))
	f.Fuzz(func(t *testing.T, body []byte) {
		a, err := readAnnouncement("t", body)
		if decoded, failure := canon.Decode[announcement](body); failure == nil {
			a, err = readAnnouncement("t", lockstep.State(identity, "t", decoded))
		}
		if err == nil && a.Chat == nil {
			r := newRoster(func() {})
			r.note(sighting{signed: a, heard: time.Now()})
			if a.Status != nil && (r.count((*sighting).nearby) != 1 || strings.ContainsRune(a.Status.Name, 0x1b)) {
				t.Errorf("%+v", a)
			}
		}
	})
}

func TestANewcomerIsNotShownWhatWasSaidBeforeItCame(t *testing.T) {
	author, listener, newcomer := startNode(t, setup{}), startNode(t, setup{}), startNode(t, setup{})
	line := author.signed(announcement{Chat: &chat{Text: "hello", To: []ticket{listener.view.own.ticket}}})
	if !listener.hear(line) || !newcomer.hear(line) {
		t.Error("the line is not passed on")
	}
	if len(listener.Chat()) != 1 || len(newcomer.Chat()) != 0 {
		t.Errorf("the listener has %v, and the newcomer %v", listener.Chat(), newcomer.Chat())
	}
}

func TestWhatALaterVersionAddsToAPresenceIsIgnored(t *testing.T) {
	presence := lockstep.State(p2ptest.NewIdentity(), "topic", map[int]map[int]string{2: {1: "Zoë", 99: "new"}, 99: {}})
	if got, err := readAnnouncement("topic", presence); err != nil || got.Status.Name != "Zoë" {
		t.Errorf("%+v, %v", got, err)
	}
}
