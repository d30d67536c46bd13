package reach

import (
	"reflect"
	"time"

	"github.com/libp2p/go-libp2p/core/network"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/wire"
)

// A relay asks for a player's door before it grants a place, so there is no moment at which it lacks one, not even after
// its restart. The call stays open, and carries each change.
const (
	doorService wire.Service = "door"
	// doorLasts is longer than a place, whose renewal begins a new call.
	doorLasts = 48 * time.Hour
)

// tellDoor answers only the player's own relays: anybody else could test keys against the door.
func (h *Host) tellDoor(c *wire.Call) {
	if !h.Relays.isChosen(address.PeerOf(c.Peer)) {
		return
	}
	c.Patience = doorLasts
	open := c.WhileOpen(h.Tasks.Context())
	c.Patience = wire.ExchangeTimeout
	for door, first := circle.NewDoor(), true; open.Err() == nil; first = false {
		changed, told := h.Circle.Changed(), door
		door = h.Circle.Door(told, h.named())
		if (first || !reflect.DeepEqual(door, told)) && wire.Send(c, door) != nil {
			return
		}
		select {
		case <-changed:
		case <-open.Done():
		}
	}
}

func (h *Host) named() (keys []lockstep.Key) {
	for _, p := range h.peers {
		if key, err := address.KeyOf(p.ID); err == nil {
			keys = append(keys, key)
		}
	}
	return keys
}

// showOut ends the circuits of callers to whom the door has since closed, or they could watch for as long as they liked.
func (h *Host) showOut() {
	// A guest who has just been seated is, for a moment, neither invited nor an opponent.
	const grace = 3 * time.Second
	for before := map[network.Conn]bool{}; h.Tasks.Sleep(grace); {
		door, unwanted := h.Circle.Door(circle.Door{}, h.named()), map[network.Conn]bool{}
		for _, c := range h.Network().Conns() {
			caller, _ := address.KeyOf(c.RemotePeer()) // one that has none is nobody's friend
			unwanted[c] = address.IsRelayed(c) && c.Stat().Direction == network.DirInbound && !door.Admits(caller)
			if unwanted[c] && before[c] {
				_ = c.Close()
			}
		}
		before = unwanted
	}
}
