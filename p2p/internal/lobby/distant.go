package lobby

import (
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

const (
	presenceService wire.Service = "presence"

	askEvery    = 3 * time.Second
	maxSeekers  = 24 // who are dialled after one search
	maxListings = 200
)

// distant asks the players on other networks for their presences, and answers them. GossipSub does not run over a
// limited relay, and would carry a whole LAN's lobby onto the internet.
type distant struct{ *view }

type distantPresence struct {
	Presence   []byte `cbor:"1,keyasint"`
	HiddenFrom []byte `cbor:"2,keyasint,omitempty"`
}

// serve tells a stranger on another network nothing, unless this player has listed a seek.
func (d distant) serve(c *wire.Call) {
	var answer distantPresence
	switch {
	case c.Neighbour:
		answer.Presence = d.own.latest()
	case d.host.Mode == reach.Internet && d.host.Circle.IsOpenTo(c.Peer):
		answer = distantPresence{d.own.latestAbroad(), d.host.Circle.Signs()}
	}
	if answer.Presence != nil {
		_ = wire.Send(c, answer) // it is asked again
	}
}

// findSeekers follows the players who have listed a seek, while this one is free.
func (d distant) findSeekers() {
	directory := d.host.Directory
	var tried pace.Passes
	var following atomic.Int32
	for wait := time.Duration(0); d.host.Tasks.Sleep(wait); {
		if directory.Size() == 0 || !d.own.isFree() {
			wait = reach.RedialPause
			continue
		}
		dials := 0
		directory.FindSeekers(d.room, maxListings, func(p peer.AddrInfo) {
			if tried.Has(p.ID) || d.host.Connected(p.ID) || dials == maxSeekers || following.Load() >= maxListings {
				return
			}
			dials++
			following.Add(1)
			tried.Grant(p.ID, 24*time.Hour)
			d.host.Tasks.Go(func() {
				defer following.Add(-1)
				// Most listings are of players who have left, so those wait while the rest get their turn.
				rest := 5 * directory.Interval()
				if d.follow(p) {
					rest = 0
				}
				tried.Grant(p.ID, rest)
			})
		})
		wait = directory.Interval()
	}
}

// follow asks a seeker for its presence until it gives none, and reports whether it was reached. It asks under the
// alias, or anybody could learn every idle player's key and address by listing a seek.
func (d distant) follow(seeker peer.AddrInfo) (reached bool) {
	ctx, alias := d.host.Tasks.Context(), d.host.Directory.Alias()
	defer func() { _ = alias.Network().ClosePeer(seeker.ID) }()
	for alias.Reach(ctx, seeker) == nil {
		reached = true
		err := d.ask(alias, seeker.ID)
		// A circuit that has run out is opened again.
		if err != nil && alias.Connected(seeker.ID) || !pace.Sleep(ctx, askEvery) {
			break
		}
	}
	return reached
}

// askAround asks every connected player of whom gossip tells nothing. A match's circuit is spared, as its data is limited.
func (d distant) askAround() {
	for d.host.Tasks.Sleep(askEvery) {
		d.roster.expire(func(s *sighting) bool {
			// One whose circuit has only run out is found again in time.
			return s.distant && !d.host.Connected(s.id) && time.Since(s.heard) > 3*askEvery
		})
		for _, id := range d.host.Network().Peers() {
			speaks, _ := d.host.Network().Peerstore().SupportsProtocols(id, presenceService.Protocol())
			key, _ := address.KeyOf(id) // one that has none is no player
			if len(speaks) > 0 && !d.hears(id) && (d.host.HasDirect(id) || !d.host.Circle.IsPlaying(key)) {
				go func() { _ = d.ask(d.host.Endpoint, id) }() // it is asked again
			}
		}
	}
}

func (d distant) ask(as *reach.Endpoint, id peer.ID) error {
	c, err := as.CallConnected(d.host.Tasks.Context(), id, presenceService)
	if err != nil {
		return err
	}
	defer c.Close()
	c.DropSilent = false // a match may be on the connection
	answer, err := wire.Receive[distantPresence](c, lockstep.MaxFrame)
	if err == nil && d.host.Circle.IsHiddenBy(c.Peer, answer.HiddenFrom) {
		err = io.EOF
	}
	if errors.Is(err, io.EOF) {
		// A stranger says no more once its seek is gone.
		d.roster.expire(func(s *sighting) bool { return s.distant && s.id == id })
	}
	if err != nil {
		return err
	}
	// A player in another room has signed under another topic.
	a, err := readAnnouncement(d.topicName(), answer.Presence)
	if err != nil || a.Chat != nil || a.author != c.Peer {
		return errNotHeard
	}
	d.note(sighting{signed: a, heard: time.Now(), distant: true})
	return nil
}
