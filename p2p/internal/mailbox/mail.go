// Package mailbox holds sealed bytes for a player who is away: the protocol's two ends, and the database behind a
// mailbox. It cannot read what it holds, knows no match, and does not know how a call is made or who is online.
package mailbox

import (
	"slices"
	"time"

	"rookery/lockstep"
	"rookery/p2p/internal/wire"
)

// Service is the mail protocol.
const Service wire.Service = "mail"

// The quotas.
const (
	MaxMail       = 256 << 10
	senderLetters = 1000
	senderBytes   = 4 << 20
	maxAge        = 30 * 24 * time.Hour
	RelayBytes    = 1 << 30
	FriendBytes   = 32 << 20
)

// A message carries a batch of letters, or one that is larger. Batches are small, since a circuit may end at any time.
const (
	batchLetters = 256
	batchBytes   = 64 << 10
	maxMessage   = MaxMail + 32<<10
)

// A Slot tells apart the mail from one sender to one addressee. Mail replaces what is in its slot.
type Slot [8]byte

// Mail is one letter.
type Mail struct {
	// Peer is the addressee when mail is left, and the sender, as its connection proved, when it is collected.
	Peer   lockstep.Key
	Slot   Slot
	Sealed []byte
	// Held is how long the mailbox has had it.
	Held time.Duration
}

// A stamp names one arrival at a mailbox, so a replacement has another. Stamps sort by age.
type stamp [10]byte

// A letter is mail as it travels.
type letter struct {
	Peer   lockstep.Key `cbor:"1,keyasint"`
	Slot   Slot         `cbor:"2,keyasint"`
	Sealed []byte       `cbor:"3,keyasint,omitempty"`
	Millis uint32       `cbor:"4,keyasint,omitempty"`
	Stamp  stamp        `cbor:"5,keyasint,omitzero"`
}

// A tag is the first half of a key, which is as hard to match as the key is to break. Tags keep the database small.
type tag [16]byte

func tagOf(key lockstep.Key) tag { return tag(key[:]) }

// place orders an addressee's letters. A replacement keeps it, so pages offer no slot twice.
func (l letter) place() []byte { return slices.Concat(l.Peer[:len(tag{})], l.Slot[:]) }

// A request's parts are done in this order.
type request struct {
	Leave []letter `cbor:"1,keyasint,omitempty"`
	Clear []stamp  `cbor:"2,keyasint,omitempty"`
	Fetch bool     `cbor:"3,keyasint,omitempty"`
	After []byte   `cbor:"4,keyasint,omitempty"`
}

type answer struct {
	Refused []wire.Refusal `cbor:"1,keyasint,omitempty"` // for each letter left, 0 if it is kept
	Letters []letter       `cbor:"2,keyasint,omitempty"`
	More    bool           `cbor:"3,keyasint,omitempty"`
}

// A batch gathers the letters of one message.
type batch struct {
	letters []letter
	bytes   int
}

// add reports whether there was room.
func (b *batch) add(l letter) bool {
	if len(b.letters) == batchLetters || len(b.letters) > 0 && b.bytes+len(l.Sealed) > batchBytes {
		return false
	}
	b.letters = append(b.letters, l)
	b.bytes += len(l.Sealed)
	return true
}
