// Package session is the one loop that runs a match against a store, a clock and a link.
// It stores before it sends or shows. It knows no game, no network library and no screen.
package session

import (
	"sync"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/internal/driver"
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
	Offline                    // no stream is left, and this device is the one that is cut off
	Online                     // it no longer is
)

// An Update is what one turn of the loop changed. Everything in it is already stored.
type Update struct {
	View    lockstep.View
	Past    []lockstep.Event // in the first update only: what happened before the match was resumed
	Events  []lockstep.Event
	Problem error           // a failed save or a refused message; the match goes on
	Stored  []lockstep.Item // all that the store holds
}

// Config is what a session runs on.
type Config struct {
	Match  lockstep.Config
	Stored []lockstep.Item
	Store  Store
	Link   Link // nil in a local match
	// Notify is called from the loop. It must not block or call the session.
	Notify func(Update)
}

// ErrNotSaved marks a failure of the store. Whatever could not be stored was neither sent nor shown.
var ErrNotSaved = driver.ErrNotSaved

// ErrClosed says that a session has stopped.
var ErrClosed = message.Errorf("the match is closed")

type request struct {
	step  func() error
	reply chan error
}

// A Session runs one match. Its methods are safe for concurrent use.
type Session struct {
	driver   *driver.Driver
	signals  <-chan Signal
	requests chan request
	stop     func()
	stopping chan struct{}
	stopped  chan struct{}
}

// Start resumes a match, gives the first update, and runs until Close.
func Start(config Config) (*Session, error) {
	origin := time.Now()
	clocks := func() lockstep.Instant {
		now := time.Now()
		return lockstep.Instant{Wall: now, Awake: now.Sub(origin)}
	}
	d, err := driver.Start(driver.Config{
		Match: config.Match, Stored: config.Stored, Append: config.Store.Append, Link: config.Link, Now: clocks,
		Notify: func(u driver.Update) { config.Notify(Update(u)) },
	})
	if err != nil {
		return nil, err
	}
	s := &Session{driver: d, requests: make(chan request), stopping: make(chan struct{}), stopped: make(chan struct{})}
	s.stop = sync.OnceFunc(func() { close(s.stopping) })
	if config.Link != nil {
		s.signals = config.Link.Signals()
	}
	go s.run()
	return s, nil
}

// Do carries out an intent, and returns once its update has been given.
func (s *Session) Do(side engine.Side, intent lockstep.Intent) error {
	return s.request(func() error { return s.driver.Do(side, intent) })
}

// A Step is something else that is done to a match, such as reading or writing a letter.
type Step = driver.Step

// Take takes a step on the loop, and returns once what comes of it is stored.
func (s *Session) Take(step Step) error {
	return s.request(func() error { return s.driver.Take(step) })
}

func (s *Session) request(step func() error) error {
	r := request{step, make(chan error, 1)}
	select {
	case s.requests <- r:
		return <-r.reply
	case <-s.stopped:
		return ErrClosed
	}
}

// Close stops the loop. It closes neither the store nor the link.
func (s *Session) Close() {
	s.stop()
	<-s.stopped
}

func (s *Session) run() {
	defer close(s.stopped)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		if nap, due := s.driver.Nap(); due {
			timer.Reset(nap)
		} else {
			timer.Stop()
		}
		select {
		case <-s.stopping:
			return
		case r := <-s.requests:
			r.reply <- r.step()
		case signal := <-s.signals:
			s.take(signal)
		case <-timer.C:
			s.driver.Tick()
		}
	}
}

func (s *Session) take(signal Signal) {
	switch signal.Kind {
	case Up:
		s.driver.Linked()
	case Down:
		s.driver.Unlinked()
	case Received:
		s.driver.Receive(signal.Frame)
	case Offline, Online:
		s.driver.SetOffline(signal.Kind == Offline)
	case Refused:
		s.driver.Refused(signal.Err)
	}
}
