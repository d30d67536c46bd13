package p2p

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/multiformats/go-multistream"

	"rookery/lockstep"
)

// wireVersion ends the name of every protocol. It changes only when an addition, which older programs ignore, will not do.
const wireVersion = "2"

// A Mismatch says how a peer's version differs from this program's.
type Mismatch uint8

// The mismatches.
const (
	SameVersion Mismatch = iota
	Older
	Newer
)

// mismatchOf goes by the protocols that a connected peer has listed.
func (n *Node) mismatchOf(id peer.ID) Mismatch {
	spoken, _ := n.host.Peerstore().GetProtocols(id) // one that has listed none yet is asked about again
	own, _ := strconv.Atoi(wireVersion)
	found := SameVersion
	for _, name := range spoken {
		text, isOurs := strings.CutPrefix(string(name), strings.TrimSuffix(openProtocol, wireVersion))
		switch version, err := strconv.Atoi(text); {
		case !isOurs || err != nil:
		case version == own:
			return SameVersion
		case version < own:
			found = Older
		default:
			found = Newer
		}
	}
	return found
}

func isOtherVersion(err error) bool {
	return errors.Is(err, multistream.ErrNotSupported[protocol.ID]{})
}

// A Stranger is a neighbour with whom nothing can be played until one of the two has updated. Even its name is unknown.
type Stranger struct {
	Key lockstep.Key
	Mismatch
}

// Strangers lists those that are connected.
func (n *Node) Strangers() (list []Stranger) {
	for _, id := range n.host.Network().Peers() {
		mismatch := n.mismatchOf(id)
		if mismatch == SameVersion || !n.isNeighbour(id) {
			continue
		}
		if key, err := keyOf(id); err == nil {
			list = append(list, Stranger{key, mismatch})
		}
	}
	slices.SortFunc(list, func(a, b Stranger) int { return a.Key.Compare(b.Key) })
	return list
}

// watchStrangers tells the handler when one comes or goes.
func (n *Node) watchStrangers() error {
	events, err := n.host.EventBus().Subscribe([]any{new(event.EvtPeerIdentificationCompleted), new(event.EvtPeerConnectednessChanged)})
	if err != nil {
		return err
	}
	n.workers.Go(func() {
		defer events.Close()
		known := map[peer.ID]bool{}
		for {
			var id peer.ID
			select {
			case <-n.ctx.Done():
				return
			case e := <-events.Out():
				switch e := e.(type) {
				case event.EvtPeerIdentificationCompleted:
					id = e.Peer
				case event.EvtPeerConnectednessChanged:
					id = e.Peer
				}
			}
			if strange := n.connected(id) && n.mismatchOf(id) != SameVersion; strange != known[id] {
				known[id] = strange
				n.handler.LobbyChanged()
			}
			if !known[id] {
				delete(known, id)
			}
		}
	})
	return nil
}
