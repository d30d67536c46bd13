package tournament

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"sync"
	"sync/atomic"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/wait"
)

// A growth is a way in which a chain has changed.
type growth uint8

const (
	appended growth = iota
	repaired        // appended, in the place of a damaged entry
	replaced
)

// A chain is a tournament's signed entries, in memory and on disk. Its lock orders them.
type chain struct {
	id tourney.ID
	// contact is the officer who led here. It is called until the charter has come, and whenever the chair is silent.
	contact lockstep.Key
	dir     folder
	state   atomic.Pointer[tourney.Tournament] // nil until the charter has come
	// growing is called before a state is seen, since a program may end as soon as it sees one.
	growing func(before, next *tourney.Tournament, how growth)
	changed *wait.Signal

	sync.Mutex
	entries []tourney.Entry
	damaged bool // the folder holds files beyond the entries
}

func (c *chain) chair() lockstep.Key {
	if state := c.state.Load(); state != nil {
		return state.Chair
	}
	return c.contact
}

func (c *chain) weight() (w tourney.Weight) {
	if state := c.state.Load(); state != nil {
		w = state.Weight
	}
	return w
}

func (c *chain) extended(before *tourney.Tournament, e tourney.Entry) (*tourney.Tournament, error) {
	next, err := extend(before, e)
	if err == nil && next.ID != c.id {
		return nil, message.Errorf("it is of another tournament than the one that was announced")
	}
	return next, err
}

// append checks entries and stores them, before anybody hears of them. It takes all or none, and needs the lock.
func (c *chain) append(entries ...tourney.Entry) (err error) {
	next, how := c.state.Load(), appended
	for _, e := range entries {
		if next, err = c.extended(next, e); err != nil {
			return err
		}
	}
	if c.damaged {
		how, err = repaired, c.dir.setAside(len(c.entries))
	}
	if err == nil {
		err = c.dir.write(len(c.entries), entries...)
	}
	if err != nil {
		return err
	}
	c.publish(append(c.entries, entries...), next, how)
	return nil
}

// publish needs the lock.
func (c *chain) publish(entries []tourney.Entry, next *tourney.Tournament, how growth) {
	c.entries, c.damaged = entries, false
	c.growing(c.state.Load(), next, how)
	c.state.Store(next)
	c.changed.Fire()
}

func (c *chain) snapshot() []tourney.Entry {
	c.Lock()
	defer c.Unlock()
	return slices.Clip(c.entries)
}

func (c *chain) replayed(entries []tourney.Entry) (state *tourney.Tournament, err error) {
	if now := c.state.Load(); now != nil && now.Length == len(entries) &&
		now.Head == sha256.Sum256(entries[len(entries)-1]) {
		return now, nil
	}
	for _, e := range entries {
		if state, err = c.extended(state, e); err != nil {
			return nil, err
		}
	}
	return state, nil
}

// graft puts a chain in the place of the old one, unless that has changed meanwhile.
func (c *chain) graft(old, entries []tourney.Entry, state *tourney.Tournament) error {
	c.Lock()
	defer c.Unlock()
	if !slices.Equal(marksOf(old), marksOf(c.entries)) {
		return message.Errorf("the chain has changed meanwhile")
	}
	common := 0
	for common < min(len(old), len(entries)) && bytes.Equal(old[common], entries[common]) {
		common++
	}
	if err := c.dir.setAside(common); err != nil {
		return err
	}
	if err := c.dir.write(common, entries[common:]...); err != nil {
		return err
	}
	c.publish(entries, state, replaced)
	return nil
}
