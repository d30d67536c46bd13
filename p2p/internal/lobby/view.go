package lobby

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

const lobbyTopic = "rookery/lobby/" + wire.Version + "/"

// In a hall, neither connections nor mDNS can join everybody to everybody: each query has an answer from each peer.
const (
	enoughNeighbours = 6
	// maxGreeters is how many of a lobby's peers, those with the lowest keys, run mDNS for newcomers to find.
	maxGreeters = 12
)

// A view is what a player knows of a room. All the parts of a lobby share it.
type view struct {
	host   *reach.Host
	room   string // its tag
	own    *author
	roster *roster
}

func (v *view) topicName() string { return lobbyTopic + v.room }

func (v *view) note(s sighting) {
	if s.author == v.host.Key {
		v.own.overtake(s.Serial)
	} else {
		s.hidden = v.host.Circle.IsHiddenBy(s.author, s.HiddenFrom)
		v.roster.note(s)
	}
}

func (v *view) greets() bool {
	return v.roster.count(func(s *sighting) bool { return s.nearby() && s.author.Compare(v.host.Key) < 0 }) < maxGreeters
}

// hears reports that a peer is in the lobby, and that this node is not cut off from that.
func (v *view) hears(id peer.ID) bool {
	key, _ := address.KeyOf(id)
	s, _ := v.roster.find(key)
	return s.nearby() && v.host.Connected(s.via)
}
