package p2p

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep"
)

// GossipSub does not run over a limited relay, and would carry a whole LAN's lobby onto the internet.
// So a player on another network is asked for its presence, which is one frame on a stream of its own.
const (
	presenceProtocol = "/rookery/presence/" + wireVersion
	askEvery         = 3 * time.Second
	maxSeekers       = 24 // who are dialled after one search
	maxListings      = 200
)

// isNeighbour reports whether a peer may take part in the lobby's gossip.
func (n *Node) isNeighbour(id peer.ID) bool {
	return slices.Contains(n.friends, id) || slices.ContainsFunc(n.host.Network().ConnsToPeer(id), func(c network.Conn) bool {
		return !isRelayed(c) && isLocal(c.RemoteMultiaddr())
	})
}

// servePresence tells a stranger on another network nothing, unless this player has listed a seek.
func (n *Node) servePresence(s network.Stream, from lockstep.Key) {
	defer s.Close()
	var data []byte
	switch {
	case n.isNeighbour(peerOf(from)):
		data = n.lobby.own()
	case n.mode == Internet && n.circle.Load().admits(from, n.lobby.seeksKey() != ""):
		data = n.lobby.ownAbroad()
	}
	if data != nil {
		_, _ = s.Write(appendFrame(nil, data)) // it is asked again
	}
}

// seeksKey is where this node is to be listed now, or nothing if it has no seek.
func (l *lobby) seeksKey() string {
	if status := l.current(); status == nil || len(status.Seeks) == 0 {
		return ""
	}
	return seeksKeyAt(time.Now()) + l.room
}

// findSeekers connects to the players who have listed a seek, while this one is free.
func (l *lobby) findSeekers() {
	d := l.node.directory
	var tried passes
	for wait := time.Duration(0); sleep(l.node.ctx, wait); {
		if status := l.current(); d.size() == 0 || status == nil || status.Playing {
			wait = redialPause
			continue
		}
		dials := 0
		for _, at := range []time.Time{time.Now(), time.Now().Add(-seeksEpoch)} {
			d.search(seeksKeyAt(at)+l.room, maxListings, func(p peer.AddrInfo) {
				if dials == maxSeekers || tried.has(p.ID) || l.node.connected(p.ID) || len(l.node.Peers()) >= maxListings {
					return
				}
				dials++
				// Most listings are of players who have left, so those wait while the rest get their turn.
				tried.grant(p.ID, 5*d.pace())
				go func() {
					if l.node.connect(l.node.ctx, p) == nil {
						tried.grant(p.ID, 0)
						l.ask(p.ID)
					}
				}()
			})
		}
		wait = d.pace()
	}
}

// askAround asks every connected player of whom gossip tells nothing. A match's circuit is spared, as its data is limited.
func (l *lobby) askAround() {
	n := l.node
	for sleep(n.ctx, askEvery) {
		l.roster.expire(func(s *sighting) bool {
			// One whose circuit has only run out is found again in time.
			return s.distant && !n.connected(s.id) && time.Since(s.heard) > 2*askEvery
		})
		for _, id := range n.host.Network().Peers() {
			speaks, _ := n.host.Peerstore().SupportsProtocols(id, presenceProtocol)
			if len(speaks) > 0 && !l.hears(id) && (n.hasDirect(id) || !n.isPlaying(id)) {
				go l.ask(id)
			}
		}
	}
}

func (l *lobby) ask(id peer.ID) {
	s, err := l.node.open(l.node.ctx, id, presenceProtocol)
	if err != nil {
		return
	}
	defer s.Close()
	data, err := readFrame(s)
	if errors.Is(err, io.EOF) {
		// A stranger says no more once its seek is gone.
		l.roster.expire(func(s *sighting) bool { return s.distant && s.id == id })
	}
	if err != nil {
		return
	}
	// A player in another room has signed under another topic.
	if a, err := readAnnouncement(l.topicName(), data); err == nil && a.Chat == nil && peerOf(a.author) == id {
		l.note(sighting{signed: a, heard: time.Now(), distant: true})
	}
}
