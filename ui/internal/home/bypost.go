package home

import (
	"maps"
	"slices"
	"sync"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/library"
	"rookery/ui/internal/wait"
)

// A postList knows the matches by post that are not settled, so that following them does not read the whole home.
type postList struct {
	changed wait.Signal
	reading sync.Mutex
	known   map[lockstep.MatchID]library.Summary // nil until the home has been read
	sorted  []library.Summary

	mu    sync.Mutex
	stale map[lockstep.MatchID]bool
}

func (p *postList) touch(id lockstep.MatchID) {
	p.mu.Lock()
	p.stale[id] = true
	p.mu.Unlock()
	p.changed.Fire()
}

func (p *postList) takeStale() map[lockstep.MatchID]bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	stale := p.stale
	p.stale = map[lockstep.MatchID]bool{}
	return stale
}

// PostChanged is closed when ByPost may next give something else.
func (m *Matches) PostChanged() <-chan struct{} { return m.post.changed.Next() }

// ByPost lists the player's slow and untimed online matches that go on, or whose end the opponent may lack.
// Those that wait for the player come first, and then those with the least time left. The list must not be changed.
func (m *Matches) ByPost() []library.Summary {
	p := &m.post
	p.reading.Lock()
	defer p.reading.Unlock()
	note := func(s library.Summary) {
		if s.Problem == nil && s.ByPost() && !s.Details.Settled && s.SideOf(m.key()) != engine.Nobody {
			p.known[s.ID] = s
		}
	}
	stale := p.takeStale()
	if p.known != nil && len(stale) == 0 {
		return p.sorted
	}
	if p.known == nil {
		p.known = map[lockstep.MatchID]library.Summary{}
		all, _ := m.library.Unsettled() // History reports a folder that cannot be read
		for _, s := range all {
			note(s)
		}
	}
	for id := range stale {
		delete(p.known, id)
		if t := m.Table(id); t != nil {
			note(library.Summarise(t.View(), t.Details()))
		} else if s, err := m.library.Summary(id); err == nil {
			note(s)
		}
	}
	p.sorted = slices.SortedFunc(maps.Values(p.known), library.ByUrgency)
	return p.sorted
}

// Away is how long the home had been off the network before its present spell there.
func (m *Matches) Away() time.Duration { return max(0, time.Since(m.online.last())) }
