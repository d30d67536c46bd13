package online

import (
	"slices"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
)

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
	Players    [2]person.Known // by side
	Conditions lockstep.Conditions
}

// Title names the players, White first.
func (m LiveMatch) Title(names person.Namer) string {
	return describe.Versus(names.Name(m.Players[engine.White]), names.Name(m.Players[engine.Black]))
}

// LiveMatches lists the matches that both players announce, so that nobody can make one up in another's name.
func LiveMatches(peers []p2p.Peer) (live []LiveMatch) {
	for _, white := range peers {
		if white.Live == nil || white.Live.Side != engine.White {
			continue
		}
		if i := slices.IndexFunc(peers, func(p p2p.Peer) bool {
			return p.Key == white.Live.Opponent && p.Live != nil && p.Live.Side == engine.Black &&
				p.Live.Opponent == white.Key && p.Live.Match == white.Live.Match
		}); i >= 0 {
			live = append(live, LiveMatch{
				white.Live.Match, [2]person.Known{Identify(white), Identify(peers[i])}, white.Live.Conditions,
			})
		}
	}
	return live
}

// Identify is a peer's key and name.
func Identify(p p2p.Peer) person.Known { return person.Known{Key: p.Key, Name: p.Name} }

// Playable reports why this program cannot take a seek or a challenge.
func Playable(c lockstep.Conditions) error { return c.Check(games.Lookup) }
