package table

import (
	"sync"

	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/wait"
)

// maxWaiting bounds the updates that a screen has not taken. Past it, only events are kept.
const maxWaiting = 1_000

// A Feed holds a match's updates until a front end takes them. The zero value is ready to use.
type Feed struct {
	changed wait.Signal

	mu      sync.Mutex
	latest  session.Update
	updates []session.Update
}

// Publish never blocks.
func (f *Feed) Publish(u session.Update) {
	f.mu.Lock()
	if n := len(f.updates); n >= maxWaiting {
		u.Events, f.updates = append(f.updates[n-1].Events, u.Events...), f.updates[:n-1]
	}
	f.latest, f.updates = u, append(f.updates, u)
	f.mu.Unlock()
	f.changed.Fire()
}

func (f *Feed) complain(problem error) {
	f.mu.Lock()
	f.updates = append(f.updates, session.Update{View: f.latest.View, Problem: problem})
	f.mu.Unlock()
	f.changed.Fire()
}

// Changed is closed at the next update. Ask for it before Take or View, so that none is missed.
func (f *Feed) Changed() <-chan struct{} { return f.changed.Next() }

// Take gives the updates since the last call. Only the front end calls it.
func (f *Feed) Take() []session.Update {
	f.mu.Lock()
	defer f.mu.Unlock()
	updates := f.updates
	f.updates = nil
	return updates
}

// Latest is the last update, whether or not it has been taken.
func (f *Feed) Latest() session.Update {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.latest
}

// View is the latest view.
func (f *Feed) View() lockstep.View { return f.Latest().View }
