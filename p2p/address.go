package p2p

import (
	"fmt"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// maxAddrs bounds the addresses in an invite, a presence or an application.
const maxAddrs = 12

// ownAddrs lists where the node listens, the addresses likeliest to work from another device first.
func (n *Node) ownAddrs() []ma.Multiaddr {
	addrs, err := freshNetwork{n.host.Network()}.InterfaceListenAddresses()
	if err != nil {
		return best(n.host.Addrs())
	}
	return addrs
}

func best(addrs []ma.Multiaddr) []ma.Multiaddr {
	addrs = slices.DeleteFunc(addrs, func(addr ma.Multiaddr) bool { return len(addr) == 0 || manet.IsIP6LinkLocal(addr) })
	rank := func(addr ma.Multiaddr) string {
		return fmt.Sprint(manet.IsIPLoopback(addr), addr[0].Code() != ma.P_IP4, addr)
	}
	slices.SortFunc(addrs, func(a, b ma.Multiaddr) int { return strings.Compare(rank(a), rank(b)) })
	// Whoever can use the IPv6 loopback address can use the IPv4 one, and invites are better short.
	if slices.ContainsFunc(addrs, func(addr ma.Multiaddr) bool { return manet.IsIPLoopback(addr) && addr[0].Code() == ma.P_IP4 }) {
		addrs = slices.DeleteFunc(addrs, func(addr ma.Multiaddr) bool { return manet.IsIPLoopback(addr) && addr[0].Code() == ma.P_IP6 })
	}
	return addrs[:min(len(addrs), maxAddrs)]
}

func packAddrs(addrs []ma.Multiaddr) (packed [][]byte) {
	for _, addr := range addrs {
		packed = append(packed, addr.Bytes())
	}
	return packed
}

// unpackAddrs passes over kinds of address that only a later version knows.
func unpackAddrs(packed [][]byte) (addrs []ma.Multiaddr) {
	for _, raw := range packed[:min(len(packed), maxAddrs)] {
		if addr, err := ma.NewMultiaddrBytes(raw); err == nil {
			addrs = append(addrs, addr)
		}
	}
	return addrs
}

func addrTexts(addrs []ma.Multiaddr) (texts []string) {
	for _, addr := range addrs {
		texts = append(texts, addr.String())
	}
	return texts
}

func parsePeers(texts []string) (peers []peer.AddrInfo, _ error) {
	for _, text := range texts {
		info, err := peer.AddrInfoFromString(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("%.120q is not a peer's address like /ip4/192.168.1.5/tcp/4001/p2p/12D3Koo…", text)
		}
		peers = append(peers, *info)
	}
	return peers, nil
}

// dialable gives those of a peer's addresses that the gate lets through, to be stored with a match.
func (n *Node) dialable(id peer.ID, addrs []ma.Multiaddr) []string {
	return addrTexts(best(slices.DeleteFunc(slices.Clone(addrs), func(addr ma.Multiaddr) bool { return !n.gate.InterceptAddrDial(id, addr) })))
}
