package circle

import (
	"maps"
	"slices"
	"sync"

	"rookery/lockstep"
)

// An Expectation widens the circle for a while.
type Expectation struct {
	// Token is held by players who are not known beforehand. They find this one under it.
	Token *Token
	// Seal goes into the listing, for those of them who do not know this player's key.
	Seal []byte
	// Opponents may find and call this player, and Callers may call, even if they are blocked.
	Opponents, Callers []lockstep.Key
}

type expected struct {
	Expectation
	places []string
}

// Expect holds until stop is called.
func (p *Policy) Expect(e Expectation) (stop func()) {
	held := &expected{Expectation: e}
	if e.Token != nil {
		held.places = append(held.places, PlaceOf(*e.Token))
	}
	for _, key := range e.Opponents {
		held.places = append(held.places, p.place(p.key, key))
	}
	p.change(func() { p.expected[held] = true })
	return sync.OnceFunc(func() { p.change(func() { delete(p.expected, held) }) })
}

func (p *Policy) expectations() []*expected {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Keys(p.expected))
}

// Seals lists those of the expectations.
func (p *Policy) Seals() (seals [][]byte) {
	for _, e := range p.expectations() {
		if e.Seal != nil {
			seals = append(seals, e.Seal)
		}
	}
	return seals
}

func (p *Policy) change(apply func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	apply()
	close(p.changed)
	p.changed = make(chan struct{})
}

// Changed is closed when who may find or call the player may have changed.
func (p *Policy) Changed() <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.changed
}
