package attend

import (
	"time"

	"rookery/engine"
	"rookery/lockstep/tourney"
)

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

func (o *Organiser) watchOf(g tourney.Game, now time.Time) *watch {
	key := attempt{g.Board, g.Replays}
	if o.watches[key] == nil {
		o.watches[key] = &watch{since: now, last: now, idleSince: now}
	}
	return o.watches[key]
}

// observe brings an open game's watch up to date. An organiser who is cut off holds nothing against anybody.
func (o *Organiser) observe(state *tourney.Tournament, g tourney.Game, cutOff bool, now time.Time) (playing bool) {
	w := o.watchOf(g, now)
	for side, key := range g.Devices {
		playing = playing || o.attendance(key, now) >= toBegin
		if o.attendance(key, now) == toBegin && !cutOff {
			w.stalled[side] += now.Sub(w.last)
		}
		// A player counts as gone some time after its last visit, and that time is part of the absence.
		if gone := o.contacts[key].at.Add(absentAfter); !o.Hears(key, now) && gone.After(w.last) {
			w.unreached[side] += absentAfter
		} else if !o.Hears(key, now) && now.Sub(o.opened) > absentAfter {
			w.unreached[side] += now.Sub(w.last)
		}
	}
	if pairing := string(state.Pairing(g)); playing || cutOff || pairing != w.pairing {
		w.idleSince, w.pairing = now, pairing
	}
	w.last = now
	return playing
}

// Left is how long a player has before losing an open game by not being ready, or by not making a first move.
func (o *Organiser) Left(state *tourney.Tournament, g tourney.Game, side engine.Side, now time.Time) time.Duration {
	return o.watchOf(g, now).left(state, o.attendance(g.Devices[side], now), side, now)
}

func (w *watch) left(state *tourney.Tournament, at Attendance, side engine.Side, now time.Time) time.Duration {
	if at == busy {
		return state.Wait.Duration() - now.Sub(w.idleSince)
	}
	return state.Wait.Duration() - w.stalled[side]
}

// A Case is a game that only the organiser can settle, with whom the organiser could reach while it was played.
type Case struct {
	tourney.Game
	Watched   time.Duration    // 0 if the organiser has been restarted since
	Unreached [2]time.Duration // by side
}

// Cases lists the games that only the organiser can settle.
func (o *Organiser) Cases(state *tourney.Tournament) (cases []Case) {
	for _, round := range state.Played {
		for _, g := range round.Games {
			w := o.watches[attempt{g.Board, g.Replays}]
			// Two players who are both ready and still do not play cannot reach each other.
			stuck := g.Online() && w != nil && w.last.Sub(w.idleSince) > state.Wait.Duration()+time.Second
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
