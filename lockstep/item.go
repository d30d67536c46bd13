package lockstep

import (
	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// An Item is one thing that a match needs stored. Some are private and never leave the home.
type Item []byte

// An item holds exactly one of its fields.
type item struct {
	Message *envelope `cbor:"1,keyasint,omitempty"`
	Secret  *Secret   `cbor:"2,keyasint,omitempty"`
	Choice  *choice   `cbor:"3,keyasint,omitempty"`
	Mark    *mark     `cbor:"4,keyasint,omitempty"`
	Alibi   *alibi    `cbor:"5,keyasint,omitempty"`
	Kept    *keptMove `cbor:"6,keyasint,omitempty"`
	Post    *postbook `cbor:"7,keyasint,omitempty"`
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
	r, _, err := replay(catalogue, stored, (*Record).add)
	return r, err
}

func replay(
	catalogue Catalogue, stored []Item, add func(*Record, envelope) (bool, error),
) (r *Record, private []item, err error) {
	var messages []envelope
	for i, data := range stored {
		it, err := canon.Decode[item](data)
		switch {
		case err != nil:
			return nil, nil, message.Errorf("item %d is unreadable: %w", i+1, err)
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
		if _, err := add(r, m); err != nil {
			return nil, nil, message.Errorf("message %d: %w", i+3, err)
		}
	}
	return r, private, nil
}

// Rebuild gives a match's items from what is left of a damaged file, and from any copies of its record.
// It leaves out whatever does not fit, and fails only if none of them has the terms.
func Rebuild(catalogue Catalogue, remains []Item, copies ...*Record) (*Record, []Item, error) {
	var messages []envelope
	var private []Item
	for _, other := range copies {
		messages = append(messages, other.signed()...)
	}
	for _, data := range remains {
		if it, err := canon.Decode[item](data); err == nil && it.Message != nil {
			messages = append(messages, *it.Message)
		} else if err == nil && it.Mark == nil && it.Post == nil {
			// Either may be out of date.
			private = append(private, data)
		}
	}
	r, err := newRecord(catalogue, messages)
	if err != nil {
		return nil, nil, err
	}
	for _, m := range messages {
		_, _ = r.add(m) // it follows one that is lost
	}
	return r, append(r.Items(), private...), nil
}
