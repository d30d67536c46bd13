package lockstep

import "rookery/engine"

func (v View) lanesWhere(holds func(LaneView) bool) (lanes []Lane) {
	for i, lane := range v.Lanes {
		if holds(lane) {
			lanes = append(lanes, Lane(i))
		}
	}
	return lanes
}

// Waiting lists the lanes in which a side can act.
func (v View) Waiting(side engine.Side) []Lane {
	return v.lanesWhere(func(lane LaneView) bool { return side != engine.Nobody && lane.CanAct[side] })
}

// Claimable lists the lanes that can be claimed from an opponent who is out of time or gone.
func (v View) Claimable() []Lane {
	return v.lanesWhere(func(lane LaneView) bool { return lane.CanClaimWin })
}

// States gives each lane's latest state.
func (v View) States() (states []engine.Game) {
	for _, lane := range v.Lanes {
		states = append(states, lane.Ply.Step.Next)
	}
	return states
}

// Starts gives each lane's first state.
func (v View) Starts() (states []engine.Game) {
	for _, lane := range v.Lanes {
		states = append(states, lane.Ply.Line()[0].Step.Next)
	}
	return states
}

// Swapped gives the match's conditions for a host who is to have the other colour.
func (v View) Swapped(host Key) Conditions {
	next := v.Terms.Conditions
	next.Colour = HostIsWhite
	if v.Players[engine.White].Key == host {
		next.Colour = HostIsBlack
	}
	return next
}

// SeatOf takes any key but the host's for the guest's.
func (t Terms) SeatOf(key Key) Seat {
	if t.Players[Host].Key == key {
		return Host
	}
	return Guest
}

// Opponent is the player in the other seat than a key's.
func (t Terms) Opponent(key Key) Player { return t.Players[t.SeatOf(key).Other()] }
