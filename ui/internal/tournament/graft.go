package tournament

import (
	"bytes"
	"crypto/sha256"
	"slices"

	"rookery/engine/message"

	"rookery/lockstep/tourney"
	"rookery/p2p"
)

// Chains part when an officer's home has lost the end of its own and signs on, or when both officers sign.
// The heavier holds, and the end of the other is set aside.

// An entryMark is enough of an entry's hash to find where two chains part.
type entryMark [8]byte

func marksOf(chain []tourney.Entry) (marks []entryMark) {
	for _, e := range chain {
		sum := sha256.Sum256(e)
		marks = append(marks, entryMark(sum[:]))
	}
	return marks
}

// A difference answers a visitor whose chain is no part of the other's.
type difference struct {
	Marks  []entryMark    `cbor:"1,keyasint,omitempty"`
	Weight tourney.Weight `cbor:"2,keyasint"`
}

// A tail is some entries, from the place where two chains part. A visitor asks for them by one that has none.
type tail struct {
	From    uint32          `cbor:"1,keyasint,omitempty"`
	Entries []tourney.Entry `cbor:"2,keyasint,omitempty"`
	More    bool            `cbor:"3,keyasint,omitempty"`
}

// page gives the first entries that fit in one message.
func page(entries []tourney.Entry) []tourney.Entry {
	size := 0
	for i, e := range entries {
		if size >= bulletinSize {
			return entries[:i]
		}
		size += len(e)
	}
	return entries
}

// reconcile is the visitor's side.
func (c *chain) reconcile(call *p2p.Call, theirs difference) error {
	entries, common := c.snapshot(), 0
	for own := marksOf(entries); common < min(len(own), len(theirs.Marks)) && own[common] == theirs.Marks[common]; {
		common++
	}
	if c.weight().Outweighs(theirs.Weight) {
		return sendTail(call, entries, common)
	}
	if err := p2p.Send(call, tail{From: uint32(common)}); err != nil {
		return err
	}
	first, err := receiveTail(call)
	if err != nil {
		return err
	}
	return c.adopt(call, entries, first, nil)
}

// settle is the side of whoever is visited. Wanted may refuse another chain at any entry.
func (c *chain) settle(call *p2p.Call, wanted func(*tourney.Tournament) bool) error {
	own := c.snapshot()
	if err := p2p.Send(call, bulletin{Differs: &difference{marksOf(own), c.weight()}}); err != nil {
		return err
	}
	first, err := receiveTail(call)
	switch {
	case err != nil:
		return err
	case len(first.Entries) == 0 && uint64(first.From) < uint64(len(own)):
		return sendTail(call, own, int(first.From))
	}
	return c.adopt(call, own, first, wanted)
}

func sendTail(call *p2p.Call, entries []tourney.Entry, from int) error {
	for rest := entries[from:]; len(rest) > 0; {
		some := page(rest)
		rest = rest[len(some):]
		if err := p2p.Send(call, tail{uint32(from), some, len(rest) > 0}); err != nil {
			return err
		}
	}
	call.AwaitEnd()
	return nil
}

func receiveTail(call *p2p.Call) (tail, error) {
	return p2p.Receive[tail](call, 2*bulletinSize+tourney.MaxEntry)
}

// adopt reads the rest of another chain, and keeps that if it is heavier.
func (c *chain) adopt(call *p2p.Call, own []tourney.Entry, some tail, wanted func(*tourney.Tournament) bool) error {
	if !c.couldFollow(own, some) {
		call.Offend()
		return errBadBulletin
	}
	entries := slices.Clone(own[:some.From])
	state, err := c.replayed(entries)
	for err == nil {
		for _, e := range some.Entries {
			if state, err = c.extended(state, e); err != nil {
				return err
			}
			if wanted != nil && !wanted(state) {
				return errUnwanted
			}
		}
		entries = append(entries, some.Entries...)
		if !some.More || len(some.Entries) == 0 {
			break
		}
		some, err = receiveTail(call)
	}
	if err != nil || !state.Outweighs(c.weight()) {
		return err
	}
	return c.graft(own, entries, state)
}

var errUnwanted = message.Errorf("the tournament is not this player's")

// couldFollow keeps a stranger from making this home replay its chain: only a new entry by an officer does.
func (c *chain) couldFollow(own []tourney.Entry, some tail) bool {
	if len(some.Entries) == 0 || uint64(some.From) > uint64(len(own)) {
		return false
	}
	author, err := some.Entries[0].Author()
	state := c.state.Load()
	return err == nil && (state == nil || state.HasServed(author)) && some.Entries[0].Follows(own[:some.From]) &&
		!slices.ContainsFunc(own, func(e tourney.Entry) bool {
			return bytes.Equal(e, some.Entries[0])
		})
}
