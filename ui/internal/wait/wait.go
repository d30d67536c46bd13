// Package wait has the ways in which the packages above wait for one another. It knows nothing of Rookery.
package wait

import (
	"context"
	"sync"
	"time"
)

// A Signal wakes any number of waiters. The zero value is ready to use.
type Signal struct {
	mu   sync.Mutex
	next chan struct{}
}

// Next is closed by the next Fire.
func (s *Signal) Next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

// Fire wakes whoever waits.
func (s *Signal) Fire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}

// For returns when a channel is closed or the context ends.
func For(ctx context.Context, signal <-chan struct{}) {
	select {
	case <-signal:
	case <-ctx.Done():
	}
}

// ForAtMost also returns once a time has passed.
func ForAtMost(ctx context.Context, signal <-chan struct{}, d time.Duration) {
	select {
	case <-signal:
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// Sleep returns early if the context ends.
func Sleep(ctx context.Context, d time.Duration) {
	if d > 0 {
		ForAtMost(ctx, nil, d)
	}
}

// Until checks a condition at each signal, and reports whether it held before the context ended.
func Until(ctx context.Context, next func() <-chan struct{}, holds func() bool) bool {
	for ctx.Err() == nil {
		changed := next()
		if holds() {
			return true
		}
		For(ctx, changed)
	}
	return false
}

// Follow calls a function at once and after each signal, until the context ends.
func Follow(ctx context.Context, next func() <-chan struct{}, update func()) {
	Until(ctx, next, func() bool {
		update()
		return false
	})
}

// While gives a context that ends once a condition, checked at each signal, no longer holds.
func While(ctx context.Context, next func() <-chan struct{}, holds func() bool) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		Until(ctx, next, func() bool { return !holds() })
	}()
	return ctx, cancel
}

// Ended gives the function that a long computation polls.
func Ended(ctx context.Context) func() bool {
	return func() bool {
		Yield()
		return ctx.Err() != nil
	}
}
