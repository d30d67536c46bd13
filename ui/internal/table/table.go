// Package table runs one match with its seats: people, the computer and outside engines. It is given its store and its
// link, and knows neither the home nor the lobby.
package table

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/session"
	"rookery/ui/internal/describe"
)

// deliveryPatience is how long closing a finished match waits for the opponent to hold all of it.
const deliveryPatience = 5 * time.Second

// A Table is an open match: its session, store, link and computer players. Its methods are safe for concurrent use.
type Table struct {
	Feed
	Seats
	Game games.Entry
	// ReportPath is where the report is written if the two programs disagree.
	ReportPath string

	config   Config
	opened   lockstep.View // the first
	logged   string        // the last problem, as a full disk repeats it every second
	session  *session.Session
	notes    notes
	link     Link
	tracker  tracker
	computer computer

	stop      context.CancelFunc
	workers   sync.WaitGroup
	closeOnce sync.Once
	closed    chan struct{}
	awaited   atomic.Bool
}

// Open runs a stored match. It closes the store if it fails.
func Open(stored Stored, config Config) (*Table, error) {
	t := &Table{
		ReportPath: stored.ReportPath, config: config, link: NoLink{}, closed: make(chan struct{}),
		notes: notes{store: stored.Store, details: stored.Details},
	}
	t.computer.Table = t
	if err := t.start(stored); err != nil {
		t.link.Close()
		return nil, errors.Join(err, stored.Store.Close())
	}
	slog.Info("match opened", "match", t.opened.ID.Short(), "game", t.Game.Name, "local", t.local, "courier", config.Courier)
	return t, nil
}

func (t *Table) start(stored Stored) (err error) {
	if t.Game, err = games.Find(stored.Terms.Conditions.Game); err != nil {
		return err
	}
	setup := session.Config{Match: stored.Match, Stored: stored.Items, Store: stored.Store, Notify: t.notify}
	self := lockstep.KeyOf(stored.Match.Identities[0])
	switch t.local = len(stored.Match.Identities) == 2; {
	case stored.Details.Imported:
		return message.Errorf("an imported match can be replayed, but not played on")
	case t.local:
	case t.config.Dial == nil && stored.Terms.ByPost():
	case t.config.Dial == nil:
		return message.Errorf("this match needs the network")
	default:
		link, err := t.config.Dial(stored.Terms, stored.Details, t.routeChanged)
		if err != nil {
			return err
		}
		t.link, setup.Link = link, link
	}
	if err := t.seat(stored.Terms.SeatOf(self)); err != nil {
		return err
	}
	t.tracker.now.unsent = stored.Details.Unsent
	if t.session, err = session.Start(setup); err != nil {
		return err
	}
	var ctx context.Context
	ctx, t.stop = context.WithCancel(context.Background())
	if !t.local {
		t.workers.Go(func() { t.track(ctx) })
	}
	if t.players != [2]Player{} && !t.config.Courier {
		t.workers.Go(func() { t.computer.run(ctx) })
	}
	return nil
}

// seat reads who decides for each seat, and puts the config's player in.
func (t *Table) seat(own lockstep.Seat) (err error) {
	t.notes.revise(func(d *archive.Details) {
		d.PutAside = d.PutAside && t.config.Courier
		for i, text := range d.Players {
			replaced := !t.local && lockstep.Seat(i) == own || t.local && strings.HasPrefix(text, outsidePrefix)
			if t.config.Player != nil && replaced {
				d.Players[i] = t.config.Player.String()
			}
		}
	})
	for seat, text := range t.notes.read().Players {
		if text != "" {
			err = errors.Join(err, t.players[seat].UnmarshalText([]byte(text)))
		}
	}
	return err
}

// notify is first called by session.Start itself, before anything else runs.
func (t *Table) notify(u session.Update) {
	if t.opened.ID == (lockstep.MatchID{}) {
		t.opened = u.View
	}
	if u.Problem != nil && u.Problem.Error() != t.logged {
		t.logged = u.Problem.Error()
		slog.Warn("match has a problem", "match", u.View.ID.Short(), "cause", u.Problem)
	}
	moved := t.tracker.note(u)
	t.Publish(u)
	if moved {
		t.tracker.moved.Fire()
	}
}

func (t *Table) routeChanged() {
	t.tracker.moved.Fire()
	t.changed.Fire()
}

// Link is the way to the opponent. In a local match it has only zero values.
func (t *Table) Link() Connection { return t.link }

// Status says what, if anything, keeps an unfinished online match from going on as usual.
func (t *Table) Status(v lockstep.View) string { return describe.Status(v, t.link.Mismatch()) }

// Courier reports that the match is open only to merge the two records.
func (t *Table) Courier() bool { return t.config.Courier }

// Do carries out an intent, and returns once it is stored.
func (t *Table) Do(side engine.Side, intent lockstep.Intent) error {
	if _, chat := intent.(lockstep.Say); chat && t.config.Silenced != nil && t.config.Silenced() {
		return ErrSilenced
	}
	return t.session.Do(side, intent)
}

// ErrSilenced refuses a line of chat.
var ErrSilenced = message.Errorf("the organiser has silenced the chat")

// Step does something else to the match, such as merging a copy of its record, or reading a letter.
func (t *Table) Step(step session.Step) error { return t.session.Take(step) }

// AwaitDelivery waits briefly, if the match is over, until the opponent holds all of it. Only the first call waits.
func (t *Table) AwaitDelivery() {
	if !t.View().Result.Over() && !t.config.Courier || t.awaited.Swap(true) {
		return
	}
	timeout := time.After(deliveryPatience)
	for {
		changed, v := t.Changed(), t.View()
		if v.Delivered || !v.Result.Over() && !t.config.Courier {
			return
		}
		select {
		case <-changed:
		case <-timeout:
			return
		case <-t.config.Hurried:
			return
		}
	}
}

// Closed is closed after the last update.
func (t *Table) Closed() <-chan struct{} { return t.closed }

// Close stops the match. If it is over, it first waits briefly until the opponent holds all of it.
func (t *Table) Close() {
	t.closeOnce.Do(func() {
		t.AwaitDelivery()
		t.stop()
		t.workers.Wait()
		t.session.Close()
		close(t.closed)
		t.link.Close()
		v := t.View()
		t.notes.revise(func(d *archive.Details) {
			unchanged := v.Result == t.opened.Result && v.Bearing == t.opened.Bearing
			d.Settled, d.PutAside = d.Settled && unchanged || v.Delivered && !v.Post.Owed, d.PutAside || v.Result.Over()
		})
		_ = t.notes.store.Close() // every write was synced when it was made
		slog.Info("match closed", "match", v.ID.Short(), "standing", v.Result.Standing,
			"reason", v.Result.Outcome.Reason, "delivered", v.Delivered)
		t.config.Owner.Closed(v.ID)
	})
}
