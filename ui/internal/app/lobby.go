package app

import (
	"slices"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
)

// Announce tells the lobby the player's name, state and seeks as they are now.
func (n *Network) Announce() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.node.Announce(n.status())
	if n.tournament != nil {
		n.tournament.poke.Fire()
	}
}

// status needs the lock.
func (n *Network) status() p2p.Status {
	status := p2p.Status{Name: n.name(), Away: n.away, Pairing: n.pairing}
	for _, t := range n.home.tables.all() {
		v := t.View()
		if v.Result.Over() || t.config.courier {
			continue
		}
		status.Playing = true
		if v.Started() && !v.Terms.Conditions.Private {
			side := engine.Side(slices.Index(v.Here[:], true))
			status.Live = &p2p.Live{Match: v.ID, Side: side, Opponent: v.Players[side.Other()].Key, Conditions: v.Terms.Conditions}
			status.Live.Conditions.Position = ""
		}
	}
	for _, o := range n.offers {
		if o.listed {
			status.Seeks = append(status.Seeks, o.seek)
		}
	}
	if n.tournament != nil {
		status.Poster = n.tournament.poster()
	}
	return status
}

// SetAway tells the lobby whether the player is at the device.
func (n *Network) SetAway(away bool) {
	n.locked(func() { n.away = away })
	n.Announce()
}

// Peers lists the other players in the lobby. A blocked one is there, but offers nothing.
func (n *Network) Peers() []p2p.Peer {
	peers, settings := n.node.Peers(), n.home.Settings()
	for i, p := range peers {
		if settings.Blocks(p.Key) {
			peers[i].Seeks, peers[i].Poster = nil, nil
		}
	}
	return peers
}

// Strangers lists the neighbours who run another version.
func (n *Network) Strangers() []p2p.Stranger { return n.node.Strangers() }

// StrangerWords says who has to update.
func StrangerWords(m p2p.Mismatch) string {
	if m == p2p.Newer {
		return "runs a later Rookery: you need an update"
	}
	return "needs an update"
}

// A Seek is one player's open offer.
type Seek struct {
	Host p2p.Peer
	p2p.Seek
}

// Invite is the way to take the seek.
func (s Seek) Invite() p2p.Invite { return s.Host.Invite(s.Seek) }

// Seeks lists the seeks of one game, or of all if none is named.
func Seeks(peers []p2p.Peer, game string) (seeks []Seek) {
	for _, p := range peers {
		for _, seek := range p.Seeks {
			if game == "" || seek.Conditions.Game == game {
				seeks = append(seeks, Seek{p, seek})
			}
		}
	}
	return seeks
}

// A LiveMatch is one that can be watched.
type LiveMatch struct {
	ID         lockstep.MatchID
	Players    [2]Known // by side
	Conditions lockstep.Conditions
}

// Title names the players, White first.
func (m LiveMatch) Title() string {
	return m.Players[engine.White].Label() + " – " + m.Players[engine.Black].Label()
}

// LiveMatches lists the matches that both players announce, so that nobody can make one up in another's name.
func LiveMatches(peers []p2p.Peer) (live []LiveMatch) {
	for _, white := range peers {
		if white.Live == nil || white.Live.Side != engine.White {
			continue
		}
		if i := slices.IndexFunc(peers, func(p p2p.Peer) bool {
			return p.Key == white.Live.Opponent && p.Live != nil && p.Live.Side == engine.Black && p.Live.Opponent == white.Key && p.Live.Match == white.Live.Match
		}); i >= 0 {
			live = append(live, LiveMatch{white.Live.Match, [2]Known{Identify(white), Identify(peers[i])}, white.Live.Conditions})
		}
	}
	return live
}

// Identify is a peer's key and name.
func Identify(p p2p.Peer) Known { return Known{p.Key, p.Name} }

// PeerWords says what a player in the lobby is doing.
func PeerWords(p p2p.Peer) string {
	switch {
	case p.Playing:
		return "playing"
	case p.Away:
		return "away"
	}
	return "free"
}

// StandingWords adds what else this player should know of a peer.
func (n *Network) StandingWords(p p2p.Peer) string {
	words := PeerWords(p)
	if count := n.Disputes(p.Key); count > 0 {
		words += ", " + Counted(count, "dispute") + " with you"
	}
	if settings := n.home.Settings(); settings.Blocks(p.Key) {
		words += ", blocked"
	} else if settings.Mutes(p.Key) {
		words += ", muted"
	}
	return words
}

// Say sends a line to the lobby's chat.
func (n *Network) Say(text string) error { return n.node.Say(n.name(), text) }

// Chat gives the lobby's latest lines, without those of muted players.
func (n *Network) Chat() []p2p.Line {
	settings := n.home.Settings()
	return slices.DeleteFunc(n.node.Chat(), func(l p2p.Line) bool { return settings.Mutes(l.From) })
}
