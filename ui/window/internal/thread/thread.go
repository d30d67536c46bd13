// Package thread is the one way between the widgets' thread and the goroutines that work for it.
// It knows no widget, and nothing of what the work is.
package thread

import (
	"context"
	"sync"
	"time"

	"rookery/ui/internal/wait"
)

// Calmly is the least time between two redrawings of a list that others keep changing.
const Calmly = 100 * time.Millisecond

// A Job runs in the background. What it returns, unless nil, then runs on the widgets' thread.
type Job func() (then func())

// A Thread is the widgets' thread, for as long as its owner lasts: what comes back after Stop is dropped.
// InOrder and Background must be called on the widgets' thread.
type Thread struct {
	ctx     context.Context
	stop    context.CancelFunc
	post    func(func())
	workers *sync.WaitGroup
	queue   *queue
}

// A queue is a chain of jobs, each of which waits for the one before.
type queue struct{ last chan struct{} }

func newQueue() *queue {
	q := &queue{make(chan struct{})}
	close(q.last)
	return q
}

// New takes the function that runs another on the widgets' thread.
func New(post func(func())) *Thread {
	t := &Thread{post: post, workers: new(sync.WaitGroup), queue: newQueue()}
	t.ctx, t.stop = context.WithCancel(context.Background())
	return t
}

// Child is for an owner that may stop sooner, such as a screen. It shares the order of jobs.
func (t *Thread) Child() *Thread {
	child := *t
	child.ctx, child.stop = context.WithCancel(t.ctx)
	return &child
}

// Apart has an order of its own, for jobs that may wait for long.
func (t *Thread) Apart() *Thread {
	apart := *t
	apart.queue = newQueue()
	return &apart
}

// Context ends at Stop.
func (t *Thread) Context() context.Context { return t.ctx }

// Stopped reports that the owner has gone.
func (t *Thread) Stopped() bool { return t.ctx.Err() != nil }

// Stop drops whatever has yet to come back, here and in the children. Jobs still run, so that no write is lost.
func (t *Thread) Stop() { t.stop() }

// Wait returns when every goroutine of the window has.
func (t *Thread) Wait() { t.workers.Wait() }

// Go starts a goroutine that Wait waits for.
func (t *Thread) Go(work func()) { t.workers.Go(work) }

// Post is the one place where other goroutines cross to the widgets.
func (t *Thread) Post(f func()) {
	if f == nil || t.Stopped() {
		return
	}
	t.post(func() {
		if !t.Stopped() {
			f()
		}
	})
}

// InOrder runs a short job, such as a write, after those given before it. Their results come back in that order.
func (t *Thread) InOrder(job Job) {
	before, done := t.queue.last, make(chan struct{})
	t.queue.last = done
	t.Go(func() {
		defer close(done)
		<-before
		t.Post(job())
	})
}

// Background runs a job that nothing waits for. It sees the work of the jobs given to InOrder before it.
func (t *Thread) Background(job Job) {
	before := t.queue.last
	t.Go(func() {
		<-before
		t.Post(job())
	})
}

// After posts a function later.
func (t *Thread) After(delay time.Duration, f func()) *time.Timer {
	return time.AfterFunc(delay, func() { t.Post(f) })
}

// Follow posts update now and after each change, but at most once in a gap, and never while the last is waiting: a
// slow device would fall ever further behind. It returns at Stop. It is the body of a goroutine.
func (t *Thread) Follow(changed func() <-chan struct{}, gap time.Duration, update func()) {
	for !t.Stopped() {
		next, updated := changed(), make(chan struct{})
		t.Post(func() {
			defer close(updated)
			update()
		})
		time.Sleep(gap)
		wait.For(t.ctx, updated)
		wait.For(t.ctx, next)
	}
}
