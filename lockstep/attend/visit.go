// Package attend is what a tournament's organiser and its players decide beside the signed chain, as state machines.
// It does no I/O and reads no clock: the caller carries visits, signs and stores decisions, and says what time it is.
package attend

import (
	"crypto/sha256"
	"time"

	"rookery/lockstep"

	"rookery/engine"
	"rookery/lockstep/tourney"
)

// VisitLasts is how long the organiser holds a visit for which it has no news.
const VisitLasts = 3 * time.Second

// A Wish is what a player asks of the organiser.
type Wish uint8

// The wishes.
const (
	noWish Wish = iota
	ToEnter
	ToWithdraw
)

// An Attendance is what a player is doing about its game in the current round.
type Attendance uint8

const (
	busy Attendance = iota
	waiting
	toBegin // at the board, with its first move due
	atTheBoard
)

// A Visit is a call on the organiser, which whoever attends keeps making. Each says all, so none depends on another.
type Visit struct {
	Tournament tourney.ID  `cbor:"1,keyasint"`
	Length     uint32      `cbor:"2,keyasint,omitempty"` // of the visitor's chain
	Head       engine.Hash `cbor:"3,keyasint,omitzero"`
	Wish       Wish        `cbor:"4,keyasint,omitempty"`
	Name       string      `cbor:"5,keyasint,omitempty"` // to enter under, or to change to
	Attendance Attendance  `cbor:"6,keyasint,omitempty"`
	Record     []byte      `cbor:"7,keyasint,omitempty"`
	// Claims is the player whose place the visitor would enter in.
	Claims lockstep.Key `cbor:"8,keyasint,omitzero"`
	// Rating is the visitor's own word, and only makes the start wait for the records.
	Rating     tourney.Rating `cbor:"9,keyasint,omitempty"`
	WantsChair bool           `cbor:"10,keyasint,omitempty"`
}

// Asks reports that the visit needs a signature.
func (v Visit) Asks() bool {
	return v.Wish != noWish || v.Name != "" || v.Record != nil || v.WantsChair
}

// Follows reports that the visitor's chain is a part of another.
func (v Visit) Follows(chain []tourney.Entry) bool {
	return v.Length == 0 || uint64(v.Length) <= uint64(len(chain)) && sha256.Sum256(chain[v.Length-1]) == v.Head
}
