package lockstep

import (
	"encoding/binary"
	"encoding/hex"
	"slices"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// A Letter is what one home holds of a match by post, and all that the other is not known to hold. So any letter makes up
// for earlier ones that were lost, and needs no answer to be read. Whoever carries it must prove its sender.
type Letter struct {
	Match    Reference  `cbor:"1,keyasint"`
	Serial   serial     `cbor:"2,keyasint"`
	Holds    tallies    `cbor:"3,keyasint"`
	Messages []envelope `cbor:"4,keyasint,omitempty"`
	// Waited is, for each lane of a slow match, how long the reader's turn has been waiting at a mailbox or at the reader.
	Waited []Millis `cbor:"5,keyasint,omitempty"`
}

// A Reference is enough of a match's id to find it in a home.
type Reference [8]byte

func (r Reference) String() string { return hex.EncodeToString(r[:]) }

// A serial orders letters. It follows the clock, so that it goes on after a restore, and passes any that has been heard.
type serial uint64

// A tally sums up the messages of one signer that a home holds.
type tally struct {
	_     struct{} `cbor:",toarray"`
	Count int
	Sum   uint32 // the starts of their ids, XORed
}

// tallies are by seat.
type tallies [2]tally

func (t *tally) add(id engine.Hash) { t.Count, t.Sum = t.Count+1, t.Sum^binary.BigEndian.Uint32(id[:]) }

// exceed reports that a home with these holds something that one with the others lacks.
func (t tallies) exceed(other tallies) bool {
	return t != other && slices.ContainsFunc([]Seat{Host, Guest}, func(seat Seat) bool {
		return t[seat] != other[seat] && t[seat].Count >= other[seat].Count
	})
}

func (r *Record) tallies() (t tallies) {
	for _, held := range r.messages {
		t[held.Signer].add(held.id)
	}
	return t
}

// beyond lists what a home with some tallies may lack. If it does not hold just the first so many of a signer's messages,
// as after a fork, that is all of them. It may then lack the other signer's too, even if it holds more of those.
func (r *Record) beyond(theirs tallies) []heldMessage {
	var ours tallies
	for _, held := range r.messages {
		if ours[held.Signer].Count < theirs[held.Signer].Count {
			ours[held.Signer].add(held.id)
		}
	}
	forked := func(seat Seat) bool { return ours[seat].Count == theirs[seat].Count && ours[seat] != theirs[seat] }
	var seen [2]int
	return slices.DeleteFunc(slices.Clone(r.messages), func(held heldMessage) bool {
		own, their := ours[held.Signer], theirs[held.Signer]
		seen[held.Signer]++
		return own.Count < their.Count && !forked(held.Signer.Other()) || own == their && seen[held.Signer] <= their.Count
	})
}

// Subject names the letters that replace each other at a mailbox. A match has only a few, to stay within the quota, but more
// than one, so that a device that is behind seldom delays what another has left.
func (l Letter) Subject() []byte {
	const subjects = 4
	return append(l.Match[:], byte((l.Holds[Host].Count+l.Holds[Guest].Count)%subjects))
}

// HasNews reports that the letter is more than a receipt.
func (l Letter) HasNews() bool { return len(l.Messages) > 0 }

// Unknown is the answer of a home that has lost the match. It brings all of it.
func (l Letter) Unknown() Letter { return Letter{Match: l.Match, Serial: l.Serial + 1} }

// IsUnknown reports such an answer.
func (l Letter) IsUnknown() bool { return l.Holds == tallies{} }

// Opening gives the terms of a letter that holds a player's match from its start. That includes the player's secret,
// without which it could not go on.
func (l Letter) Opening(catalogue Catalogue, player Key) (_ *Record, whole bool) {
	r, err := newRecord(catalogue, l.Messages)
	if err != nil || Reference(r.id[:]) != l.Match || !r.terms.ByPost() {
		return nil, false
	}
	seat := r.terms.SeatOf(player)
	return r, r.terms.Players[seat].Key == player &&
		slices.ContainsFunc(l.Messages, func(m envelope) bool { return m.Kind == kindSecret && m.Signer == seat })
}

// A letter that people pass on leaves out an entry's two hashes, which the reader's replay gives back.
const (
	kindAbridged              = kindRuling + 1
	previousKey, stateHashKey = 3, 7
)

// entryFields are an entry's, by their keys.
type entryFields map[uint8]canon.Raw

func abridge(m envelope) envelope {
	fields, _ := canon.Decode[entryFields](m.Body) // the replay has read it
	delete(fields, previousKey)
	delete(fields, stateHashKey)
	m.Kind, m.Body = kindAbridged, canon.Encode(fields)
	return m
}

// unabridge finds the hashes under which an entry was signed.
func (r *Record) unabridge(m envelope) (envelope, error) {
	e, err := canon.Read[entry](m.Body)
	if err != nil || m.Signer > Guest {
		return m, message.Errorf("the entry is unreadable")
	}
	m.Kind = kindEntry
	for _, parent := range r.nodes {
		if parent.lane != e.Lane || parent.number+1 != e.Number {
			continue
		}
		if next, err := r.follow(parent, r.sides[m.Signer], e); err == nil {
			e.Previous, e.State = parent.id, next.ply.Hash
			m.Body = canon.Encode(e)
			if m.verify(r.id, r.terms.Players) == nil {
				return m, nil
			}
		}
	}
	return m, errOutOfOrder
}
