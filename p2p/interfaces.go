package p2p

import (
	"net"
	"net/netip"
	"slices"
	"sync"

	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// An attachment is one of this device's network interfaces, with its addresses.
type attachment struct {
	net.Interface
	prefixes []netip.Prefix
}

// attachments lists the interfaces. Android refuses the usual way, which is the only one that libp2p knows.
func attachments() (list []attachment) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return probeAttachments()
	}
	for _, i := range interfaces {
		a := attachment{Interface: i}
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

func ownPrefixes() (prefixes []netip.Prefix) {
	for _, a := range attachments() {
		prefixes = append(prefixes, a.prefixes...)
	}
	return prefixes
}

var loopbackPrefixes = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/8"), netip.MustParsePrefix("::1/128")}

// livePrefixes lists the addresses of the interfaces that have a cable or a signal.
func livePrefixes() (prefixes []netip.Prefix) {
	for _, a := range attachments() {
		if a.Flags&net.FlagRunning != 0 {
			prefixes = append(prefixes, a.prefixes...)
		}
	}
	return slices.DeleteFunc(prefixes, func(p netip.Prefix) bool { return p.Addr().IsLoopback() })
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
	return slices.DeleteFunc(ownPrefixes(), func(p netip.Prefix) bool { return !slices.Contains(sources, p.Addr()) })
}

func isOn(ip netip.Addr, networks []netip.Prefix) bool {
	return slices.ContainsFunc(networks, func(p netip.Prefix) bool { return p.Contains(ip) })
}

func isOwn(ip netip.Addr, prefixes []netip.Prefix) bool {
	return ip.IsLoopback() || slices.ContainsFunc(prefixes, func(p netip.Prefix) bool { return p.Addr() == ip })
}

func ipOf(addr multiaddr) (netip.Addr, bool) {
	ip, _ := manet.ToIP(addr)
	parsed, ok := netip.AddrFromSlice(ip)
	return parsed.Unmap(), ok
}

// onInterfaces puts each of the device's addresses in the place of "any". libp2p would give those that it has cached for a minute.
func onInterfaces(listening []multiaddr) (addrs []multiaddr) {
	var own []multiaddr
	for _, prefix := range append(livePrefixes(), loopbackPrefixes...) {
		if addr, err := manet.FromIP(prefix.Addr().AsSlice()); err == nil {
			own = append(own, addr)
		}
	}
	for _, addr := range listening {
		resolved, _ := manet.ResolveUnspecifiedAddress(addr, own) // the device has no address of that family
		addrs = append(addrs, resolved...)
	}
	return best(addrs)
}

var canListInterfaces = sync.OnceValue(func() bool {
	_, err := net.InterfaceAddrs()
	return err == nil
})

// withInterfaces mends the addresses that libp2p tells peers, where it has found only loopback.
func withInterfaces(known []multiaddr) []multiaddr {
	if canListInterfaces() {
		return known
	}
	var anywhere []multiaddr
	for _, addr := range known {
		if manet.IsIPLoopback(addr) && isIPv4(addr) {
			anywhere = append(anywhere, manet.IP4Unspecified.Encapsulate(addr[1:]))
		}
	}
	return ma.Unique(slices.Concat(known, onInterfaces(anywhere)))
}
