package reach

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	hop "github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/pb"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/proto"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/util"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/wire"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never: %s", what)
		}
	}
}

// startWaiting gives a relay, and a player who waits at it.
func startWaiting(t *testing.T) (peer.AddrInfo, *Host) {
	t.Helper()
	relay, err := StartRelay(RelayConfig{
		Identity: newIdentity(), Listen: []string{onTCP}, Alone: true, MaxTime: time.Hour, MaxBytes: 1 << 20,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = relay.Close() })
	addrs, _ := relay.Addrs()
	player, err := New(Config{Identity: newIdentity(), Mode: Manual, Listen: []string{onTCP}, Relays: addrs})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = player.Close() })
	if err := player.Start(); err != nil {
		t.Fatal(err)
	}
	return peer.AddrInfo{ID: relay.host.ID(), Addrs: relay.host.Addrs()}, player
}

// knock gives the relay's answer to a call.
func knock(t *testing.T, caller *Host, relay peer.AddrInfo, to peer.ID) hop.Status {
	t.Helper()
	if err := caller.DialNow(t.Context(), relay, DialTimeout); err != nil {
		t.Fatal(err)
	}
	s, err := caller.host.NewStream(t.Context(), relay.ID, proto.ProtoIDv2Hop)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Reset() }()
	m := &hop.HopMessage{Type: hop.HopMessage_CONNECT.Enum(), Peer: util.PeerInfoToPeerV2(peer.AddrInfo{ID: to})}
	if err = util.NewDelimitedWriter(s).WriteMsg(m); err == nil {
		err = util.NewDelimitedReader(s, 4096).ReadMsg(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m.GetStatus()
}

func TestARelayPutsThroughOnlyThoseWhomTheDoorAdmitsAndTellsTheRestWhatItSaysOfTheOffline(t *testing.T) {
	relay, player := startWaiting(t)
	caller := startHost(t, onTCP)
	key, offline, policy := []lockstep.Key{caller.Key}, knock(t, caller, relay, somePeer()), player.Circle
	set := func(c circle.Circle) func() func() {
		return func() func() {
			policy.Set(c)
			return func() {}
		}
	}
	expect := func(e circle.Expectation) func() func() { return func() func() { return policy.Expect(e) } }
	seek := func() func() {
		policy.SetSeeking(true)
		return func() { policy.SetSeeking(false) }
	}
	for _, step := range []struct {
		name         string
		open         func() (shut func())
		evenIfBlocks bool
	}{
		{"a past opponent", set(circle.Circle{Played: key}), false},
		{"an invite", set(circle.Circle{Invites: []circle.Token{{1}}}), false},
		{"a seat kept for the caller", set(circle.Circle{Awaited: key}), true},
		{"a seek", seek, false},
		{"a code or a tournament", expect(circle.Expectation{Token: &circle.Token{1}}), false},
		{"a tournament's opponent", expect(circle.Expectation{Opponents: key}), true},
		{"a match", func() func() { return policy.Play(caller.Key) }, true},
	} {
		answers := func(when string, want hop.Status) {
			eventually(t, fmt.Sprint(step.name, when, want), func() bool { return knock(t, caller, relay, player.ID()) == want })
		}
		shut := step.open()
		answers(" gives ", hop.Status_OK)
		if !step.evenIfBlocks {
			policy.Set(circle.Circle{Played: key, Invites: []circle.Token{{1}}, Blocked: key})
			answers(", once blocked, gives ", offline)
		}
		shut()
		policy.Set(circle.Circle{})
		answers(", once over, gives ", offline)
	}
}

func TestACallerToWhomTheDoorHasClosedLosesItsCircuitAndCannotReadTheDoor(t *testing.T) {
	relay, player := startWaiting(t)
	friend, stranger := startHost(t, onTCP), startHost(t, onTCP)
	player.Circle.Set(circle.Circle{Played: []lockstep.Key{friend.Key}})
	player.Circle.SetSeeking(true)
	circuit := ma.StringCast(address.OfPeer(relay.ID, relay.Addrs)[0] + "/p2p-circuit")
	for _, caller := range []*Host{friend, stranger} {
		eventually(t, "the call comes through", func() bool {
			return caller.dialThrough(t.Context(), relay, peer.AddrInfo{ID: player.ID(), Addrs: []ma.Multiaddr{circuit}}) == nil
		})
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c, err := stranger.CallConnected(ctx, player.ID(), doorService)
	if err != nil {
		t.Fatal(err)
	}
	if door, err := wire.Receive[circle.Door](c, maxDoorSize); err == nil {
		t.Errorf("the stranger is told %v", door)
	}
	player.Circle.SetSeeking(false)
	eventually(t, "the stranger's circuit ends", func() bool {
		for _, c := range player.Network().ConnsToPeer(stranger.ID()) {
			if address.IsRelayed(c) {
				return false
			}
		}
		return true
	})
	if !player.Connected(friend.ID()) {
		t.Error("the friend is cut off too")
	}
}
