package window

import (
	"slices"

	"rookery/lockstep"
	"rookery/lockstep/session"
)

// asPlayed puts each kept move on its board. To the player it is made, though it is signed only when the opponent is reached.
func asPlayed(v lockstep.View) lockstep.View {
	v.Lanes = slices.Clone(v.Lanes)
	for i, lane := range v.Lanes {
		if lane.Kept != nil {
			v.Lanes[i].Ply = lane.Kept
		}
	}
	return v
}

// withKept gives an update's events with a kept move happening when it is made, and not again when it is signed.
func (m *matchScreen) withKept(before lockstep.View, u session.Update) (events []lockstep.Event) {
	keptIn := func(lane lockstep.Lane) *lockstep.Ply {
		if !before.Started() {
			return nil
		}
		return before.Lanes[lane].Kept
	}
	for _, event := range u.Events {
		e, acted := event.(lockstep.Acted)
		switch kept := keptIn(e.Lane); {
		case !acted || kept == nil || kept.Number != e.Ply.Number || kept.Hash != e.Ply.Hash:
			events = append(events, event)
		case m.shown == kept:
			m.shown = e.Ply
		}
	}
	for i, lane := range u.View.Lanes {
		if lane.Kept != nil && keptIn(lockstep.Lane(i)) == nil {
			events = append(events, lockstep.Acted{Lane: lockstep.Lane(i), Ply: lane.Kept})
		}
	}
	return events
}
