package p2p

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/zeroconf/v2"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// An mDNS record is libp2p's. Its own service is not used, because it cannot be told the interfaces, and on Android finds none.
const mdnsDomain, mdnsPrefix = "local", "dnsaddr="

// A record has to fit a packet, so after a few whole addresses it names only the device's other IP addresses.
const mdnsWhole, mdnsOther = 4, "ip="

const (
	// A node that has no company asks again this often, at first: the player may be opening a firewall. mDNS would wait up to a minute.
	askAgainEvery = 3 * time.Second
	askAgainFor   = 15 * time.Minute
)

func announce(id peer.ID, addrs []multiaddr) (texts []string) {
	for i, addr := range addrs {
		text := mdnsOther + addr[0].Value()
		if i < mdnsWhole {
			text = mdnsPrefix + addr.String() + "/p2p/" + id.String()
		}
		texts = append(texts, text)
	}
	return slices.Compact(texts)
}

func (l *lobby) mdnsService() string {
	if l.room == "" {
		return "_rookery._udp"
	}
	return "_rk" + l.room + "._udp"
}

// multicasting lists the interfaces on which mDNS can run.
func multicasting() []attachment {
	const needed = net.FlagUp | net.FlagMulticast
	return slices.DeleteFunc(attachments(), func(a attachment) bool { return a.Flags&needed != needed })
}

// startMDNS announces the node, and reports the others, each on a goroutine of its own.
func (n *Node) startMDNS(on []attachment, found func(peer.AddrInfo)) (stop func(), _ error) {
	var interfaces []net.Interface
	for _, a := range on {
		interfaces = append(interfaces, a.Interface)
	}
	addrs := slices.DeleteFunc(onInterfaces(n.host.Network().ListenAddresses()), isCircuit)
	if len(interfaces) == 0 || len(addrs) == 0 {
		return nil, errors.New("there is no network that carries multicast")
	}
	texts := announce(n.host.ID(), addrs)
	// Only the texts are read, but mDNS insists on a port and an address.
	const port = 4001
	name, service := strings.ToLower(rand.Text()), n.lobby.mdnsService()
	server, err := zeroconf.RegisterProxy(name, service, mdnsDomain, port, name, []string{addrs[0][0].Value()}, texts, interfaces)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(n.ctx)
	var workers sync.WaitGroup
	workers.Go(func() {
		for began := time.Now(); ctx.Err() == nil; {
			stop := n.browse(ctx, service, interfaces, found)
			for sleep(ctx, askAgainEvery) && (n.hasCompany() || time.Since(began) > askAgainFor) {
				continue
			}
			stop()
		}
	})
	return func() {
		cancel()
		server.Shutdown()
		workers.Wait()
	}, nil
}

// hasCompany reports a connection to another device on this network.
func (n *Node) hasCompany() bool {
	own := livePrefixes()
	return slices.ContainsFunc(n.host.Network().Conns(), func(c network.Conn) bool {
		ip, _ := ipOf(c.RemoteMultiaddr())
		return !isRelayed(c) && isLocal(c.RemoteMultiaddr()) && !isOwn(ip, own)
	})
}

func (n *Node) browse(ctx context.Context, service string, interfaces []net.Interface, found func(peer.AddrInfo)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	entries := make(chan *zeroconf.ServiceEntry)
	var workers sync.WaitGroup
	// Browse waits for each entry to be taken, and closes the channel only if it could start.
	browsing, browsed := context.WithCancel(context.Background())
	workers.Go(func() {
		defer browsed()
		_ = zeroconf.Browse(ctx, service, mdnsDomain, entries, zeroconf.SelectIfaces(interfaces)) // the others still find this node
	})
	workers.Go(func() { n.reportAnnounced(browsing, entries, found) })
	return func() {
		cancel()
		workers.Wait()
	}
}

func (n *Node) reportAnnounced(ctx context.Context, entries <-chan *zeroconf.ServiceEntry, found func(peer.AddrInfo)) {
	for {
		select {
		case <-ctx.Done():
			return
		case entry, open := <-entries:
			if !open {
				return
			}
			for _, p := range announcedPeers(entry.Text) {
				if p.ID != n.host.ID() {
					go found(p)
				}
			}
		}
	}
}

// announcedPeers passes over whatever it cannot read.
func announcedPeers(texts []string) []peer.AddrInfo {
	var whole, others []multiaddr
	for _, text := range texts[:min(len(texts), maxAddrs)] {
		if addr, err := ma.NewMultiaddr(strings.TrimPrefix(text, mdnsPrefix)); err == nil {
			whole = append(whole, addr)
		} else if ip, err := manet.FromIP(net.ParseIP(strings.TrimPrefix(text, mdnsOther))); err == nil {
			for _, like := range whole[:min(len(whole), mdnsWhole)] {
				others = append(others, ip.Encapsulate(like[1:]))
			}
		}
	}
	peers, _ := peer.AddrInfosFromP2pAddrs(append(whole, others...)...)
	for i := range peers {
		peers[i].Addrs = best(peers[i].Addrs)
	}
	return peers
}
