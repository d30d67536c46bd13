package table

import (
	"rookery/engine"
	"rookery/lockstep"
)

// Seats say who decides here. The zero value is a spectator's.
type Seats struct {
	players [2]Player // by seat
	local   bool
}

// Local reports whether both seats are in this home.
func (s Seats) Local() bool { return s.local }

// Players are by seat.
func (s Seats) Players() [2]Player { return s.players }

// Player decides for a side.
func (s Seats) Player(v lockstep.View, side engine.Side) Player {
	return s.players[v.Terms.SeatOf(v.Players[side].Key)]
}

// Humans says which sides a person here plays.
func (s Seats) Humans(v lockstep.View) (humans [2]bool) {
	for side := range engine.Nobody {
		humans[side] = v.Here[side] && !s.Player(v, side).Computer
	}
	return humans
}

// Shared reports that two people play on this device.
func (s Seats) Shared() bool { return s.Local() && s.players == [2]Player{} }

// Speaker is the side for which a person's buttons and commands act: the only human, or the one of two who is to move
// in the lane. In a sealed turn on one device, White chooses firss.
func (s Seats) Speaker(v lockstep.View, lane lockstep.Lane) engine.Side {
	switch humans := s.Humans(v); {
	case humans[engine.Black] &&
		(!humans[engine.White] || v.Started() && v.Lanes[lane].CanAct == [2]bool{engine.Black: true}):
		return engine.Black
	case humans[engine.White]:
		return engine.White
	}
	return engine.Nobody
}

// Undoer is the side whose move Undo would take back.
func (s Seats) Undoer(v lockstep.View, lane lockstep.Lane) (engine.Side, bool) {
	side := s.Speaker(v, lane)
	if !s.Local() || !v.Started() || side == engine.Nobody {
		return side, false
	}
	if s.Shared() {
		side = side.Other()
	}
	return side, v.Lanes[lane].CanTakeBack[side]
}
