package app

import (
	"slices"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

const (
	// absentAfter is two missed visits.
	absentAfter = 3 * visitLasts
	// listenFor is how long an organiser who has come back hears out the players, one of whom may hold a longer chain.
	listenFor = 4 * time.Second
)

// A desk is what an organiser knows beside the chain. None of it is stored, so after a restart every wait begins anew.
type desk struct {
	opened, firstHeard time.Time
	resumed            bool
	lastEntry          time.Time
	contacts           map[lockstep.Key]contact
	watches            map[attempt]*watch
}

type contact struct {
	at         time.Time
	attendance attendance
	holds      int // entries
}

// An attempt is one game, from its draw or its replay. The matches that its players abort all belong to it.
type attempt struct {
	board   tourney.Board
	replays int
}

// A watch is what the organiser has seen of an attempt.
type watch struct {
	since, last time.Time
	pairing     string    // of the match that is due
	idleSince   time.Time // since when that has not been played
	// By side: how long the first move has been due, and how long the player has been out of reach.
	stalled, unreached [2]time.Duration
}

func newDesk(resumed bool) desk {
	now := time.Now()
	return desk{opened: now, resumed: resumed, lastEntry: now, contacts: map[lockstep.Key]contact{}, watches: map[attempt]*watch{}}
}

func (d *desk) hears(player lockstep.Key) bool {
	return time.Since(d.contacts[player].at) < absentAfter
}

func (d *desk) attendance(player lockstep.Key) attendance {
	if d.hears(player) {
		return d.contacts[player].attendance
	}
	return busy
}

// hasListened reports that no player is likely to hold entries which this home has lost.
func (d *desk) hasListened(state *tourney.Tournament) bool {
	if state == nil || !d.resumed {
		return state != nil
	}
	unheard := slices.ContainsFunc(state.Field, func(p tourney.Player) bool { return p.Key != state.Organiser && !p.Withdrawn && !d.hears(p.Key) })
	return !d.firstHeard.IsZero() && (!unheard && len(state.Field) > 1 || time.Since(d.firstHeard) > listenFor)
}

// maySign also lets the organiser's own decisions through once nobody has come for a while.
func (d *desk) maySign(state *tourney.Tournament) bool {
	return d.hasListened(state) || state != nil && (state.Over || d.firstHeard.IsZero() && time.Since(d.opened) > listenFor)
}

func (d *desk) watchOf(g tourney.Game) *watch {
	key := attempt{g.Board, g.Replays}
	if d.watches[key] == nil {
		now := time.Now()
		d.watches[key] = &watch{since: now, last: now, idleSince: now}
	}
	return d.watches[key]
}

// observe brings an open game's watch up to date. An organiser who is cut off holds nothing against anybody.
func (d *desk) observe(state *tourney.Tournament, g tourney.Game, cutOff bool) (playing bool) {
	w, now := d.watchOf(g), time.Now()
	for side, key := range g.Players {
		playing = playing || d.attendance(key) >= toBegin
		if d.attendance(key) == toBegin && !cutOff {
			w.stalled[side] += now.Sub(w.last)
		}
		// A player counts as gone some time after its last visit, and that time is part of the absence.
		if gone := d.contacts[key].at.Add(absentAfter); !d.hears(key) && gone.After(w.last) {
			w.unreached[side] += absentAfter
		} else if !d.hears(key) && now.Sub(d.opened) > absentAfter {
			w.unreached[side] += now.Sub(w.last)
		}
	}
	if pairing := string(state.Pairing(g)); playing || cutOff || pairing != w.pairing {
		w.idleSince, w.pairing = now, pairing
	}
	w.last = now
	return playing
}

// left is how long a player has before losing an open game by not being ready, or by not making a first move.
func (d *desk) left(state *tourney.Tournament, g tourney.Game, side engine.Side) time.Duration {
	w := d.watchOf(g)
	if d.attendance(g.Players[side]) == busy {
		return state.Wait.Duration() - time.Since(w.idleSince)
	}
	return state.Wait.Duration() - w.stalled[side]
}

// A Case is a game that only the organiser can settle, with whom the organiser could reach while it was played.
type Case struct {
	tourney.Game
	Watched   time.Duration    // 0 if the organiser has been restarted since
	Unreached [2]time.Duration // by side
}

func (d *desk) cases(state *tourney.Tournament) (cases []Case) {
	for _, round := range state.Played {
		for _, g := range round.Games {
			w := d.watches[attempt{g.Board, g.Replays}]
			// Two players who are both ready and still do not play cannot reach each other.
			stuck := g.Open() && w != nil && w.last.Sub(w.idleSince) > state.Wait.Duration()+time.Second
			switch {
			case !stuck && !g.NeedsRuling():
			case w == nil:
				cases = append(cases, Case{Game: g})
			default:
				cases = append(cases, Case{g, w.last.Sub(w.since), w.unreached})
			}
		}
	}
	return cases
}
