//go:build lab

package lab

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	dhtpb "github.com/libp2p/go-libp2p-kad-dht/pb"
	pubsub "github.com/libp2p/go-libp2p-pubsub"
	pb "github.com/libp2p/go-libp2p-pubsub/pb"
	p2phost "github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
)

// With this variable the test binary is a libp2p program that is not Rookery, and the value is what it does.
const strangerVariable = "ROOKERY_LAB_STRANGER"

func (h host) stranger(errand string, args ...string) *process {
	self, err := os.Executable()
	check(h, err)
	return h.start([]string{strangerVariable + "=" + errand}, self, args...)
}

func runStranger(errand string, args []string) error {
	first, err := peer.AddrInfoFromString(args[0])
	if err != nil {
		return err
	}
	ctx := context.Background()
	switch errand {
	case "reserve":
		return reserve(ctx, *first)
	case "look up":
		return lookUp(ctx, *first, args[1])
	case "knock":
		return knock(ctx, *first, args[1])
	}
	return replayLobby(ctx, *first)
}

func reserve(ctx context.Context, relay peer.AddrInfo) error {
	h, err := libp2p.New()
	if err == nil {
		_, err = client.Reserve(ctx, h, relay)
	}
	return err
}

// lookUp prints every address of a player's that the relay's DHT, or a call through the relay, gives away.
func lookUp(ctx context.Context, relay peer.AddrInfo, player string) error {
	circuit, err := peer.AddrInfoFromString(fmt.Sprintf("%v/p2p/%v/p2p-circuit/p2p/%s", relay.Addrs[0], relay.ID, player))
	if err != nil {
		return err
	}
	h, err := libp2p.New(libp2p.UserAgent("rookery"), libp2p.EnableHolePunching())
	if err != nil {
		return err
	}
	table, err := dht.New(h, dht.Mode(dht.ModeClient), dht.BootstrapPeers(relay))
	if err := errors.Join(err, h.Connect(ctx, relay)); err != nil {
		return err
	}
	time.Sleep(time.Second)
	soon, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	found, _ := table.FindPeer(soon, circuit.ID) // to find nothing is the best outcome
	fmt.Println("the DHT says", found.Addrs)
	if err := h.Connect(network.WithAllowLimitedConn(ctx, "lab"), *circuit); err != nil {
		return err
	}
	time.Sleep(5 * time.Second)
	fmt.Println("the call says", h.Peerstore().Addrs(circuit.ID), h.Network().ConnsToPeer(circuit.ID))
	return nil
}

// knock prints all that a relay says of a player, as a DHT server and to a call, with the player's id left out.
func knock(ctx context.Context, relay peer.AddrInfo, player string) error {
	circuit, err := peer.AddrInfoFromString(fmt.Sprintf("%v/p2p/%v/p2p-circuit/p2p/%s", relay.Addrs[0], relay.ID, player))
	if err != nil {
		return err
	}
	h, err := libp2p.New(libp2p.UserAgent("rookery"))
	if err != nil {
		return err
	}
	table, err := dht.New(h, dht.Mode(dht.ModeClient))
	if err := errors.Join(err, h.Connect(ctx, relay)); err != nil {
		return err
	}
	messenger, err := dhtpb.NewProtocolMessenger(table.MessageSender())
	if err != nil {
		return err
	}
	closest, err := messenger.GetClosestPeers(ctx, relay.ID, circuit.ID)
	refusal := h.Connect(network.WithAllowLimitedConn(ctx, "lab"), *circuit)
	fmt.Println(strings.ReplaceAll(fmt.Sprint("the DHT says ", closest, ", and the call ", refusal), player, "PLAYER"))
	return err
}

// replayLobby notes what is gossiped in the common room, and repeats it to the peer whose address is then typed.
func replayLobby(ctx context.Context, member peer.AddrInfo) error {
	topic, err := joinGossip(ctx, member)
	if err != nil {
		return err
	}
	heard, err := topic.Subscribe(pubsub.WithBufferSize(1000))
	if err != nil {
		return err
	}
	fmt.Println("listening")
	var typed string
	if _, err := fmt.Scanln(&typed); err != nil {
		return err
	}
	newcomer, err := peer.AddrInfoFromString(typed)
	if err != nil {
		return err
	}
	if topic, err = joinGossip(ctx, *newcomer); err != nil {
		return err
	}
	for {
		m, err := heard.Next(ctx)
		if err != nil {
			return err
		}
		if err := topic.Publish(ctx, m.Data); err != nil {
			return err
		}
		fmt.Printf("repeated %q\n", m.Data)
	}
}

func joinGossip(ctx context.Context, member peer.AddrInfo) (*pubsub.Topic, error) {
	h, err := libp2p.New()
	if err != nil {
		return nil, err
	}
	gossip, err := newGossip(ctx, h)
	if err := errors.Join(err, h.Connect(ctx, member)); err != nil {
		return nil, err
	}
	topic, err := gossip.Join("rookery/lobby/2/")
	for err == nil && len(topic.ListPeers()) == 0 {
		time.Sleep(10 * time.Millisecond)
	}
	return topic, err
}

func newGossip(ctx context.Context, h p2phost.Host) (*pubsub.PubSub, error) {
	id := func(m *pb.Message) string { return fmt.Sprint(sha256.Sum256(m.Data)) }
	return pubsub.NewGossipSub(ctx, h, pubsub.WithFloodPublish(true), pubsub.WithMessageIdFn(id),
		pubsub.WithMessageSignaturePolicy(pubsub.StrictNoSign), pubsub.WithNoAuthor())
}
