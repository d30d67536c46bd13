// Package session is the one loop that runs a match against a store, a clock and a link.
// It stores before it sends or shows. It knows no game, no network library and no screen.
package session

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"rookery/engine"
	"rookery/lockstep"
)

// A Store keeps a match's items. Append returns once all of them are synced; after an error none are kept.
type Store interface {
	Append([]lockstep.Item) error
}

// A Link carries frames to and from the opponent, in order while a stream lasts.
type Link interface {
	Signals() <-chan Signal
	// Send must not block. It may lose the frame, provided that Up is signalled afterwards.
	Send(frame []byte)
	// Echo sends a frame on every connection, but only if the opponent has more than one.
	Echo(frame []byte)
}

// A Signal is news from a link.
type Signal struct {
	Kind  SignalKind
	Frame []byte
	Err   error
}

// A SignalKind says what a Signal holds.
type SignalKind uint8

// The kinds of signal.
const (
	Received SignalKind = iota // Frame has come
	Up                         // a new stream is open
	Down                       // no stream is left
	Refused                    // the link threw a frame away, because of Err
)

// An Update is what one turn of the loop changed. Everything in it is already stored.
type Update struct {
	View    lockstep.View
	Past    []lockstep.Event // in the first update only: what happened before the match was resumed
	Events  []lockstep.Event
	Problem error // a failed save or a refused message; the match goes on
}

// Config is what a session runs on.
type Config struct {
	Match  lockstep.Config
	Stored []lockstep.Item
	Store  Store
	Link   Link // nil in a local match
	// Notify is called from the loop. It must not block or call the session.
	Notify func(Update)
	// Now reads the clocks. Nil means the system's.
	Now func() lockstep.Instant
}

// ErrNotSaved marks a failure of the store. Whatever could not be stored was neither sent nor shown.
var ErrNotSaved = errors.New("the last move could not be saved, so it was not sent or shown")

var errClosed = errors.New("the match is closed")

const (
	// retryAfter is how long the loop rests after a failed save.
	retryAfter = time.Second
	// maxNap bounds a wait, because timers stand still while the device sleeps and the match's clocks do not.
	maxNap = 2 * time.Second
)

type request struct {
	side   engine.Side
	intent lockstep.Intent
	reply  chan error
}

// A Session runs one match. Its methods are safe for concurrent use.
type Session struct {
	config   Config
	match    *lockstep.Match
	view     lockstep.View
	linked   bool
	resting  bool // after a failed save, until the retry
	requests chan request
	stop     func()
	stopping chan struct{}
	stopped  chan struct{}
}

// Start resumes a match, gives the first update, and runs until Close.
func Start(config Config) (*Session, error) {
	if config.Now == nil {
		origin := time.Now()
		config.Now = func() lockstep.Instant {
			now := time.Now()
			return lockstep.Instant{Wall: now, Awake: now.Sub(origin)}
		}
	}
	config.Stored = slices.Clip(config.Stored)
	match, past, err := lockstep.Resume(config.Match, config.Stored, config.Now())
	if err != nil {
		return nil, err
	}
	s := &Session{config: config, match: match, requests: make(chan request), stopping: make(chan struct{}), stopped: make(chan struct{})}
	s.stop = sync.OnceFunc(func() { close(s.stopping) })
	out := match.Drain()
	if err := s.store(out.Store); err != nil {
		return nil, err
	}
	s.show(Update{Past: past, Events: out.Events})
	go s.run()
	return s, nil
}

// Do carries out an intent, and returns once its update has been given.
func (s *Session) Do(side engine.Side, intent lockstep.Intent) error {
	r := request{side, intent, make(chan error, 1)}
	select {
	case s.requests <- r:
		return <-r.reply
	case <-s.stopped:
		return errClosed
	}
}

// Close stops the loop. It closes neither the store nor the link.
func (s *Session) Close() {
	s.stop()
	<-s.stopped
}

func (s *Session) run() {
	defer close(s.stopped)
	var signals <-chan Signal
	if s.config.Link != nil {
		signals = s.config.Link.Signals()
	}
	timer := time.NewTimer(maxNap)
	defer timer.Stop()
	for {
		if wait, due := s.match.Deadline(s.config.Now()); s.resting {
			timer.Reset(retryAfter)
		} else if due {
			timer.Reset(min(wait, maxNap))
		} else {
			timer.Stop()
		}
		select {
		case <-s.stopping:
			return
		case r := <-s.requests:
			s.wake()
			err := s.match.Do(r.side, r.intent, s.config.Now())
			r.reply <- errors.Join(s.flush(nil), err)
		case signal := <-signals:
			s.report(s.flush(s.take(signal)))
		case <-timer.C:
			s.wake()
			s.match.Tick(s.config.Now())
			s.report(s.flush(nil))
		}
	}
}

func (s *Session) take(signal Signal) (refusal error) {
	switch signal.Kind {
	case Up:
		s.linked, s.resting = true, false
		s.match.Linked(s.config.Now())
	case Down:
		s.linked = false
		s.match.Unlinked(s.config.Now())
	case Received:
		refusal = s.match.Receive(signal.Frame, s.config.Now())
	case Refused:
		refusal = signal.Err
	}
	if refusal != nil {
		return fmt.Errorf("a message from the opponent was refused: %w", refusal)
	}
	return nil
}

// wake ends the rest after a failed save by asking the opponent again for whatever was dropped.
func (s *Session) wake() {
	if s.resting && s.linked {
		s.match.Linked(s.config.Now())
	}
	s.resting = false
}

// flush does what the match asks for, in the one safe order: store, send, show.
func (s *Session) flush(problem error) error {
	out := s.match.Drain()
	if err := s.store(out.Store); err != nil {
		s.resting = true
		return errors.Join(err, s.match.Rewind(s.config.Stored, s.config.Now()))
	}
	for _, frame := range out.Send {
		s.config.Link.Send(frame)
	}
	for _, frame := range out.Echo {
		s.config.Link.Echo(frame)
	}
	s.show(Update{Events: out.Events, Problem: problem})
	return nil
}

func (s *Session) store(items []lockstep.Item) error {
	if len(items) == 0 {
		return nil
	}
	if err := s.config.Store.Append(items); err != nil {
		return fmt.Errorf("%w: %w", ErrNotSaved, err)
	}
	s.config.Stored = append(s.config.Stored, items...)
	return nil
}

func (s *Session) show(u Update) {
	s.view = s.match.View(s.config.Now())
	u.View = s.view
	s.config.Notify(u)
}

func (s *Session) report(problem error) {
	if problem != nil {
		s.config.Notify(Update{View: s.view, Problem: problem})
	}
}
