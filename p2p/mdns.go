package p2p

import (
	"fmt"
	"net"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/discovery/mdns"
)

const (
	mdnsService = "_rookery._udp"
	// networkPoll is how often the interfaces are looked at: mDNS binds to those that exist when it starts.
	networkPoll = 2 * time.Second
)

// discover runs mDNS. It cannot start on a host with only loopback, so it is started anew whenever the network changes.
func (n *Node) discover() {
	for n.ctx.Err() == nil {
		before := networkState()
		service := mdns.NewMdnsService(n.host, mdnsService, finder{n})
		running := service.Start() == nil
		for sleep(n.ctx, networkPoll) && running && networkState() == before {
		}
		_ = service.Close() // it never fails
	}
}

func networkState() string {
	addrs, _ := net.InterfaceAddrs()
	return fmt.Sprint(addrs)
}

type finder struct{ node *Node }

// HandlePeerFound tries more than once, because mDNS reports each peer only once.
func (f finder) HandlePeerFound(found peer.AddrInfo) {
	for try := 0; try < 3 && f.node.connect(f.node.ctx, found) != nil && sleep(f.node.ctx, redialPause); try++ {
	}
}
