// Package address reads, sorts and classifies multiaddresses and peer ids, and lists this device's interfaces.
// It sends nothing, and knows no host.
package address

import (
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/engine/message"
)

// Max bounds the addresses in an invite, a presence or an application. It leaves room for 20 interfaces, since
// with no default route nothing tells which of them leads to the other players.
const Max = 48

// maxCircuits bounds the relayed ones among them.
const maxCircuits = 6

// IsIPv4 reports an address that begins with one.
func IsIPv4(addr ma.Multiaddr) bool { return len(addr) > 0 && addr[0].Code() == ma.P_IP4 }

// IsQUIC reports an address that is reached by QUIC.
func IsQUIC(addr ma.Multiaddr) bool {
	return slices.ContainsFunc(addr, func(part ma.Component) bool { return part.Code() == ma.P_QUIC_V1 })
}

// IsCircuit reports an address that leads through a relay.
func IsCircuit(addr ma.Multiaddr) bool {
	return slices.ContainsFunc(addr, func(part ma.Component) bool { return part.Code() == ma.P_CIRCUIT })
}

// IsRelayed reports a connection through a relay.
func IsRelayed(c network.ConnMultiaddrs) bool { return IsCircuit(c.RemoteMultiaddr()) }

// RelayOf gives the relay that a circuit's address names.
func RelayOf(addr ma.Multiaddr) (relay peer.AddrInfo, relayed bool) {
	i := slices.IndexFunc(addr, func(part ma.Component) bool { return part.Code() == ma.P_CIRCUIT })
	if i < 0 {
		return relay, false
	}
	if info, err := peer.AddrInfoFromP2pAddr(addr[:i:i]); err == nil {
		relay = *info
	}
	return relay, true
}

// IsUsable passes over the transports that a public relay has and this program lacks.
func IsUsable(addr ma.Multiaddr) bool {
	if relay, relayed := RelayOf(addr); relayed {
		return len(relay.Addrs) > 0 && IsUsable(relay.Addrs[0])
	}
	last := len(addr) - 1
	return last > 0 && !manet.IsIP6LinkLocal(addr) && (addr[last].Code() == ma.P_TCP || addr[last].Code() == ma.P_QUIC_V1)
}

// IsLocal reports an address on this device's own networks.
func IsLocal(addr ma.Multiaddr) bool {
	ip, ok := IPOf(addr)
	// A campus or IPv6 network gives public addresses to neighbours.
	return ok && (manet.IsPrivateAddr(addr) || IsOn(ip, OwnPrefixes()))
}

// Best keeps the usable addresses, the likeliest to work from another device first.
func Best(addrs []ma.Multiaddr) []ma.Multiaddr {
	addrs = slices.DeleteFunc(ma.Unique(addrs), func(addr ma.Multiaddr) bool { return !IsUsable(addr) })
	main := mainNetworks.prefixes()
	rank := func(addr ma.Multiaddr) string {
		ip, _ := IPOf(addr)
		onMain := IsOn(ip, main)
		likely := onMain || IsIPv4(addr) && manet.IsPublicAddr(addr)
		return fmt.Sprint(!IsCircuit(addr), ip.IsLoopback(), !likely, !IsIPv4(addr), addr)
	}
	slices.SortFunc(addrs, func(a, b ma.Multiaddr) int { return strings.Compare(rank(a), rank(b)) })
	if direct := slices.IndexFunc(addrs, func(addr ma.Multiaddr) bool { return !IsCircuit(addr) }); direct > maxCircuits {
		addrs = slices.Delete(addrs, maxCircuits, direct)
	}
	// Whoever can use the IPv6 loopback address can use the IPv4 one, and invites are better short.
	if slices.ContainsFunc(addrs, func(addr ma.Multiaddr) bool { return manet.IsIPLoopback(addr) && IsIPv4(addr) }) {
		addrs = slices.DeleteFunc(addrs, func(addr ma.Multiaddr) bool { return manet.IsIPLoopback(addr) && !IsIPv4(addr) })
	}
	return addrs[:min(len(addrs), Max)]
}

// Pack gives addresses as they are sent.
func Pack(addrs []ma.Multiaddr) (packed [][]byte) {
	for _, addr := range addrs {
		packed = append(packed, addr.Bytes())
	}
	return packed
}

// Unpack passes over kinds of address that only a later version knows.
func Unpack(packed [][]byte) (addrs []ma.Multiaddr) {
	for _, raw := range packed[:min(len(packed), Max)] {
		if addr, err := ma.NewMultiaddrBytes(raw); err == nil {
			addrs = append(addrs, addr)
		}
	}
	return addrs
}

// Texts gives addresses as they are stored.
func Texts(addrs []ma.Multiaddr) (texts []string) {
	for _, addr := range addrs {
		texts = append(texts, addr.String())
	}
	return texts
}

// Parse reads addresses that the player gave.
func Parse(texts []string) (addrs []ma.Multiaddr, _ error) {
	for _, text := range texts {
		addr, err := ma.NewMultiaddr(strings.TrimSpace(text))
		if err != nil {
			return nil, message.Errorf("%.80q is not an address like /ip4/0.0.0.0/udp/4001/quic-v1", text)
		}
		addrs = append(addrs, addr)
	}
	return addrs, nil
}

// OfQUIC is the address of QUIC at a UDP port.
func OfQUIC(at netip.AddrPort) ma.Multiaddr {
	udp, _ := manet.FromNetAddr(net.UDPAddrFromAddrPort(at)) // one that is not valid gives an address that is nowhere
	return udp.Encapsulate(ma.StringCast("/quic-v1"))
}

// QUICOf gives the UDP port of a direct QUIC address on IPv4, which is all that a tunnel carries.
func QUICOf(addr ma.Multiaddr) (at netip.AddrPort, ok bool) {
	if len(addr) != 3 || !IsIPv4(addr) || addr[1].Code() != ma.P_UDP || !IsQUIC(addr) {
		return at, false
	}
	ip, _ := IPOf(addr)
	return netip.AddrPortFrom(ip, binary.BigEndian.Uint16(addr[1].RawValue())), true
}
