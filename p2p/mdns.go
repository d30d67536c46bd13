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
	// networkPoll is how often the interfaces are looked at: mDNS binds to those that exist when it starts.
	networkPoll = 2 * time.Second
	// foundPatience is how long a peer that mDNS has found is redialled after it was last reached.
	foundPatience = 10 * time.Minute
)

func (l *lobby) mdnsService() string {
	if l.room == "" {
		return "_rookery._udp"
	}
	return "_rk" + l.room + "._udp"
}

// discover runs mDNS while this node is a greeter. It cannot start on a host with only loopback, so it is started anew whenever the network changes.
func (n *Node) discover() {
	f := newFinder(n)
	for n.ctx.Err() == nil {
		before, greeting := multicastInterfaces(), n.lobby.greets()
		service := mdns.NewMdnsService(freshHost{n.host}, n.lobby.mdnsService(), f)
		failed := greeting && before != "" && service.Start() != nil
		for sleep(n.ctx, networkPoll) {
			if failed || multicastInterfaces() != before || n.lobby.greets() != greeting {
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

// A finder dials the peers that mDNS reports whenever they are not in the lobby, because it reports each only once and connections break.
type finder struct {
	node *Node

	mu        sync.Mutex
	following map[peer.ID]*context.CancelFunc
	nextTurn  time.Time
}

func newFinder(n *Node) *finder {
	return &finder{node: n, following: map[peer.ID]*context.CancelFunc{}}
}

// awaitTurn spaces the first dials, as one usually brings the whole lobby and makes the rest needless.
// A node that has company leaves the first move to the newcomer.
func (f *finder) awaitTurn(ctx context.Context) bool {
	const gap, longest = 100 * time.Millisecond, 3 * time.Second
	f.mu.Lock()
	wait := min(max(0, time.Until(f.nextTurn)), longest)
	f.nextTurn = time.Now().Add(wait + gap)
	if f.mu.Unlock(); f.node.lobby.roster.count((*sighting).nearby) > 1 {
		wait += 5 * gap
	}
	return sleep(ctx, wait)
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
	if room && f.awaitTurn(ctx) {
		f.node.stayConnected(ctx, found, foundPatience, f.node.lobby.hears)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.following[found.ID] == &cancel {
		delete(f.following, found.ID)
	}
}
