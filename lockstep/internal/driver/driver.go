// Package driver takes a match through one step at a time, in the one safe order: store, send, show.
// It never waits and starts no goroutine, so a session and the fault simulator run the same code.
package driver

import (
	"cmp"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

// ErrNotSaved marks a failure of the store.
var ErrNotSaved = message.Errorf("the latest change to the match could not be saved, so it was not sent or shown")

const (
	// retryAfter is how long the driver rests after a failed save.
	retryAfter = time.Second
	// maxNap bounds a wait, because timers stand still while the device sleeps and the match's clocks do not.
	maxNap = 2 * time.Second
	// missedAfter is a gap between two steps that no nap explains: the device slept, or the process was stopped.
	missedAfter = maxNap + 1500*time.Millisecond
)

// An Update is what one step changed. Everything in it is already stored.
type Update struct {
	View    lockstep.View
	Past    []lockstep.Event
	Events  []lockstep.Event
	Problem error
	Stored  []lockstep.Item
}

// A Sender is the outward half of a link.
type Sender interface {
	Send(frame []byte)
	Echo(frame []byte)
}

// Config is what a driver runs on.
type Config struct {
	Match  lockstep.Config
	Stored []lockstep.Item
	Append func([]lockstep.Item) error
	Link   Sender // nil in a local match
	Notify func(Update)
	Now    func() lockstep.Instant
}

// A Driver runs one match. It is not safe for concurrent use.
type Driver struct {
	config  Config
	match   *lockstep.Match
	view    lockstep.View
	last    lockstep.Instant // of the latest step
	napping bool             // a step is due within maxNap of that
	resting bool             // after a failed save, until the retry
}

// Start resumes a match and gives the first update.
func Start(config Config) (*Driver, error) {
	config.Stored = slices.Clip(config.Stored)
	now := config.Now()
	match, past, err := lockstep.Resume(config.Match, config.Stored, now)
	if err != nil {
		return nil, err
	}
	d := &Driver{config: config, match: match, last: now}
	out := match.Drain()
	if err := d.store(out.Store); err != nil {
		return nil, err
	}
	d.show(Update{Past: past, Events: out.Events})
	return d, nil
}

// Nap is how soon Tick must be called if no other step comes first. It is false if there is no need.
func (d *Driver) Nap() (time.Duration, bool) {
	wait, due := d.match.Deadline(d.config.Now())
	if d.resting {
		wait, due = retryAfter, true
	}
	d.napping = due
	return min(wait, maxNap), due
}

// now begins a step.
func (d *Driver) now() lockstep.Instant {
	now := d.config.Now()
	if d.napping && now.Since(d.last) > missedAfter {
		d.match.Missed(now)
	}
	d.last = now
	return now
}

// Tick ends a nap.
func (d *Driver) Tick() {
	now := d.now()
	d.wake(now)
	d.match.Tick(now)
	d.report(d.flush(nil))
	if d.resting && d.config.Link != nil {
		d.config.Link.Send(lockstep.Stalled())
	}
}

// Do carries out an intent.
func (d *Driver) Do(side engine.Side, intent lockstep.Intent) error {
	return d.Take(func(m *lockstep.Match, now lockstep.Instant) error { return m.Do(side, intent, now) })
}

// both is errors.Join, but keeps what a catalogue needs.
func both(first, second error) error {
	if first == nil || second == nil {
		return cmp.Or(first, second)
	}
	return message.Errorf("%w\n%w", first, second)
}

// Linked says that a new stream is open.
func (d *Driver) Linked() {
	now := d.now()
	d.wake(now)
	d.match.Linked(now)
	d.report(d.flush(nil))
}

// Unlinked says that no stream is left.
func (d *Driver) Unlinked() {
	d.match.Unlinked(d.now())
	d.report(d.flush(nil))
}

// SetOffline says whether this device is the one that is cut off.
func (d *Driver) SetOffline(offline bool) {
	d.match.SetOffline(offline, d.now())
	d.report(d.flush(nil))
}

// A Step is something done to a match, besides the player's intents and the link's news.
type Step func(*lockstep.Match, lockstep.Instant) error

// Take takes a step, and stores what comes of it.
func (d *Driver) Take(step Step) error {
	now := d.now()
	d.wake(now)
	err := step(d.match, now)
	return both(d.flush(nil), err)
}

// Merge adds a copy of the record that has come by another way than the link.
func (d *Driver) Merge(other *lockstep.Record) error {
	return d.Take(func(m *lockstep.Match, now lockstep.Instant) error {
		m.Merge(other, now)
		return nil
	})
}

// Receive takes a frame from the opponent.
func (d *Driver) Receive(frame []byte) {
	// The retry asks for it again. To answer now would have it sent again at once, for as long as the disk is full.
	if d.resting {
		return
	}
	d.report(d.flush(refusal(d.match.Receive(frame, d.now()))))
}

// Refused says that the link threw a frame away.
func (d *Driver) Refused(cause error) { d.report(d.flush(refusal(cause))) }

func refusal(cause error) error {
	if cause == nil {
		return nil
	}
	return message.Errorf("a message from the opponent was refused: %w", cause)
}

// wake ends the rest after a failed save by asking the opponent again for whatever was dropped.
func (d *Driver) wake(now lockstep.Instant) {
	if d.resting {
		d.match.Retry(now)
	}
	d.resting = false
}

// flush does what the match asks for.
func (d *Driver) flush(problem error) error {
	out := d.match.Drain()
	if err := d.store(out.Store); err != nil {
		d.resting = true
		return both(err, d.match.Rewind(d.config.Stored, d.config.Now()))
	}
	for _, frame := range out.Send {
		d.config.Link.Send(frame)
	}
	for _, frame := range out.Echo {
		d.config.Link.Echo(frame)
	}
	d.show(Update{Events: out.Events, Problem: problem})
	return nil
}

func (d *Driver) store(items []lockstep.Item) error {
	if len(items) == 0 {
		return nil
	}
	if err := d.config.Append(items); err != nil {
		return message.Errorf("%w: %w", ErrNotSaved, err)
	}
	d.config.Stored = append(d.config.Stored, items...)
	return nil
}

func (d *Driver) show(u Update) {
	d.view = d.match.View(d.config.Now())
	u.View, u.Stored = d.view, slices.Clip(d.config.Stored)
	d.config.Notify(u)
}

func (d *Driver) report(problem error) {
	if problem != nil {
		d.config.Notify(Update{View: d.view, Problem: problem, Stored: slices.Clip(d.config.Stored)})
	}
}
