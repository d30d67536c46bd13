package simulator

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/canon"
)

// An envelope is a frame or a stored item, read by its documented layout and not with the code under test.
type envelope struct {
	Message *message        `cbor:"1,keyasint"`
	Choice  cbor.RawMessage `cbor:"3,keyasint,omitempty"` // only in an item
}

type message struct {
	_             struct{} `cbor:",toarray"`
	Version, Kind uint8
	Signer        lockstep.Seat
	Body          []byte
	Signature     lockstep.Signature
}

func (m message) signedBytes(match lockstep.MatchID) []byte {
	b := []byte("rookery/1/" + map[uint8]string{kindEntry: "entry", kindNote: "note"}[m.Kind] + "\x00")
	for _, part := range [][]byte{match[:], {byte(m.Signer)}, m.Body} {
		b = append(binary.BigEndian.AppendUint32(b, uint32(len(part))), part...)
	}
	return b
}

// forgeClaim is what a modified program signs about an entry. It serves as a frame and as an item.
func (h *home) forgeClaim(entry message, gone bool) []byte {
	const claim = 5
	body := canon.Encode(struct {
		Kind uint8       `cbor:"1,keyasint"`
		Head engine.Hash `cbor:"2,keyasint"`
		Gone bool        `cbor:"6,keyasint,omitempty"`
	}{claim, sha256.Sum256(entry.signedBytes(h.view.ID)), gone})
	m := message{Version: 1, Kind: kindNote, Signer: h.seat, Body: body}
	m.Signature = lockstep.Signature(ed25519.Sign(h.identity, m.signedBytes(h.view.ID)))
	return canon.Encode(envelope{Message: &m})
}

const kindEntry, kindNote = 2, 3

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
		return "holdings, or a stall"
	}
	if at, ok := e.entry(); ok {
		return fmt.Sprintf("entry %d of lane %d", at.Number, at.Lane)
	}
	return [...]string{"terms", "a secret", "", "a note", "a ruling"}[e.Message.Kind]
}
