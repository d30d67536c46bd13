package reach

import (
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/p2p/internal/address"
)

// An entry is the way into a DHT.
type entry struct {
	first      []peer.AddrInfo
	remembered []peer.AddrInfo
	// closed keeps the host to the first peers. They are its relays, and may well belong to the public DHT.
	closed bool
}

func (e entry) admits(id peer.ID) bool {
	return !e.closed || slices.ContainsFunc(e.first, func(p peer.AddrInfo) bool { return p.ID == id })
}

func (e entry) isLocal() bool {
	return !slices.ContainsFunc(e.first, func(p peer.AddrInfo) bool {
		return slices.ContainsFunc(p.Addrs, func(addr ma.Multiaddr) bool { return !manet.IsPrivateAddr(addr) })
	})
}

// Contacts are a part of a DHT's routing table, with which a later run needs no bootstrap peer.
type Contacts struct {
	// Entry names the DHT by its first peers, so that a change of those leaves it for good.
	Entry []string `json:"entry"`
	Peers []string `json:"peers"`
}

func (e entry) name() (ids []string) {
	for _, p := range e.first {
		ids = append(ids, p.ID.String())
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (e entry) with(c Contacts) entry {
	if !e.closed && slices.Equal(c.Entry, e.name()) {
		e.remembered, _ = address.ParsePeers(c.Peers) // then the first peers must do
	}
	return e
}
