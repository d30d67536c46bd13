package app

import (
	"errors"
	"slices"

	"rookery/engine"
	"rookery/lockstep"
)

func seatOf(terms lockstep.Terms, key lockstep.Key) lockstep.Seat {
	if terms.Players[lockstep.Host].Key == key {
		return lockstep.Host
	}
	return lockstep.Guest
}

// Players says who decides for each seat here.
func (t *Table) Players() [2]Player { return t.players }

func (t *Table) player(v lockstep.View, side engine.Side) Player {
	return t.players[seatOf(v.Terms, v.Players[side].Key)]
}

// Humans says which sides a person here plays.
func (t *Table) Humans(v lockstep.View) (humans [2]bool) {
	for side := range engine.Nobody {
		humans[side] = v.Here[side] && !t.player(v, side).Computer
	}
	return humans
}

// Shared reports that two people play on this device.
func (t *Table) Shared() bool { return t.Local() && t.players == [2]Player{} }

// Speaker is the side for which a person's buttons and commands act: the only human, or the one of two who is to move in the lane.
// In a sealed turn on one device, White chooses first.
func (t *Table) Speaker(v lockstep.View, lane lockstep.Lane) engine.Side {
	switch humans := t.Humans(v); {
	case humans[engine.Black] && (!humans[engine.White] || v.Started() && v.Lanes[lane].CanAct == [2]bool{engine.Black: true}):
		return engine.Black
	case humans[engine.White]:
		return engine.White
	}
	return engine.Nobody
}

// Undo takes back the last move that a person made in a lane of a local match, and the computer's reply.
func (t *Table) Undo(lane lockstep.Lane) error {
	t.acting.Lock()
	defer t.acting.Unlock()
	side, ok := t.Undoer(t.View(), lane)
	if !ok {
		return errors.New("there is no move to take back")
	}
	return t.Agree(side, lane, lockstep.TakebackOffer)
}

// Undoer is the side whose move Undo would take back.
func (t *Table) Undoer(v lockstep.View, lane lockstep.Lane) (engine.Side, bool) {
	side := t.Speaker(v, lane)
	if !t.Local() || !v.Started() || side == engine.Nobody {
		return side, false
	}
	if t.Shared() {
		side = side.Other()
	}
	return side, v.Lanes[lane].CanTakeBack[side]
}

// Agree makes an offer for one side of a local match and accepts it for the other.
func (t *Table) Agree(side engine.Side, lane lockstep.Lane, kind lockstep.OfferKind) error {
	offered := slices.Contains(t.View().Lanes[lane].Offers, lockstep.Offer{By: side, Kind: kind})
	if !offered {
		if err := t.Do(side, lockstep.Propose{Lane: lane, Kind: kind}); err != nil {
			return err
		}
	}
	return t.Do(side.Other(), lockstep.Answer{Lane: lane, Kind: kind, Accept: true})
}
