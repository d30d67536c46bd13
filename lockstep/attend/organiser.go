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
	elapsed            lockstep.Millis            // of an arena, at the last entry
	contacts           map[lockstep.Key]contact   // by device
	freeSince          map[lockstep.Key]time.Time // by player, in an arena
	door
	watches map[attempt]*watch
}

type contact struct {
	at         time.Time
	attendance Attendance
	holds      int // entries
	rating     tourney.Rating
}

// NewOrganiser is told whether the chain is from an earlier run.
func NewOrganiser(resumed bool, now time.Time) *Organiser {
	return &Organiser{
		opened: now, resumed: resumed, lastEntry: now, contacts: map[lockstep.Key]contact{}, watches: map[attempt]*watch{},
		door: door{declined: map[lockstep.Key]bool{}},
	}
}

// Hears reports that a device has visited lately.
func (o *Organiser) Hears(device lockstep.Key, now time.Time) bool {
	return now.Sub(o.contacts[device].at) < absentAfter
}

func (o *Organiser) attendance(device lockstep.Key, now time.Time) Attendance {
	if o.Hears(device, now) {
		return o.contacts[device].attendance
	}
	return busy
}

// visitors lists the players who are at another device than the chair's.
func visitors(state *tourney.Tournament) []tourney.Player {
	return slices.DeleteFunc(slices.Clone(state.Field), func(p tourney.Player) bool {
		return !p.HasDevice() || p.Device == state.Chair
	})
}

// HasListened reports that no player is likely to hold entries which this home has lost.
func (o *Organiser) HasListened(state *tourney.Tournament, now time.Time) bool {
	if state == nil || !o.resumed {
		return state != nil
	}
	expected := slices.DeleteFunc(visitors(state), func(p tourney.Player) bool { return p.Withdrawn })
	if len(expected) == 0 && state.Active() >= 2 {
		return now.Sub(o.opened) > listenFor
	}
	unheard := slices.ContainsFunc(expected, func(p tourney.Player) bool { return !o.Hears(p.Device, now) })
	return !o.firstHeard.IsZero() && (!unheard && len(state.Field) > 1 || now.Sub(o.firstHeard) > listenFor)
}

// MaySign also lets the organiser's own decisions through once nobody has come for a while. The state may be nil.
func (o *Organiser) MaySign(state *tourney.Tournament, now time.Time) bool {
	return o.HasListened(state, now) ||
		state != nil && (state.Over || o.firstHeard.IsZero() && now.Sub(o.opened) > listenFor)
}

// Heard notes a visit.
func (o *Organiser) Heard(state *tourney.Tournament, from lockstep.Key, v Visit, now time.Time) {
	if from != state.Chair && o.firstHeard.IsZero() {
		o.firstHeard = now
	}
	if _, seated := state.At(from); seated || state.IsOfficer(from) {
		o.contacts[from] = contact{now, v.Attendance, int(v.Length), v.Rating}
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
	return !slices.ContainsFunc(visitors(state), func(p tourney.Player) bool {
		return o.contacts[p.Device].holds < state.Length && (!p.Withdrawn || o.Hears(p.Device, now))
	})
}

// Signing notes that the chain is to grow, and gives the time of an arena for the entry.
func (o *Organiser) Signing(state *tourney.Tournament, now time.Time) lockstep.Millis {
	o.elapsed, o.lastEntry = o.Elapsed(state, now), now
	return o.elapsed
}
