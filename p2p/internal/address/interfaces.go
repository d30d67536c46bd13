package address

import (
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// An Interface is one of this device's network interfaces, with its addresses.
type Interface struct {
	net.Interface
	prefixes []netip.Prefix
}

// interfaces lists the interfaces. Android refuses the usual way, which is the only one that libp2p knows.
func interfaces() (list []Interface) {
	all, err := net.Interfaces()
	if err != nil {
		return probeInterfaces()
	}
	for _, i := range all {
		a := Interface{Interface: i}
		addrs, _ := i.Addrs() // it has just gone
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				a.prefixes = append(a.prefixes, prefix)
			}
		}
		list = append(list, a)
	}
	return list
}

// OwnPrefixes lists this device's addresses, with their networks.
func OwnPrefixes() (prefixes []netip.Prefix) {
	for _, a := range interfaces() {
		prefixes = append(prefixes, a.prefixes...)
	}
	return prefixes
}

var loopbackPrefixes = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/8"), netip.MustParsePrefix("::1/128")}

// LivePrefixes lists the addresses of the interfaces that have a cable or a signal.
func LivePrefixes() (prefixes []netip.Prefix) {
	for _, a := range interfaces() {
		if a.Flags&net.FlagRunning != 0 {
			prefixes = append(prefixes, a.prefixes...)
		}
	}
	return slices.DeleteFunc(prefixes, func(p netip.Prefix) bool { return p.Addr().IsLoopback() })
}

// A routeCache remembers the main networks for a moment, since addresses are sorted often and asking takes sockets.
type routeCache struct {
	mu    sync.Mutex
	asked time.Time
	main  []netip.Prefix
}

var mainNetworks routeCache

func (c *routeCache) prefixes() []netip.Prefix {
	c.mu.Lock()
	defer c.mu.Unlock()
	// By the wall clock, as the other stops while a phone sleeps.
	if time.Since(c.asked).Abs() > time.Second {
		c.main, c.asked = mainPrefixes(), time.Now().Round(0)
	}
	return c.main
}

// mainPrefixes lists the networks of the default routes.
func mainPrefixes() []netip.Prefix {
	var sources []netip.Addr
	for _, anywhere := range []string{"192.0.2.1:9", "[2001:db8::1]:9"} {
		// This only asks the kernel for a route: nothing is sent.
		if c, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(anywhere))); err == nil {
			if source, err := netip.ParseAddrPort(c.LocalAddr().String()); err == nil {
				sources = append(sources, source.Addr())
			}
			_ = c.Close()
		}
	}
	return slices.DeleteFunc(OwnPrefixes(), func(p netip.Prefix) bool { return !slices.Contains(sources, p.Addr()) })
}

// IsOn reports an address on one of some networks.
func IsOn(ip netip.Addr, networks []netip.Prefix) bool {
	return slices.ContainsFunc(networks, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// IsOwn reports an address of this device, given its prefixes.
func IsOwn(ip netip.Addr, prefixes []netip.Prefix) bool {
	return ip.IsLoopback() || slices.ContainsFunc(prefixes, func(p netip.Prefix) bool { return p.Addr() == ip })
}

// IPOf gives the IP address with which an address begins.
func IPOf(addr ma.Multiaddr) (netip.Addr, bool) {
	ip, _ := manet.ToIP(addr)
	parsed, ok := netip.AddrFromSlice(ip)
	return parsed.Unmap(), ok
}

// OnInterfaces puts each of the device's addresses in the place of "any". libp2p would give those that it has cached
// for a minute.
func OnInterfaces(listening []ma.Multiaddr) (addrs []ma.Multiaddr) {
	var own []ma.Multiaddr
	for _, prefix := range append(LivePrefixes(), loopbackPrefixes...) {
		if addr, err := manet.FromIP(prefix.Addr().AsSlice()); err == nil {
			own = append(own, addr)
		}
	}
	for _, addr := range listening {
		resolved, _ := manet.ResolveUnspecifiedAddress(addr, own) // the device has no address of that family
		addrs = append(addrs, resolved...)
	}
	return Best(addrs)
}

var canListInterfaces = sync.OnceValue(func() bool {
	_, err := net.InterfaceAddrs()
	return err == nil
})

// WithInterfaces mends the addresses that libp2p tells peers, where it has found only loopback.
func WithInterfaces(known []ma.Multiaddr) []ma.Multiaddr {
	if canListInterfaces() {
		return known
	}
	var anywhere []ma.Multiaddr
	for _, addr := range known {
		if manet.IsIPLoopback(addr) && IsIPv4(addr) {
			anywhere = append(anywhere, manet.IP4Unspecified.Encapsulate(addr[1:]))
		}
	}
	return ma.Unique(slices.Concat(known, OnInterfaces(anywhere)))
}

// Multicasting lists the interfaces on which mDNS can run.
func Multicasting() []Interface {
	const needed = net.FlagUp | net.FlagMulticast
	return slices.DeleteFunc(interfaces(), func(a Interface) bool { return a.Flags&needed != needed })
}
