package simulator

import (
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"rookery/lockstep"
)

// An envelope is a frame or a stored item, read by its documented layout and not with the code under test.
type envelope struct {
	Message *struct {
		_             struct{} `cbor:",toarray"`
		Version, Kind uint8
		Signer        lockstep.Seat
		Body          []byte
		Signature     lockstep.Signature
	} `cbor:"1,keyasint"`
	Choice cbor.RawMessage `cbor:"3,keyasint"` // only in an item
}

const kindEntry = 2

// A place is where a lane has one entry.
type place struct {
	Lane   lockstep.Lane        `cbor:"1,keyasint"`
	Number lockstep.EntryNumber `cbor:"2,keyasint"`
}

func decode[T any](data []byte) (value T) {
	if err := cbor.Unmarshal(data, &value); err != nil {
		violated("%x is unreadable: %w", data, err)
	}
	return value
}

func unwrap(data []byte) envelope { return decode[envelope](data) }

func (e envelope) entry() (at place, ok bool) {
	if e.Message == nil || e.Message.Kind != kindEntry {
		return at, false
	}
	return decode[place](e.Message.Body), true
}

func (e envelope) String() string {
	if e.Message == nil {
		return "holdings"
	}
	if at, ok := e.entry(); ok {
		return fmt.Sprintf("entry %d of lane %d", at.Number, at.Lane)
	}
	return [...]string{"terms", "a secret", "", "a note"}[e.Message.Kind]
}
