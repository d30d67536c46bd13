package online

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"rookery/ui/internal/table"

	"rookery/engine"
	"rookery/p2p"
	"rookery/ui/internal/wait"
)

// A Lobby is who else is there, and what they are told of this player. That follows from state: each part of the
// presence says when it has changed.
type Lobby struct {
	self
	// Silenced is set by the service that may forbid chat.
	Silenced func() bool

	parts         []part
	away, pairing atomic.Bool
	mood          wait.Signal // one of those two has changed

	mu        sync.Mutex
	announced *p2p.Status
}

type part struct {
	changed func() <-chan struct{}
	fill    func(*p2p.Status)
}

func newLobby(s self) *Lobby {
	l := &Lobby{self: s, Silenced: func() bool { return false }}
	l.AddPresence(s.Home.Settings.Changed, func(status *p2p.Status) { status.Name = s.Name() })
	l.AddPresence(l.mood.Next, func(status *p2p.Status) { status.Away, status.Pairing = l.away.Load(), l.pairing.Load() })
	l.AddPresence(s.Home.Matches.Changed, l.fillPlaying)
	return l
}

// AddPresence is for a service that is registering.
func (l *Lobby) AddPresence(changed func() <-chan struct{}, fill func(*p2p.Status)) {
	l.parts = append(l.parts, part{changed, fill})
}

func (l *Lobby) begin(life *lifetime) {
	l.announce()
	for _, p := range l.parts {
		life.Go(func() { wait.Follow(life.Context, p.changed, l.announce) })
	}
}

func (l *Lobby) status() (status p2p.Status) {
	for _, p := range l.parts {
		p.fill(&status)
	}
	return status
}

func (l *Lobby) announce() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if status := l.status(); !reflect.DeepEqual(&status, l.announced) {
		l.announced = &status
		l.Node.Announce(status)
	}
}

func (l *Lobby) fillPlaying(status *p2p.Status) {
	for _, t := range l.Home.Matches.Online() {
		v := t.View()
		if v.Result.Over() || t.Courier() || v.Terms.Conditions.Time.Slow() {
			continue
		}
		status.Playing = true
		if v.Started() && !v.Terms.Conditions.Private {
			side := engine.Side(slices.Index(v.Here[:], true))
			status.Live = &p2p.Live{
				Match: v.ID, Side: side, Opponent: v.Players[side.Other()].Key, Conditions: v.Terms.Conditions,
			}
			status.Live.Conditions.Position = ""
		}
	}
}

// SetAway tells the lobby whether the player is at the device.
func (l *Lobby) SetAway(away bool) {
	l.away.Store(away)
	l.mood.Fire()
}

func (l *Lobby) setPairing(pairing bool) {
	l.pairing.Store(pairing)
	l.mood.Fire()
}

// Peers lists the other players in the lobby. A blocked one is there, but offers nothing.
func (l *Lobby) Peers() []p2p.Peer {
	peers, settings := l.Node.Peers(), l.Home.Settings.Get()
	for i, p := range peers {
		if settings.Blocks(p.Key) {
			peers[i].Seeks, peers[i].Poster = nil, nil
		}
	}
	return peers
}

// Say sends a line to the lobby's chat.
func (l *Lobby) Say(text string) error {
	if l.Silenced() {
		return table.ErrSilenced
	}
	return l.Node.Say(l.Name(), text)
}

// Chat gives the lobby's latest lines, without those of muted players.
func (l *Lobby) Chat() []p2p.Line {
	if l.Silenced() {
		return nil
	}
	settings := l.Home.Settings.Get()
	return slices.DeleteFunc(l.Node.Chat(), func(line p2p.Line) bool { return settings.Mutes(line.From) })
}
