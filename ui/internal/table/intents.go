package table

import (
	"slices"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

// Undo takes back the last move that a person made in a lane of a local match, and the computer's reply.
func (t *Table) Undo(lane lockstep.Lane) error {
	t.computer.acting.Lock()
	defer t.computer.acting.Unlock()
	side, ok := t.Undoer(t.View(), lane)
	if !ok {
		return message.Errorf("there is no move to take back")
	}
	return t.Agree(side, lane, lockstep.TakebackOffer)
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

// ClaimWins claims lanes until none is left or the match is over.
func (t *Table) ClaimWins(side engine.Side) error {
	for _, lane := range t.View().Claimable() {
		if err := t.Do(side, lockstep.ClaimWin{Lane: lane}); err != nil || t.View().Result.Over() {
			return err
		}
	}
	return nil
}
