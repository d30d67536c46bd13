package reach

import (
	"slices"

	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/p2p/internal/address"
)

// publicBootstrap is libp2p's list by the hosts' own names. Its /dnsaddr form needs a TXT lookup, for which Go has no
// resolver on Android.
var publicBootstrap = []string{
	"/dns/sv15.bootstrap.libp2p.io/tcp/4001/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN",
	"/dns/ny5.bootstrap.libp2p.io/tcp/4001/p2p/QmQCU2EcMqAqQPR2i9bChDtGNJchTbq5TbXJJ16u19uLTa",
	"/dns/am6.bootstrap.libp2p.io/tcp/4001/p2p/QmbLHAnMoJPWSCR5Zhtx6BHJX9KiKNN6tpvbUcqanj75Nb",
	"/dns/sg1.bootstrap.libp2p.io/tcp/4001/p2p/QmcZf59bWwK5XFi76CZX8cbJ4BhTzzA3gU1ZjYZcYW3dwt",
}

// An entry is the way into a DHT.
type entry struct {
	first      []peer.AddrInfo
	remembered []peer.AddrInfo
	// closed keeps the host to the first peers. They are its relays, and may well belong to the public DHT.
	closed bool
}

func entryOf(bootstrap []string, relays []peer.AddrInfo) (entry, error) {
	if len(bootstrap) > 0 || len(relays) > 0 {
		named, err := address.ParsePeers(bootstrap)
		return entry{first: slices.Concat(named, relays), closed: len(named) == 0}, err
	}
	// libp2p's own list stays, in case the hosts are renamed.
	first, err := address.ParsePeers(slices.Concat(publicBootstrap, address.Texts(dht.DefaultBootstrapPeers)))
	return entry{first: first}, err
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
