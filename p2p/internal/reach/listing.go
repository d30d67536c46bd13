package reach

import (
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/p2p/internal/address"
)

// A listing can hold nothing but addresses, and libp2p drops one whose last part names another peer. So what else it
// has to say is written as a peer's id after an address, and followed by a part that says what it is.
const (
	endsInName = "/noise"
	endsInSeal = "/tls"
	// inlined begins a peer's id that holds its bytes as they are. Their number follows.
	inlined = 0
)

// listing gives the addresses to be listed. With a seek they name the player, whom a stranger could not dial otherwise.
func (a *Addresses) listing(seeking bool, seals [][]byte) []ma.Multiaddr {
	addrs := a.host.Addrs()
	if len(addrs) == 0 {
		addrs = a.Published(address.WithInterfaces(a.host.(interface{ AllAddrs() []ma.Multiaddr }).AllAddrs()))
	}
	if len(addrs) == 0 {
		return nil
	}
	var sealed []ma.Multiaddr
	for _, seal := range seals {
		id := peer.ID(append([]byte{inlined, byte(len(seal))}, seal...))
		sealed = append(sealed, addrs[0].Encapsulate(ma.StringCast("/p2p/"+id.String()+endsInSeal)))
	}
	if seeking {
		name := ma.StringCast("/p2p/" + a.host.ID().String() + endsInName)
		for i, addr := range addrs {
			addrs[i] = addr.Encapsulate(name)
		}
	}
	return slices.Concat(addrs, sealed)
}

// suffixOf splits an address of a listing that has the given ending. The id is empty for any other.
func suffixOf(addr ma.Multiaddr, ending string) (ma.Multiaddr, peer.ID) {
	if last := len(addr) - 1; last > 0 && addr[last].String() == ending {
		return peer.SplitAddr(addr[:last])
	}
	return addr, ""
}

// behindAlias reads a listing. The player's id is empty unless it has had a seek.
func behindAlias(alias peer.AddrInfo) (player peer.AddrInfo) {
	for _, listed := range alias.Addrs {
		addr, name := suffixOf(listed, endsInName)
		if name != "" {
			player.ID = name
		}
		if _, seal := suffixOf(listed, endsInSeal); seal == "" && len(addr) > 0 {
			player.Addrs = append(player.Addrs, addr)
		}
	}
	return player
}

func sealsIn(alias peer.AddrInfo) (seals [][]byte) {
	const head = 2
	for _, listed := range alias.Addrs {
		if _, id := suffixOf(listed, endsInSeal); len(id) > head {
			seals = append(seals, []byte(id[head:]))
		}
	}
	return seals
}
