package p2p

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
)

func TestOnlyThosePlayedOrInvitedAndNotBlockedKnowWhereAPlayerIsListed(t *testing.T) {
	n, friend, blocked, stranger := startNode(t, Config{}), startNode(t, Config{}), startNode(t, Config{}), startNode(t, Config{})
	if places := n.meetingPlaces(); len(places) > 0 {
		t.Errorf("a new player is listed at %v", places)
	}
	token := NewToken()
	n.SetCircle(Circle{Invites: []Token{token}, Played: []lockstep.Key{friend.key, blocked.key}, Blocked: []lockstep.Key{blocked.key}})
	if places := n.meetingPlaces(); !slices.Equal(places, []string{placeOf(token), friend.placeOfPlayer(n.key, friend.key)}) || slices.Contains(places, stranger.placeOfPlayer(n.key, stranger.key)) {
		t.Errorf("the places are %v", places)
	}
	c := n.circle.Load()
	if !c.admits(friend.key, false) || c.admits(stranger.key, false) || !c.admits(stranger.key, true) || c.admits(blocked.key, true) {
		t.Error("the wrong peers are told the presence")
	}
}

func TestNoLoopbackOrPrivateAddressIsPublished(t *testing.T) {
	const public = "/ip4/192.0.0.70/tcp/1"
	addrs, err := parseAddrs([]string{"/ip4/127.0.0.1/tcp/1", "/ip4/192.168.1.2/tcp/1", "/ip6/fd00::2/tcp/1", "/ip4/100.64.0.1/tcp/1", public})
	e, entryErr := entryOf(nil, nil)
	if err != nil || entryErr != nil {
		t.Fatal(err, entryErr)
	}
	if got := addrTexts((&Node{indoors: e.isLocal()}).published(addrs)); !slices.Equal(got, []string{public}) {
		t.Error(got)
	}
	for _, p := range e.first {
		if !slices.ContainsFunc(p.Addrs, func(addr multiaddr) bool { return addr[0].Code() != ma.P_DNSADDR }) {
			t.Errorf("Android cannot resolve %v", p)
		}
	}
}

func TestContactsAreUsedOnlyForTheDHTThatTheyCameFrom(t *testing.T) {
	one, other := startNode(t, Config{}).Addrs(), startNode(t, Config{}).Addrs()
	own, _ := entryOf(one, nil)
	public, _ := entryOf(nil, nil)
	stored := Contacts{Entry: public.name(), Peers: other}
	if len(public.with(stored).remembered) != 1 || len(own.with(stored).remembered) != 0 {
		t.Error("the public DHT's peers are not kept to it")
	}
}

func TestARelayServesPlayersAndNobodyElse(t *testing.T) {
	listen := []string{"/ip4/127.0.0.1/tcp/0"}
	relay, err := StartRelay(RelayConfig{Identity: startNode(t, Config{}).identity, Listen: listen, Alone: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = relay.Close() })
	addrs, _ := relay.Addrs()
	at, _ := parsePeers(addrs)
	for agent, served := range map[string]bool{userAgent: true, "another program": false} {
		h, err := libp2p.New(libp2p.NoListenAddrs, libp2p.UserAgent(agent))
		if err != nil {
			t.Fatal(err)
		}
		context.AfterFunc(t.Context(), func() { _ = h.Close() })
		if _, err := client.Reserve(t.Context(), h, at[0]); (err == nil) != served {
			t.Errorf("%s: %v", agent, err)
		}
	}
}

func TestAnAnnouncementOfTwentyInterfacesFitsAPacketAndNamesThemAll(t *testing.T) {
	var texts []string
	for i := range 20 {
		texts = append(texts, fmt.Sprintf("/ip4/172.%d.100.100/tcp/50000", 100+i), fmt.Sprintf("/ip4/172.%d.100.100/udp/50001/quic-v1", 100+i))
	}
	addrs, _ := parseAddrs(texts)
	id := startNode(t, Config{}).host.ID()
	record := announce(id, addrs)
	if size := len(fmt.Sprint(record)); size > 1_000 {
		t.Errorf("the record has %d bytes", size)
	}
	if peers := announcedPeers(record); len(peers) != 1 || peers[0].ID != id || !slices.Equal(addrTexts(peers[0].Addrs), texts) {
		t.Error(peers)
	}
}
