package p2p

import (
	"errors"
	"io"
	"slices"
	"sync/atomic"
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

type distantPresence struct {
	Presence   []byte `cbor:"1,keyasint"`
	HiddenFrom []byte `cbor:"2,keyasint,omitempty"`
}

// isNeighbour reports whether a peer may take part in the lobby's gossip.
func (n *Node) isNeighbour(id peer.ID) bool {
	return slices.Contains(n.friends, id) || slices.ContainsFunc(n.host.Network().ConnsToPeer(id), func(c network.Conn) bool {
		return !isRelayed(c) && isLocal(c.RemoteMultiaddr())
	})
}

// servePresence tells a stranger on another network nothing, unless this player has listed a seek.
func (n *Node) servePresence(s network.Stream, from lockstep.Key) {
	defer s.Close()
	var answer distantPresence
	switch {
	case n.isNeighbour(peerOf(from)):
		answer.Presence = n.lobby.own()
	case n.mode == Internet && n.isOpenTo(from):
		answer = distantPresence{n.lobby.ownAbroad(), n.circle.Load().hiddenFrom}
	}
	if answer.Presence != nil {
		_ = writeValue(s, answer) // it is asked again
	}
}

// seeksKey is where this node is to be listed now, or nothing if it has no seek.
func (l *lobby) seeksKey() string {
	if status := l.current(); status == nil || len(status.Seeks) == 0 {
		return ""
	}
	return seeksKeyAt(time.Now()) + l.room
}

// findSeekers follows the players who have listed a seek, while this one is free.
func (l *lobby) findSeekers() {
	d := l.node.directory
	var tried passes
	var following atomic.Int32
	for wait := time.Duration(0); sleep(l.node.ctx, wait); {
		if status := l.current(); d.size() == 0 || status == nil || status.Playing {
			wait = redialPause
			continue
		}
		dials := 0
		for _, at := range []time.Time{time.Now(), time.Now().Add(-seeksEpoch)} {
			d.search(seeksKeyAt(at)+l.room, maxListings, func(alias peer.AddrInfo) {
				p := behindAlias(alias)
				known := p.ID == l.node.host.ID() || tried.has(p.ID) || l.node.connected(p.ID)
				if p.ID == "" || known || dials == maxSeekers || following.Load() >= maxListings {
					return
				}
				dials++
				following.Add(1)
				tried.grant(p.ID, 24*time.Hour)
				l.node.workers.Go(func() {
					defer following.Add(-1)
					// Most listings are of players who have left, so those wait while the rest get their turn.
					rest := 5 * d.pace()
					if l.follow(p) {
						rest = 0
					}
					tried.grant(p.ID, rest)
				})
			})
		}
		wait = d.pace()
	}
}

// follow asks a seeker for its presence until it gives none, and reports whether it was reached. It asks under the
// alias, or anybody could learn every idle player's key and address by listing a seek.
func (l *lobby) follow(seeker peer.AddrInfo) (reached bool) {
	ctx, alias := l.node.ctx, l.node.directory.endpoint
	defer func() { _ = alias.host.Network().ClosePeer(seeker.ID) }()
	for alias.reach(ctx, seeker, nil) == nil {
		reached = true
		err := l.ask(alias, seeker.ID)
		// A circuit that has run out is opened again.
		if err != nil && alias.connected(seeker.ID) || !sleep(ctx, askEvery) {
			break
		}
	}
	return reached
}

// askAround asks every connected player of whom gossip tells nothing. A match's circuit is spared, as its data is limited.
func (l *lobby) askAround() {
	n := l.node
	for sleep(n.ctx, askEvery) {
		l.roster.expire(func(s *sighting) bool {
			// One whose circuit has only run out is found again in time.
			return s.distant && !n.connected(s.id) && time.Since(s.heard) > 3*askEvery
		})
		for _, id := range n.host.Network().Peers() {
			speaks, _ := n.host.Peerstore().SupportsProtocols(id, presenceProtocol)
			if len(speaks) > 0 && !l.hears(id) && (n.hasDirect(id) || !n.isPlaying(id)) {
				go func() { _ = l.ask(n.endpoint, id) }() // it is asked again
			}
		}
	}
}

func (l *lobby) ask(as endpoint, id peer.ID) error {
	s, err := as.open(l.node.ctx, id, presenceProtocol)
	if err != nil {
		return err
	}
	defer s.Close()
	answer, err := readValue[distantPresence](s)
	key, _ := keyOf(id) // the signature is checked below
	if err == nil && l.node.isHiddenBy(key, answer.HiddenFrom) {
		err = io.EOF
	}
	if errors.Is(err, io.EOF) {
		// A stranger says no more once its seek is gone.
		l.roster.expire(func(s *sighting) bool { return s.distant && s.id == id })
	}
	if err != nil {
		return err
	}
	// A player in another room has signed under another topic.
	a, err := readAnnouncement(l.topicName(), answer.Presence)
	if err != nil || a.Chat != nil || a.author != key {
		return errNotHeard
	}
	l.note(sighting{signed: a, heard: time.Now(), distant: true})
	return nil
}
