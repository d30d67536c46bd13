package p2p

import (
	"context"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/discovery/mdns"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

const (
	mdnsService = "_rookery._udp"
	// networkPoll is how often the interfaces are looked at: mDNS binds to those that exist when it starts.
	networkPoll = 2 * time.Second
	// foundPatience is how long a peer that mDNS has found is redialled after it was last reached.
	foundPatience = 10 * time.Minute
)

// discover runs mDNS. It cannot start on a host with only loopback, so it is started anew whenever the network changes.
func (n *Node) discover() {
	f := &finder{node: n, following: map[peer.ID]*context.CancelFunc{}}
	for n.ctx.Err() == nil {
		before := multicastInterfaces()
		service := mdns.NewMdnsService(freshHost{n.host}, mdnsService, f)
		failed := before != "" && service.Start() != nil
		for sleep(n.ctx, networkPoll) {
			if failed || multicastInterfaces() != before {
				break
			}
		}
		_ = service.Close() // it never fails
	}
}

// multicastInterfaces describes the interfaces on which mDNS can run. It is empty if there are none.
func multicastInterfaces() (description string) {
	const needed = net.FlagUp | net.FlagMulticast
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		if addrs, _ := i.Addrs(); i.Flags&needed == needed {
			description += fmt.Sprint(i.Name, i.Flags, addrs)
		}
	}
	return description
}

// freshHost keeps mDNS from announcing the addresses that libp2p caches for a minute, which predate a new network.
type freshHost struct{ host.Host }

func (h freshHost) Network() network.Network { return freshNetwork{h.Host.Network()} }

type freshNetwork struct{ network.Network }

func (n freshNetwork) InterfaceListenAddresses() ([]ma.Multiaddr, error) {
	addrs, err := manet.ResolveUnspecifiedAddresses(n.ListenAddresses(), nil)
	return best(addrs), err
}

// A finder stays connected to the peers that mDNS reports, because it reports each only once and connections break.
type finder struct {
	node *Node

	mu        sync.Mutex
	following map[peer.ID]*context.CancelFunc
}

// HandlePeerFound is called on a goroutine of its own.
func (f *finder) HandlePeerFound(found peer.AddrInfo) {
	ctx, cancel := context.WithCancel(f.node.ctx)
	defer cancel()
	f.mu.Lock()
	older := f.following[found.ID]
	room := older != nil || len(f.following) < maxConnections
	if room {
		f.following[found.ID] = &cancel
	}
	f.mu.Unlock()
	if older != nil {
		(*older)()
	}
	if room {
		f.node.stayConnected(ctx, found, foundPatience)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.following[found.ID] == &cancel {
		delete(f.following, found.ID)
	}
}
