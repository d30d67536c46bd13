package reach

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/zeroconf/v2"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
)

// An mDNS record is libp2p's. Its own service is not used, because it cannot be told the interfaces, and on Android
// finds none.
const mdnsDomain, mdnsPrefix = "local", "dnsaddr="

// A record has to fit a packet, so after a few whole addresses it names only the device's other IP addresses.
const mdnsWhole, mdnsOther = 4, "ip="

const (
	// A host that has no company asks again this often, at first: the player may be opening a firewall. mDNS would wait
	// up to a minute.
	askAgainEvery = 3 * time.Second
	askAgainFor   = 15 * time.Minute
)

func announce(id peer.ID, addrs []ma.Multiaddr) (texts []string) {
	for i, addr := range addrs {
		text := mdnsOther + addr[0].Value()
		if i < mdnsWhole {
			text = mdnsPrefix + addr.String() + "/p2p/" + id.String()
		}
		texts = append(texts, text)
	}
	return slices.Compact(texts)
}

// MDNS announces a host to one room on its network, and finds the others there.
type MDNS struct {
	endpoint *Endpoint
	tasks    *pace.Group
	woken    <-chan struct{}
	service  string
	found    func(peer.AddrInfo)
}

// NewMDNS takes a room's tag. Each peer that is found is reported on a goroutine of its own.
func NewMDNS(h *Host, room string, found func(peer.AddrInfo)) *MDNS {
	service := "_rookery._udp"
	if room != "" {
		service = "_rk" + room + "._udp"
	}
	return &MDNS{h.Endpoint, h.Tasks, h.woken, service, found}
}

// Run keeps mDNS going whenever it is wanted. It binds to the interfaces that exist when it starts, and cannot start
// with only loopback, so it is started anew whenever the network changes.
func (m *MDNS) Run(wanted func() bool) {
	const networkPoll = 2 * time.Second
	var logged string
	for m.tasks.Context().Err() == nil {
		on, running := address.Multicasting(), wanted()
		var err error
		stop := func() {}
		if running {
			stop, err = m.Start(on)
		}
		if now := fmt.Sprint(on, running, err); now != logged {
			logged = now
			slog.Info("mDNS", "running", running && err == nil, "interfaces", len(on), "failure", address.Redact(err))
		}
		tryAgain := err != nil && len(on) > 0
		for m.restsUndisturbed(networkPoll) {
			if tryAgain || !reflect.DeepEqual(address.Multicasting(), on) || wanted() != running {
				break
			}
		}
		stop()
	}
}

// restsUndisturbed reports whether the time passed before the host was woken or closed.
func (m *MDNS) restsUndisturbed(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-m.woken:
	case <-m.tasks.Context().Done():
	}
	return false
}

// Start runs mDNS on some interfaces until stop is called, which does no harm after a failure.
func (m *MDNS) Start(on []address.Interface) (stop func(), _ error) {
	var interfaces []net.Interface
	for _, a := range on {
		interfaces = append(interfaces, a.Interface)
	}
	addrs := slices.DeleteFunc(address.OnInterfaces(m.endpoint.Network().ListenAddresses()), address.IsCircuit)
	if len(interfaces) == 0 || len(addrs) == 0 {
		return func() {}, errors.New("there is no network that carries multicast")
	}
	texts := announce(m.endpoint.ID(), addrs)
	// Only the texts are read, but mDNS insists on a port and an address.
	const port = 4001
	name := strings.ToLower(rand.Text())
	server, err := zeroconf.RegisterProxy(name, m.service, mdnsDomain,
		port, name, []string{addrs[0][0].Value()}, texts, interfaces)
	if err != nil {
		return func() {}, err
	}
	ctx, cancel := context.WithCancel(m.tasks.Context())
	var workers sync.WaitGroup
	workers.Go(func() {
		for began := time.Now(); ctx.Err() == nil; {
			stop := m.browse(ctx, interfaces)
			for pace.Sleep(ctx, askAgainEvery) && (m.hasCompany() || time.Since(began) > askAgainFor) {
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
func (m *MDNS) hasCompany() bool {
	own := address.LivePrefixes()
	return slices.ContainsFunc(m.endpoint.Network().Conns(), func(c network.Conn) bool {
		ip, _ := address.IPOf(c.RemoteMultiaddr())
		return !address.IsRelayed(c) && address.IsLocal(c.RemoteMultiaddr()) && !address.IsOwn(ip, own)
	})
}

func (m *MDNS) browse(ctx context.Context, interfaces []net.Interface) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	entries := make(chan *zeroconf.ServiceEntry)
	var workers sync.WaitGroup
	// Browse waits for each entry to be taken, and closes the channel only if it could start.
	browsing, browsed := context.WithCancel(context.Background())
	workers.Go(func() {
		defer browsed()
		// The others still find this host.
		_ = zeroconf.Browse(ctx, m.service, mdnsDomain, entries, zeroconf.SelectIfaces(interfaces))
	})
	workers.Go(func() { m.reportAnnounced(browsing, entries) })
	return func() {
		cancel()
		workers.Wait()
	}
}

func (m *MDNS) reportAnnounced(ctx context.Context, entries <-chan *zeroconf.ServiceEntry) {
	for {
		select {
		case <-ctx.Done():
			return
		case entry, open := <-entries:
			if !open {
				return
			}
			for _, p := range announcedPeers(entry.Text) {
				if p.ID != m.endpoint.ID() {
					go m.found(p)
				}
			}
		}
	}
}

// announcedPeers passes over whatever it cannot read.
func announcedPeers(texts []string) []peer.AddrInfo {
	var whole, others []ma.Multiaddr
	for _, text := range texts[:min(len(texts), address.Max)] {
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
		peers[i].Addrs = address.Best(peers[i].Addrs)
	}
	return peers
}
