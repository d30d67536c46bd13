package tourney

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"slices"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

// Officers are those who may sign a chain.
type Officers struct {
	Organiser lockstep.Key
	Deputy    lockstep.Key // zero if there is none
	// Chair is the one of them who signs now. The other may sign only that it takes the chair.
	Chair lockstep.Key

	warrant lockstep.Warrant
	former  []lockstep.Key // deputies
}

// IsOfficer reports the organiser or the deputy.
func (o Officers) IsOfficer(key lockstep.Key) bool {
	return key != lockstep.Key{} && (key == o.Organiser || key == o.Deputy)
}

// HasServed also reports an earlier deputy.
func (o Officers) HasServed(key lockstep.Key) bool {
	return o.IsOfficer(key) || slices.Contains(o.former, key)
}

// Standby is the officer who is not in the chair.
func (o Officers) Standby() (_ lockstep.Key, exists bool) {
	if o.Chair == o.Organiser {
		return o.Deputy, o.IsOfficer(o.Deputy)
	}
	return o.Organiser, true
}

func (o Officers) maySign(author lockstep.Key, d Decision) bool {
	return author == o.Chair || o.IsOfficer(author) && d.Chair != nil && *d.Chair == author
}

func (o *Officers) name(deputy lockstep.Key, warrant lockstep.Warrant) error {
	switch {
	case o.Chair != o.Organiser:
		return message.Errorf("only the organiser names a deputy")
	case deputy == o.Organiser:
		return message.Errorf("the deputy must be at another device")
	}
	o.Deputy, o.warrant, o.former = deputy, warrant, append(slices.Clip(o.former), o.Deputy)
	return nil
}

func (o *Officers) seat(chair lockstep.Key) error {
	if !o.IsOfficer(chair) || chair == o.Chair {
		return message.Errorf("a tournament passes only between its organiser and its deputy")
	}
	o.Chair = chair
	return nil
}

// A Weight orders all chains of one tournament, so that every home keeps the same of any two. What has been played
// counts most, so an officer who was cut off cannot undo the evening. Each entry makes a chain heavier.
type Weight struct {
	_       struct{} `cbor:",toarray"`
	Results int      // records, and rulings other than on a no-show
	Draws   int
	Terms   int // changes of the chair
	Length  int
	Head    engine.Hash // of the last entry
}

// Outweighs is false of the same chain.
func (w Weight) Outweighs(other Weight) bool {
	return cmp.Or(cmp.Compare(w.Results, other.Results), cmp.Compare(w.Draws, other.Draws), cmp.Compare(w.Terms, other.Terms),
		cmp.Compare(w.Length, other.Length), bytes.Compare(w.Head[:], other.Head[:])) > 0
}

func (w Weight) after(d Decision, e Entry) Weight {
	switch {
	case d.Record != nil, d.Rule != nil && !d.Rule.NoShow:
		w.Results++
	case d.Pair != nil:
		w.Draws++
	case d.Chair != nil:
		w.Terms++
	}
	w.Length, w.Head = w.Length+1, sha256.Sum256(e)
	return w
}
