package tournament

import (
	"bytes"
	"crypto/sha256"
	"slices"

	"rookery/lockstep/tourney"
	"rookery/p2p"
)

// An organiser's home that is restored or damaged has lost the end of its chain, and may since have signed another.
// The longer of two chains holds, since more has been built on it. The end of the other is set aside.

// An entryMark is enough of an entry's hash to find where two chains part.
type entryMark [8]byte

func marksOf(chain []tourney.Entry) (marks []entryMark) {
	for _, e := range chain {
		sum := sha256.Sum256(e)
		marks = append(marks, entryMark(sum[:]))
	}
	return marks
}

// A tail is some of a player's entries, from the place where its chain leaves the organiser's.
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

// reconcile is a player's side: it hands over a longer chain, and gives up a shorter one that differs.
func (c *chain) reconcile(call *p2p.Call, theirs []entryMark) error {
	entries, common := c.snapshot(), 0
	for own := marksOf(entries); common < min(len(own), len(theirs)) && own[common] == theirs[common]; {
		common++
	}
	if len(entries) <= len(theirs) {
		state, err := c.replayed(entries[:common])
		if err != nil || common == 0 {
			return errBadBulletin
		}
		return c.graft(entries, entries[:common:common], state)
	}
	for rest := entries[common:]; len(rest) > 0; {
		some := page(rest)
		rest = rest[len(some):]
		if err := p2p.Send(call, tail{uint32(common), some, len(rest) > 0}); err != nil {
			return err
		}
	}
	call.AwaitEnd()
	return nil
}

// takeBack is the organiser's side.
func (c *chain) takeBack(call *p2p.Call) error {
	own := c.snapshot()
	if err := p2p.Send(call, bulletin{Differs: true, Marks: marksOf(own)}); err != nil {
		return err
	}
	var entries []tourney.Entry
	var state *tourney.Tournament
	for first, more := true, true; more; first = false {
		some, err := p2p.Receive[tail](call, 2*bulletinSize+tourney.MaxEntry)
		if err != nil {
			return err
		}
		if !c.couldFollow(own, some) {
			call.Offend()
			return errBadBulletin
		}
		more = some.More
		if first {
			entries = slices.Clone(own[:some.From])
			state, err = c.replayed(entries)
		}
		for _, e := range some.Entries {
			if err == nil {
				state, err = c.extended(state, e)
			}
		}
		if err != nil {
			return err
		}
		entries = append(entries, some.Entries...)
	}
	if len(entries) <= len(own) {
		return nil
	}
	return c.graft(own, entries, state)
}

// couldFollow keeps a stranger from making the organiser replay its chain.
func (c *chain) couldFollow(own []tourney.Entry, some tail) bool {
	if len(some.Entries) == 0 || uint64(some.From) > uint64(len(own)) {
		return false
	}
	author, err := some.Entries[0].Author()
	return err == nil && author == c.organiser && !slices.ContainsFunc(own, func(e tourney.Entry) bool {
		return bytes.Equal(e, some.Entries[0])
	})
}
