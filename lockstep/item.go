package lockstep

import (
	"fmt"

	"rookery/engine"
	"rookery/lockstep/canon"
)

// An Item is one thing that a match needs stored. Some are private and never leave the home.
type Item []byte

// An item holds exactly one of its fields.
type item struct {
	Message *message `cbor:"1,keyasint,omitempty"`
	Secret  *Secret  `cbor:"2,keyasint,omitempty"`
	Choice  *choice  `cbor:"3,keyasint,omitempty"`
	Mark    *mark    `cbor:"4,keyasint,omitempty"`
}

// A choice is a sealed action, kept on its own device until it is revealed.
type choice struct {
	_      struct{} `cbor:",toarray"`
	Turn   sealedTurn
	Action engine.Action
	Salt   [32]byte
}

// A sealedTurn names one side's part in a sealed turn by the entry after which the turn begins.
type sealedTurn struct {
	_     struct{} `cbor:",toarray"`
	Lane  Lane
	After EntryNumber
	Side  engine.Side
}

// A mark is what a lane's timer needs to survive a restart.
type mark struct {
	_                     struct{} `cbor:",toarray"`
	Lane                  Lane
	UnixMilli             int64
	Allowance, Unforgiven Millis
}

// Replay gives the record in a stored match.
func Replay(catalogue Catalogue, stored []Item) (*Record, error) {
	r, _, err := replay(catalogue, stored)
	return r, err
}

func replay(catalogue Catalogue, stored []Item) (r *Record, private []item, err error) {
	var messages []message
	for i, data := range stored {
		it, err := canon.Decode[item](data)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("item %d is unreadable: %w", i+1, err)
		case it.Message != nil:
			messages = append(messages, *it.Message)
		default:
			private = append(private, it)
		}
	}
	if r, err = newRecord(catalogue, messages); err != nil {
		return nil, nil, err
	}
	for i, m := range messages[2:] {
		if _, err := r.add(m); err != nil {
			return nil, nil, fmt.Errorf("message %d: %w", i+3, err)
		}
	}
	return r, private, nil
}
