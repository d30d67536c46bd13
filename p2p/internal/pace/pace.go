// Package pace has what p2p's loops share: sleeps that can be cut short, groups of goroutines, and limits for each
// peer. It knows no connection and no message.
package pace

import (
	"context"
	"sync"
	"time"
)

// Sleep reports whether the time passed before the context ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Wake leaves a signal in a channel of capacity one, unless one is waiting.
func Wake(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// A Group is goroutines that end together.
type Group struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

// NewGroup makes a group that ends with its parent, or sooner.
func NewGroup(parent context.Context) *Group {
	ctx, cancel := context.WithCancel(parent)
	return &Group{ctx: ctx, cancel: cancel}
}

// Context ends when the group does.
func (g *Group) Context() context.Context { return g.ctx }

// Go runs a task, which must return when the group ends.
func (g *Group) Go(task func()) { g.running.Go(task) }

// Sleep reports whether the time passed before the group ended.
func (g *Group) Sleep(d time.Duration) bool { return Sleep(g.ctx, d) }

// Cancel ends the group.
func (g *Group) Cancel() { g.cancel() }

// Stop ends the group, and waits for its tasks.
func (g *Group) Stop() {
	g.cancel()
	g.running.Wait()
}
