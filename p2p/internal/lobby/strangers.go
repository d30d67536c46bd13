package lobby

import (
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// A Stranger is a neighbour with whom nothing can be played until one of the two has updated. Even its name is unknown.
type Stranger struct {
	Key lockstep.Key
	wire.Mismatch
}

// Strangers lists those that are connected.
func Strangers(e *reach.Endpoint) (list []Stranger) {
	for _, id := range e.Network().Peers() {
		mismatch := e.MismatchOf(id)
		if mismatch == wire.SameVersion || !e.IsNeighbour(id) {
			continue
		}
		if key, err := address.KeyOf(id); err == nil {
			list = append(list, Stranger{key, mismatch})
		}
	}
	slices.SortFunc(list, func(a, b Stranger) int { return a.Key.Compare(b.Key) })
	return list
}

func watchStrangers(h *reach.Host, changed func()) error {
	known := map[peer.ID]bool{}
	return h.WatchPeers(h.Tasks, func(id peer.ID) {
		if strange := h.Connected(id) && h.MismatchOf(id) != wire.SameVersion; strange != known[id] {
			known[id] = strange
			changed()
		}
		if !known[id] {
			delete(known, id)
		}
	})
}
