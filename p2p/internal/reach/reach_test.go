package reach

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
	"github.com/libp2p/go-libp2p/p2p/protocol/ping"
	ma "github.com/multiformats/go-multiaddr"
	"go.uber.org/goleak"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

const onTCP, onQUIC = "/ip4/127.0.0.1/tcp/0", "/ip4/127.0.0.1/udp/0/quic-v1"

func newIdentity() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil)
	return key
}

func startHost(t *testing.T, listen ...string) *Host {
	t.Helper()
	h, err := New(Config{Identity: newIdentity(), Mode: Manual, Listen: listen})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = h.Close() })
	if err := h.Start(); err != nil {
		t.Fatal(err)
	}
	return h
}

func somePeer() peer.ID { return address.PeerOf(lockstep.KeyOf(newIdentity())) }

func TestNoLoopbackOrPrivateAddressIsPublished(t *testing.T) {
	const public = "/ip4/192.0.0.70/tcp/1"
	addrs, err := address.Parse([]string{
		"/ip4/127.0.0.1/tcp/1", "/ip4/192.168.1.2/tcp/1", "/ip6/fd00::2/tcp/1", "/ip4/100.64.0.1/tcp/1", public,
	})
	e, entryErr := entryOf(nil, nil)
	if err != nil || entryErr != nil {
		t.Fatal(err, entryErr)
	}
	if got := address.Texts((&Addresses{indoors: e.isLocal()}).Published(addrs)); !slices.Equal(got, []string{public}) {
		t.Error(got)
	}
	for _, p := range e.first {
		if !slices.ContainsFunc(p.Addrs, func(addr ma.Multiaddr) bool { return addr[0].Code() != ma.P_DNSADDR }) {
			t.Errorf("Android cannot resolve %v", p)
		}
	}
}

func TestContactsAreUsedOnlyForTheDHTThatTheyCameFrom(t *testing.T) {
	at := []ma.Multiaddr{ma.StringCast("/ip4/127.0.0.1/tcp/1")}
	one, other := address.OfPeer(somePeer(), at), address.OfPeer(somePeer(), at)
	own, _ := entryOf(one, nil)
	public, _ := entryOf(nil, nil)
	stored := Contacts{Entry: public.name(), Peers: other}
	if len(public.with(stored).remembered) != 1 || len(own.with(stored).remembered) != 0 {
		t.Error("the public DHT's peers are not kept to it")
	}
}

func TestARelayServesPlayersAndNobodyElse(t *testing.T) {
	listen := []string{"/ip4/127.0.0.1/tcp/0"}
	relay, err := StartRelay(RelayConfig{Identity: newIdentity(), Listen: listen, Alone: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = relay.Close() })
	addrs, _ := relay.Addrs()
	at, _ := address.ParsePeers(addrs)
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
		texts = append(texts, fmt.Sprintf("/ip4/172.%d.100.100/tcp/50000", 100+i),
			fmt.Sprintf("/ip4/172.%d.100.100/udp/50001/quic-v1", 100+i))
	}
	addrs, _ := address.Parse(texts)
	id := somePeer()
	record := announce(id, addrs)
	if size := len(fmt.Sprint(record)); size > 1_000 {
		t.Errorf("the record has %d bytes", size)
	}
	if peers := announcedPeers(record); len(peers) != 1 || peers[0].ID != id ||
		!slices.Equal(address.Texts(peers[0].Addrs), texts) {
		t.Error(peers)
	}
}

// The gate is only asked here: nothing is dialled.
func TestTheGateKeepsDialsLocalUnlessThePlayerGaveTheAddress(t *testing.T) {
	var g gate
	far := ma.StringCast("/ip6/2001:db8::1/tcp/1")
	allowed := func() (results []bool) {
		for _, addr := range []ma.Multiaddr{ma.StringCast(onTCP), ma.StringCast("/ip4/192.168.1.5/tcp/1"), far} {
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

func TestAPingWhoseConnectionEndsIsNoAnswerButARefusalIs(t *testing.T) {
	for _, listen := range []string{onQUIC, onTCP} {
		asker, asked := startHost(t, onQUIC, onTCP), startHost(t, listen)
		id := asked.host.ID()
		if err := asker.Connect(t.Context(), peer.AddrInfo{ID: id, Addrs: asked.Addrs.Own()}); err != nil {
			t.Fatal(err)
		}
		if err := asker.Ping(t.Context(), id, 30*time.Second); err != nil {
			t.Errorf("%s, answered: %v", listen, err)
		}
		asked.host.SetStreamHandler(ping.ID, func(s network.Stream) { _ = s.Reset() })
		if err := asker.Ping(t.Context(), id, 30*time.Second); err != nil {
			t.Errorf("%s, refused: %v", listen, err)
		}
		asked.host.SetStreamHandler(ping.ID, func(network.Stream) { _ = asker.host.Network().ClosePeer(id) })
		if asker.Ping(t.Context(), id, 30*time.Second) == nil {
			t.Errorf("%s: the end of the connection is taken for an answer", listen)
		}
	}
}

func FuzzAnnouncedPeers(f *testing.F) {
	f.Add("dnsaddr=/ip4/192.168.1.5/tcp/4001/p2p/" + address.PeerOf([32]byte{1}).String() + " ip=fd00::2")
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range announcedPeers(append(strings.Fields(text), "junk")) {
			if p.ID == "" {
				t.Errorf("%q names nobody", text)
			}
		}
	})
}
