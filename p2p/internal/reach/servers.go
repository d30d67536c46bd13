package reach

import (
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/wire"
)

// Servers lists the given relays, and then those of the host's other relays and given bootstrap peers that have
// listed a service. A peer may come twice.
func (h *Host) Servers(s wire.Service) []peer.AddrInfo {
	bootstrap, _ := address.ParsePeers(h.config.Bootstrap) // a host that uses them has checked them
	lacks := func(p peer.AddrInfo) bool {
		// Only the alias meets the DHT's servers.
		return !h.speaks(p.ID, s) && (h.Directory == nil || !h.Directory.Alias().speaks(p.ID, s))
	}
	return slices.Concat(h.Relays.given, slices.DeleteFunc(slices.Concat(h.Relays.Held(), bootstrap), lacks))
}

func (e *Endpoint) speaks(id peer.ID, s wire.Service) bool {
	spoken, _ := e.host.Peerstore().SupportsProtocols(id, s.Protocol()) // then it has not said
	return len(spoken) > 0
}
