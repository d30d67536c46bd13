package online

import (
	"context"
	"sync"
	"time"
)

const (
	// lastPatience is all that a closing program waits for opponents, spectators and the lobby together.
	lastPatience = 1500 * time.Millisecond
	// exitWithin leaves the process time to end within 3 seconds.
	exitWithin = 2700 * time.Millisecond
)

// WindDown runs a program's last steps, and gives up on them if they take too long. Everything is stored as it
// happens, so what they leave undone is only courtesy.
func WindDown(steps func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		steps()
	}()
	select {
	case <-done:
	case <-time.After(exitWithin):
	}
}

// A lifetime is the work that a network waits for as it closes.
type lifetime struct {
	// Context ends when the network closes, and Patience shortly after the first Hurry.
	Context, Patience context.Context
	// Hurry says that the program is about to end, so that nothing waits long for other peers from here on.
	Hurry func()

	cancel    context.CancelFunc
	workers   sync.WaitGroup
	spawning  sync.RWMutex
	closeOnce sync.Once
}

func newLifetime() *lifetime {
	l := &lifetime{}
	var losePatience context.CancelFunc
	l.Context, l.cancel = context.WithCancel(context.Background())
	l.Patience, losePatience = context.WithCancel(context.Background())
	l.Hurry = sync.OnceFunc(func() { time.AfterFunc(lastPatience, losePatience) })
	return l
}

// Go runs work that Close waits for, unless the network has closed.
func (l *lifetime) Go(work func()) (running bool) {
	l.spawning.RLock()
	defer l.spawning.RUnlock()
	if l.Context.Err() == nil {
		l.workers.Go(work)
	}
	return l.Context.Err() == nil
}

func (l *lifetime) end() {
	l.spawning.Lock()
	defer l.spawning.Unlock()
	l.cancel()
}
