package p2p

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	pubsub "github.com/libp2p/go-libp2p-pubsub"
	pb "github.com/libp2p/go-libp2p-pubsub/pb"

	"rookery/lockstep"
	"rookery/lockstep/canon"
)

func (n *Node) signed(a announcement) []byte {
	n.lobby.mu.Lock()
	defer n.lobby.mu.Unlock()
	return n.lobby.sign(a)
}

func names(n *Node) string {
	var all []string
	for _, p := range n.Peers() {
		all = append(all, p.Name)
	}
	return strings.Join(all, " ")
}

func enter(t *testing.T, name string, config Config) *Node {
	t.Helper()
	n := startNode(t, config)
	n.Announce(Status{Name: name})
	return n
}

func TestTheLobbyShowsPlayersAndSeeksThroughAHubAndForgetsThoseWhoLeave(t *testing.T) {
	t.Parallel()
	hub := startNode(t, Config{})
	a, b := startNode(t, Config{Peers: hub.Addrs()}), startNode(t, Config{Peers: hub.Addrs()})
	seek := Seek{Token: NewToken(), Conditions: lockstep.Conditions{Game: "standard"}}
	a.Announce(Status{Name: "A\x1b[31m\u202e", Seeks: []Seek{seek}})
	eventually(t, "b sees a's seek", func() bool {
		peers := b.Peers()
		return len(peers) == 1 && peers[0].Key == a.key && peers[0].Name == "A[31m" && peers[0].Seeks[0].Token == seek.Token
	})
	a.Announce(Status{Playing: true})
	eventually(t, "the seek goes", func() bool { return b.Peers()[0].Playing && b.Peers()[0].Seeks == nil })
	if err := b.Challenge(t.Context(), a.key, nil, "B", seek); err == nil || !strings.Contains(err.Error(), "declined") {
		t.Errorf("a challenge: %v", err)
	}
	_ = a.Close()
	eventually(t, "a's farewell is known", func() bool {
		s, _ := b.lobby.roster.find(a.key)
		return s.Status == nil && len(b.Peers())+len(hub.Peers()) == 0
	})
}

func TestARestartedPeerSeesTheLobbyThoughItsOldConnectionLingers(t *testing.T) {
	t.Parallel()
	waiting := enter(t, "waiting", Config{})
	_, identity, _ := ed25519.GenerateKey(nil)
	for range 3 {
		n := startNode(t, Config{Identity: identity, Peers: waiting.Addrs()})
		eventually(t, "the restarted peer sees the other", func() bool { return len(n.Peers()) == 1 })
		// It stops without closing anything, as a killed program does.
		n.cancel()
		time.Sleep(1100 * time.Millisecond)
	}
}

func TestAPeerWhoseClockWasSetBackIsSeenAgain(t *testing.T) {
	t.Parallel()
	hub := enter(t, "hub", Config{})
	_, identity, _ := ed25519.GenerateKey(nil)
	before := startNode(t, Config{Identity: identity, Peers: hub.Addrs()})
	before.lobby.mu.Lock()
	before.lobby.serial = serial(time.Now().Add(time.Hour).UnixMilli())
	before.lobby.mu.Unlock()
	before.Announce(Status{Name: "before"})
	eventually(t, "it is seen", func() bool { return names(hub) == "before" })
	_ = before.Close()
	enter(t, "after", Config{Identity: identity, Peers: hub.Addrs()})
	eventually(t, "it is seen again", func() bool { return names(hub) == "after" })
}

func TestRoomsKeepPlayersAndChatApartWhateverTheCaseAndSpacing(t *testing.T) {
	t.Parallel()
	a := enter(t, "a", Config{Room: "Café Night"})
	other, common := enter(t, "other", Config{Room: "cellar", Peers: a.Addrs()}), enter(t, "common", Config{Peers: a.Addrs()})
	eventually(t, "all are connected", func() bool { return a.connected(other.host.ID()) && a.connected(common.host.ID()) })
	for _, stranger := range []*Node{other, common} {
		if stranger.Say("x", "elsewhere") != nil || stranger.lobby.calls.exchange(t.Context(), a.host.ID()) == nil {
			t.Error("a stranger took part in a roll call")
		}
		_ = stranger.lobby.ask(stranger.endpoint, a.host.ID())
	}
	b := enter(t, "b", Config{Room: " CAFE\u0301night ", Peers: a.Addrs()})
	eventually(t, "the room meets", func() bool { return names(a) == "b" && names(b) == "a" })
	if names(other)+names(common) != "" || len(a.Chat()) > 0 {
		t.Errorf("%q and %q are seen, and %v is heard", names(other), names(common), a.Chat())
	}
}

func TestChatReachesTheLobbyAsPlainTextAtALimitedPace(t *testing.T) {
	t.Parallel()
	a := enter(t, "a", Config{})
	b := enter(t, "b", Config{Peers: a.Addrs()})
	eventually(t, "they meet", func() bool { return slices.Contains(a.lobby.topic.ListPeers(), b.host.ID()) && names(a) == "b" })
	if a.Say("a", " \x07 ") == nil || a.Say("a", strings.Repeat("x", lockstep.MaxChat+1)) == nil {
		t.Error("an empty or overlong line is said")
	}
	said := 0
	for ; !errors.Is(a.Say("A\x1b", fmt.Sprint("line\n\u202e", said)), ErrTooFast); said++ {
		if said == 100*chatBurst {
			t.Fatal("there is no limit")
		}
	}
	eventually(t, "b hears every line", func() bool { return len(b.Chat()) == said })
	if !slices.ContainsFunc(b.Chat(), func(l Line) bool { return l.From == a.key && l.Name == "A" && l.Text == "line 0" }) || len(a.Chat()) != said {
		t.Errorf("%+v", b.Chat())
	}
}

// hear hands a message to the validator alone, as happens once GossipSub has forgotten that it has seen it.
func (n *Node) hear(data []byte) bool {
	return n.lobby.validate(n.ctx, "somebody", &pubsub.Message{Message: &pb.Message{Data: data}}) == pubsub.ValidationAccept
}

func TestTheLobbyRefusesWhatIsForgedMalformedTooLargeRepeatedOrTooFrequent(t *testing.T) {
	n, author, elsewhere := startNode(t, Config{}), startNode(t, Config{}), startNode(t, Config{Room: "cellar"})
	old, line := author.signed(announcement{Status: &Status{Name: "old"}}), author.signed(announcement{Chat: &chat{Text: "hello", To: []ticket{n.lobby.ticket}}})
	latest := author.signed(announcement{Status: &Status{Name: "new"}})
	if !n.hear(old) || !n.hear(line) || !n.hear(latest) {
		t.Fatal("a true announcement is refused")
	}
	forged := startNode(t, Config{}).signed(announcement{Status: &Status{Name: "forged"}})
	copy(forged, author.key[:])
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
	f.Add(canon.Encode(announcement{Status: &Status{Name: "a", Seeks: []Seek{{}}, Live: &Live{}, Poster: &Poster{}}, Addrs: [][]byte{{4, 1, 2, 3, 4}}}))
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

func TestInAHallEverybodyStaysListedUntilCutOffAndIsGoneWithinFifteenSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHall(t, 30)
		time.Sleep(10 * time.Second)
		for range 60 {
			time.Sleep(time.Second)
			if h.seeing(29) != 30 {
				t.Fatalf("only %d see everybody", h.seeing(29))
			}
		}
		for _, n := range h.nodes {
			if degree := len(n.host.Network().Peers()); degree < enoughNeighbours || degree > 22 {
				t.Errorf("a node has %d neighbours", degree)
			}
		}
		for _, wire := range h.wires[:10] {
			wire.cut.Store(true)
		}
		time.Sleep(15 * time.Second)
		if h.seeing(19) != 20 || h.seeing(0) != 10 {
			t.Fatalf("%d see just those who stayed, and %d nobody", h.seeing(19), h.seeing(0))
		}
		for _, wire := range h.wires {
			wire.cut.Store(false)
		}
		time.Sleep(20 * time.Second)
		if h.seeing(29) != 30 {
			t.Errorf("afterwards %d see everybody", h.seeing(29))
		}
	})
}

func TestANewcomerIsNotShownWhatWasSaidBeforeItCame(t *testing.T) {
	author, listener, newcomer := startNode(t, Config{}), startNode(t, Config{}), startNode(t, Config{})
	line := author.signed(announcement{Chat: &chat{Text: "hello", To: []ticket{listener.lobby.ticket}}})
	if !listener.hear(line) || !newcomer.hear(line) {
		t.Error("the line is not passed on")
	}
	if len(listener.Chat()) != 1 || len(newcomer.Chat()) != 0 {
		t.Errorf("the listener has %v, and the newcomer %v", listener.Chat(), newcomer.Chat())
	}
}
