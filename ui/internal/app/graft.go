package app

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"slices"

	"rookery/lockstep"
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

func (t *Tournament) entries() []tourney.Entry {
	t.writing.Lock()
	defer t.writing.Unlock()
	return slices.Clip(t.chain)
}

// square is a player's side: it hands over a longer chain, and gives up a shorter one that differs.
func (t *Tournament) square(c *p2p.Call, theirs []entryMark) error {
	chain, common := t.entries(), 0
	for own := marksOf(chain); common < min(len(own), len(theirs)) && own[common] == theirs[common]; {
		common++
	}
	if len(chain) <= len(theirs) {
		state, err := t.replayed(chain[:common])
		if err != nil || common == 0 {
			return errBadBulletin
		}
		return t.graft(chain, chain[:common:common], state)
	}
	for rest := chain[common:]; len(rest) > 0; {
		some := page(rest)
		rest = rest[len(some):]
		if err := p2p.Send(c, tail{uint32(common), some, len(rest) > 0}); err != nil {
			return err
		}
	}
	c.AwaitEnd()
	return nil
}

// takeBack is the organiser's side.
func (t *Tournament) takeBack(c *p2p.Call) error {
	own := t.entries()
	if err := p2p.Send(c, bulletin{Differs: true, Marks: marksOf(own)}); err != nil {
		return err
	}
	var chain []tourney.Entry
	var state *tourney.Tournament
	for first, more := true, true; more; first = false {
		some, err := p2p.Receive[tail](c, 2*bulletinSize+tourney.MaxEntry)
		if err != nil {
			return err
		}
		if !t.couldFollow(own, some) {
			c.Offend()
			return errBadBulletin
		}
		more = some.More
		if first {
			chain = slices.Clone(own[:some.From])
			state, err = t.replayed(chain)
		}
		for _, e := range some.Entries {
			if err == nil {
				state, err = t.extended(state, e)
			}
		}
		if err != nil {
			return err
		}
		chain = append(chain, some.Entries...)
	}
	if len(chain) <= len(own) {
		return nil
	}
	return t.graft(own, chain, state)
}

// couldFollow keeps a stranger from making the organiser replay its chain.
func (t *Tournament) couldFollow(own []tourney.Entry, some tail) bool {
	if len(some.Entries) == 0 || uint64(some.From) > uint64(len(own)) {
		return false
	}
	author, err := some.Entries[0].Author()
	return err == nil && author == t.organiser && !slices.ContainsFunc(own, func(e tourney.Entry) bool { return bytes.Equal(e, some.Entries[0]) })
}

func (t *Tournament) replayed(chain []tourney.Entry) (state *tourney.Tournament, err error) {
	if now := t.State(); now != nil && now.Length == len(chain) && now.Head == sha256.Sum256(chain[len(chain)-1]) {
		return now, nil
	}
	for _, e := range chain {
		if state, err = t.extended(state, e); err != nil {
			return nil, err
		}
	}
	return state, nil
}

// graft puts a chain in the place of the old one, unless that has changed meanwhile.
func (t *Tournament) graft(old, chain []tourney.Entry, state *tourney.Tournament) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	if !slices.Equal(marksOf(old), marksOf(t.chain)) {
		return errors.New("the chain has changed meanwhile")
	}
	common := 0
	for common < min(len(old), len(chain)) && bytes.Equal(old[common], chain[common]) {
		common++
	}
	if err := t.dir.setAside(common); err != nil {
		return err
	}
	for index := common; index < len(chain); index++ {
		if err := t.dir.write(index, chain[index]); err != nil {
			return err
		}
	}
	t.chain, t.damaged = chain, false
	t.update(func() {
		// What was handed in may have been in the end that is gone.
		for id := range t.matches {
			t.matches[id] = lockstep.Result{}
		}
		t.problem = nil
	})
	t.publish(state)
	t.network.Announce()
	return nil
}
