package attend

import (
	"slices"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

const (
	// absentAfter is two missed visits.
	absentAfter = 3 * VisitLasts
	// listenFor is how long an organiser who has come back hears out the players, one of whom may hold a longer chain.
	listenFor = 4 * time.Second
)

// An Organiser is what an organiser knows beside the chain. None of it is stored, so after a restart every wait begins anew.
type Organiser struct {
	opened, firstHeard time.Time
	resumed            bool
	lastEntry          time.Time
	contacts           map[lockstep.Key]contact
	watches            map[attempt]*watch
}

type contact struct {
	at         time.Time
	attendance Attendance
	holds      int // entries
}

// NewOrganiser is told whether the chain is from an earlier run.
func NewOrganiser(resumed bool, now time.Time) *Organiser {
	return &Organiser{
		opened: now, resumed: resumed, lastEntry: now, contacts: map[lockstep.Key]contact{}, watches: map[attempt]*watch{},
	}
}

func (o *Organiser) hears(player lockstep.Key, now time.Time) bool {
	return now.Sub(o.contacts[player].at) < absentAfter
}

func (o *Organiser) attendance(player lockstep.Key, now time.Time) Attendance {
	if o.hears(player, now) {
		return o.contacts[player].attendance
	}
	return busy
}

// hasListened reports that no player is likely to hold entries which this home has lost.
func (o *Organiser) hasListened(state *tourney.Tournament, now time.Time) bool {
	if state == nil || !o.resumed {
		return state != nil
	}
	unheard := slices.ContainsFunc(state.Field, func(p tourney.Player) bool {
		return p.Key != state.Organiser && !p.Withdrawn && !o.hears(p.Key, now)
	})
	return !o.firstHeard.IsZero() && (!unheard && len(state.Field) > 1 || now.Sub(o.firstHeard) > listenFor)
}

// MaySign also lets the organiser's own decisions through once nobody has come for a while. The state may be nil.
func (o *Organiser) MaySign(state *tourney.Tournament, now time.Time) bool {
	return o.hasListened(state, now) ||
		state != nil && (state.Over || o.firstHeard.IsZero() && now.Sub(o.opened) > listenFor)
}

// Heard notes a visit.
func (o *Organiser) Heard(state *tourney.Tournament, from lockstep.Key, v Visit, now time.Time) {
	if from != state.Organiser && o.firstHeard.IsZero() {
		o.firstHeard = now
	}
	if _, admitted := state.Player(from); admitted {
		o.contacts[from] = contact{now, v.Attendance, int(v.Length)}
	}
}

// Delivered notes how many entries a player now holds.
func (o *Organiser) Delivered(to lockstep.Key, entries int) {
	if c, known := o.contacts[to]; known {
		c.holds = entries
		o.contacts[to] = c
	}
}

// AllHold reports that every player who is still about holds the whole chain.
func (o *Organiser) AllHold(state *tourney.Tournament, now time.Time) bool {
	return !slices.ContainsFunc(state.Field, func(p tourney.Player) bool {
		return p.Key != state.Organiser && o.contacts[p.Key].holds < state.Length && (!p.Withdrawn || o.hears(p.Key, now))
	})
}

// Signed notes that the chain has grown.
func (o *Organiser) Signed(now time.Time) { o.lastEntry = now }
