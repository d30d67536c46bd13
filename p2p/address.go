package p2p

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/lockstep"
)

// maxAddrs bounds the addresses in an invite, a presence or an application. It leaves room for 20 interfaces, since
// with no default route nothing tells which of them leads to the other players.
const maxAddrs = 48

// maxCircuits bounds the relayed ones among them.
const maxCircuits = 6

type multiaddr = ma.Multiaddr

func isIPv4(addr multiaddr) bool { return len(addr) > 0 && addr[0].Code() == ma.P_IP4 }

func isQUIC(addr multiaddr) bool {
	return slices.ContainsFunc(addr, func(part ma.Component) bool { return part.Code() == ma.P_QUIC_V1 })
}

func isCircuit(addr multiaddr) bool {
	return slices.ContainsFunc(addr, func(part ma.Component) bool { return part.Code() == ma.P_CIRCUIT })
}

func isRelayed(c network.ConnMultiaddrs) bool { return isCircuit(c.RemoteMultiaddr()) }

// relayOf gives the relay that a circuit's address names.
func relayOf(addr multiaddr) (relay peer.AddrInfo, isCircuit bool) {
	i := slices.IndexFunc(addr, func(part ma.Component) bool { return part.Code() == ma.P_CIRCUIT })
	if i < 0 {
		return relay, false
	}
	if info, err := peer.AddrInfoFromP2pAddr(addr[:i:i]); err == nil {
		relay = *info
	}
	return relay, true
}

// ownAddrs lists where the node can be reached, the addresses likeliest to work from another device first.
func (n *Node) ownAddrs() []multiaddr {
	addrs := onInterfaces(n.host.Network().ListenAddresses())
	if len(addrs) == 0 {
		return best(n.host.Addrs())
	}
	circuits := slices.DeleteFunc(n.host.Addrs(), func(addr multiaddr) bool { return !isCircuit(addr) })
	if len(circuits) > 0 {
		// Such an invite is long enough as it is.
		addrs = slices.DeleteFunc(addrs, manet.IsIPLoopback)
	}
	return best(slices.Concat(circuits, n.mapped(), addrs))
}

// ErrNoAddress says that no other device can reach this one.
var ErrNoAddress = errors.New("this device has no usable address, so only other programs on it can join: connect it to a network that gives it one")

// CheckAddress reports a node that would listen on every network, and is on none. Link-local IPv6 is of no use to libp2p.
func (n *Node) CheckAddress() error {
	if slices.ContainsFunc(n.listening, manet.IsIPUnspecified) && !slices.ContainsFunc(n.ownAddrs(), func(addr multiaddr) bool { return !manet.IsIPLoopback(addr) }) {
		return ErrNoAddress
	}
	return nil
}

// mapped lists the public addresses that the router has been persuaded to forward.
func (n *Node) mapped() (addrs []multiaddr) {
	for _, addr := range n.host.Network().ListenAddresses() {
		if n.mapper == nil || isCircuit(addr) {
			continue
		}
		if outer := n.mapper.GetMapping(addr); outer != nil && manet.IsPublicAddr(outer) {
			addrs = append(addrs, outer)
		}
	}
	return addrs
}

// isUsable passes over the transports that a public relay has and this program lacks.
func isUsable(addr multiaddr) bool {
	if relay, isCircuit := relayOf(addr); isCircuit {
		return len(relay.Addrs) > 0 && isUsable(relay.Addrs[0])
	}
	last := len(addr) - 1
	return last > 0 && !manet.IsIP6LinkLocal(addr) && (addr[last].Code() == ma.P_TCP || addr[last].Code() == ma.P_QUIC_V1)
}

func best(addrs []multiaddr) []multiaddr {
	addrs = slices.DeleteFunc(ma.Unique(addrs), func(addr multiaddr) bool { return !isUsable(addr) })
	main := mainPrefixes()
	rank := func(addr multiaddr) string {
		ip, _ := ipOf(addr)
		onMain := isOn(ip, main)
		likely := onMain || isIPv4(addr) && manet.IsPublicAddr(addr)
		return fmt.Sprint(!isCircuit(addr), ip.IsLoopback(), !likely, !isIPv4(addr), addr)
	}
	slices.SortFunc(addrs, func(a, b multiaddr) int { return strings.Compare(rank(a), rank(b)) })
	if direct := slices.IndexFunc(addrs, func(addr multiaddr) bool { return !isCircuit(addr) }); direct > maxCircuits {
		addrs = slices.Delete(addrs, maxCircuits, direct)
	}
	// Whoever can use the IPv6 loopback address can use the IPv4 one, and invites are better short.
	if slices.ContainsFunc(addrs, func(addr multiaddr) bool { return manet.IsIPLoopback(addr) && isIPv4(addr) }) {
		addrs = slices.DeleteFunc(addrs, func(addr multiaddr) bool { return manet.IsIPLoopback(addr) && !isIPv4(addr) })
	}
	return addrs[:min(len(addrs), maxAddrs)]
}

func packAddrs(addrs []multiaddr) (packed [][]byte) {
	for _, addr := range addrs {
		packed = append(packed, addr.Bytes())
	}
	return packed
}

// unpackAddrs passes over kinds of address that only a later version knows.
func unpackAddrs(packed [][]byte) (addrs []multiaddr) {
	for _, raw := range packed[:min(len(packed), maxAddrs)] {
		if addr, err := ma.NewMultiaddrBytes(raw); err == nil {
			addrs = append(addrs, addr)
		}
	}
	return addrs
}

func addrTexts(addrs []multiaddr) (texts []string) {
	for _, addr := range addrs {
		texts = append(texts, addr.String())
	}
	return texts
}

func parseAddrs(texts []string) (addrs []multiaddr, _ error) {
	for _, text := range texts {
		addr, err := ma.NewMultiaddr(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("%.80q is not an address like /ip4/0.0.0.0/udp/4001/quic-v1", text)
		}
		addrs = append(addrs, addr)
	}
	return addrs, nil
}

// storedPeer passes over any address that cannot be read.
func storedPeer(key lockstep.Key, texts []string) peer.AddrInfo {
	p := peer.AddrInfo{ID: peerOf(key)}
	for _, text := range texts {
		if addr, err := ma.NewMultiaddr(text); err == nil {
			p.Addrs = append(p.Addrs, addr)
		}
	}
	return p
}

// OnlyLocal keeps the addresses that are on this network.
func OnlyLocal(texts []string) []string {
	addrs := storedPeer(lockstep.Key{}, texts).Addrs
	return addrTexts(slices.DeleteFunc(addrs, func(addr multiaddr) bool { return !isLocal(addr) }))
}

// CheckPeers reports the first text that is not a peer's address.
func CheckPeers(texts []string) error {
	_, err := parsePeers(texts)
	return err
}

// parsePeers gathers the addresses of one peer.
func parsePeers(texts []string) (peers []peer.AddrInfo, _ error) {
	for _, text := range texts {
		info, err := peer.AddrInfoFromString(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("%.120q is not a peer's address like /ip4/192.168.1.5/tcp/4001/p2p/12D3Koo…", text)
		}
		if i := slices.IndexFunc(peers, func(p peer.AddrInfo) bool { return p.ID == info.ID }); i >= 0 {
			peers[i].Addrs = append(peers[i].Addrs, info.Addrs...)
		} else {
			peers = append(peers, *info)
		}
	}
	return peers, nil
}

// dialable gives those of a peer's addresses that the gate lets through, to be stored with a match.
func (n *Node) dialable(id peer.ID, addrs []multiaddr) []string {
	return addrTexts(best(slices.DeleteFunc(slices.Clone(addrs), func(addr multiaddr) bool { return !n.gate.permits(id, addr) })))
}
