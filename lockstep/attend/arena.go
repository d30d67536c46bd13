package attend

import (
	"time"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// clockKept is how often an entry is signed for nothing but the time in it, so that a restart loses no more than that.
const clockKept = 20 * time.Second

// ranOn adds to an arena's time, if its clock is running.
func ranOn(state *tourney.Tournament, elapsed lockstep.Millis, since time.Duration) lockstep.Millis {
	if state.Format != tourney.Arena || len(state.Played) == 0 || state.Paused || state.Over {
		return elapsed
	}
	return lockstep.Millis(min(elapsed.Duration()+since, state.Lasts().Duration()).Milliseconds())
}

// Elapsed is how long an arena has run. It goes on from the last entry after a restart, as nobody was paired meanwhile.
func (o *Organiser) Elapsed(state *tourney.Tournament, now time.Time) lockstep.Millis {
	return ranOn(state, max(o.elapsed, state.Elapsed), now.Sub(o.lastEntry))
}

// pairFree pairs only those who are ready, so that a player pauses by not being so.
func (o *Organiser) pairFree(state *tourney.Tournament, now time.Time) []tourney.Decision {
	since, waited := map[lockstep.Key]time.Time{}, map[lockstep.Key]time.Duration{}
	for _, p := range state.Free() {
		if !p.HasDevice() || o.attendance(p.Device, now) == waiting {
			since[p.Key] = now
			if earlier, waits := o.freeSince[p.Key]; waits {
				since[p.Key] = earlier
			}
			waited[p.Key] = now.Sub(since[p.Key])
		}
	}
	o.freeSince = since
	if draw, possible := state.ArenaDraw(waited); possible {
		return []tourney.Decision{{Pair: &draw}}
	}
	if now.Sub(o.lastEntry) >= clockKept {
		return []tourney.Decision{{Controls: &state.Controls}}
	}
	return nil
}
