package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/session"
	"rookery/p2p"
)

const (
	// deliveryPatience is how long closing a finished match waits for the opponent to hold all of it.
	deliveryPatience = 5 * time.Second
	// maxWaiting bounds the updates that a screen has not taken. Past it, only events are kept.
	maxWaiting = 1_000
)

// TableConfig is how a front end wants a match run.
type TableConfig struct {
	// Player, if set, takes over this home's seat in an online match, and an outside engine's in a local one.
	Player *Player
	// Pace is the least time that the computer takes over a move, so that people can follow.
	Pace time.Duration

	courier bool // open only to merge the two records
}

// A Table is an open match: its session, file, link and computer players. Its methods are safe for concurrent use.
type Table struct {
	Game games.Entry
	// ReportPath is where the report is written if the two programs disagree.
	ReportPath string

	opened  lockstep.View    // the first
	session *session.Session // nil for a spectator, as are log and link
	log     *archive.Log
	gallery gallery
	link    *p2p.Link // nil in a local match
	players [2]Player // by seat
	config  TableConfig
	network *Network // nil if the home is offline

	changed   Signal
	restart   Signal
	books     Signal     // fires only for keepBooks, which a move need not wake
	acting    sync.Mutex // keeps the computer from moving in the middle of an undo
	stop      context.CancelFunc
	workers   sync.WaitGroup
	closeOnce sync.Once
	awaited   atomic.Bool

	mu      sync.Mutex
	details archive.Details
	view    lockstep.View
	ledger  ledger
	shown   []lockstep.Item // all that the view follows from
	updates []session.Update
}

// OpenLocal runs a stored local match.
func (h *Home) OpenLocal(id lockstep.MatchID, config TableConfig) (*Table, error) {
	return h.open(id, config, nil)
}

func (h *Home) open(id lockstep.MatchID, config TableConfig, network *Network) (t *Table, err error) {
	log, stored, err := h.archive.Open(id)
	if err != nil {
		return nil, err
	}
	t = &Table{ReportPath: filepath.Join(h.Dir, "reports", id.String()+".txt"), log: log, details: stored.Details, config: config, network: network}
	if err := t.start(h, id, stored.Items); err != nil {
		if t.link != nil {
			t.link.Close()
		}
		return nil, fmt.Errorf("%s: %w", h.archive.Path(id), errors.Join(err, log.Close()))
	}
	return t, nil
}

func (t *Table) start(h *Home, id lockstep.MatchID, items []lockstep.Item) error {
	// The terms are the first two items. The session replays the rest.
	opening, err := replay(id, items[:min(len(items), 2)])
	if err != nil {
		return err
	}
	terms := opening.View().Terms
	if t.Game, err = games.Find(terms.Conditions.Game); err != nil {
		return err
	}
	setup := session.Config{
		Match:  h.matchConfig(t.details),
		Stored: items, Store: &t.gallery, Notify: t.notify,
	}
	t.gallery.log, t.gallery.items, t.gallery.closing = t.log, slices.Clip(items), make(chan struct{})
	seat := seatOf(terms, h.Key())
	switch {
	case t.details.Imported:
		return errors.New("an imported match can be replayed, but not played on")
	case len(setup.Match.Identities) == 2:
	case t.network == nil:
		return errors.New("this match needs the network")
	default:
		addrs := t.details.Opponent
		if p2p.Mode(t.details.Network) == p2p.Internet && t.network.Mode() == p2p.LAN {
			// The player gave none of them, and has since turned the internet off.
			addrs = p2p.OnlyLocal(addrs)
		}
		t.link = t.network.node.Link(terms.ID(), terms.Players[seat.Other()].Key, addrs, t.routeChanged)
		setup.Link = t.link
	}
	t.revise(func(d *archive.Details) {
		d.PutAside = d.PutAside && t.config.courier
		for i, text := range d.Players {
			if t.config.Player != nil && (t.link != nil && lockstep.Seat(i) == seat || t.link == nil && strings.HasPrefix(text, outsidePrefix)) {
				d.Players[i] = t.config.Player.String()
			}
		}
	})
	for seat, text := range t.details.Players {
		if text != "" {
			err = errors.Join(err, t.players[seat].UnmarshalText([]byte(text)))
		}
	}
	if err != nil {
		return err
	}
	t.ledger.unsent = t.details.Unsent
	if t.session, err = session.Start(setup); err != nil {
		return err
	}
	var ctx context.Context
	ctx, t.stop = context.WithCancel(context.Background())
	if t.link != nil {
		t.workers.Go(func() { t.keepBooks(ctx) })
	}
	if t.players != [2]Player{} && !t.config.courier {
		t.workers.Go(func() { t.runComputer(ctx) })
	}
	return nil
}

func (t *Table) notify(u session.Update) {
	t.mu.Lock()
	if n := len(t.updates); n >= maxWaiting {
		u.Events, t.updates = append(t.updates[n-1].Events, u.Events...), t.updates[:n-1]
	}
	if t.opened.Result.Standing == "" {
		t.opened = u.View
	}
	before := t.ledger
	t.ledger = before.after(u)
	bookable := t.ledger != before
	t.view, t.shown, t.updates = u.View, t.gallery.items, append(t.updates, u)
	t.mu.Unlock()
	if bookable {
		t.books.Fire()
	}
	t.changed.Fire()
}

func (t *Table) complain(problem error) {
	t.mu.Lock()
	t.updates = append(t.updates, session.Update{View: t.view, Problem: problem})
	t.mu.Unlock()
	t.changed.Fire()
}

// Changed is closed at the next update. Ask for it before Take or View, so that none is missed.
func (t *Table) Changed() <-chan struct{} { return t.changed.Next() }

// Take gives the updates since the last call. Only the front end calls it.
func (t *Table) Take() []session.Update {
	t.mu.Lock()
	defer t.mu.Unlock()
	updates := t.updates
	t.updates = nil
	return updates
}

// View is the latest view.
func (t *Table) View() lockstep.View {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.view
}

// Local reports whether both seats are in this home.
func (t *Table) Local() bool { return t.link == nil && !t.Watching() }

// Watching reports that this home has no seat.
func (t *Table) Watching() bool { return t.log == nil }

// Route is how the link runs. In a local match it is the zero value.
func (t *Table) Route() p2p.Route {
	if t.link == nil {
		return p2p.Route{}
	}
	return t.link.Route()
}

// Status says what, if anything, keeps an unfinished online match from going on as usual.
func (t *Table) Status(v lockstep.View) string {
	if !v.Result.Over() && t.Mismatch() != p2p.SameVersion {
		return "Your opponent " + StrangerWords(t.Mismatch())
	}
	return status(v)
}

// Mismatch says whether the opponent has been reached, and runs another version.
func (t *Table) Mismatch() p2p.Mismatch {
	if t.link == nil {
		return p2p.SameVersion
	}
	return t.link.Mismatch()
}

func (t *Table) routeChanged() {
	t.books.Fire()
	t.changed.Fire()
}

// Do carries out an intent, and returns once it is stored.
func (t *Table) Do(side engine.Side, intent lockstep.Intent) error {
	if t.Watching() {
		return errors.New("a spectator has no seat")
	}
	return t.session.Do(side, intent)
}

// hurried is closed when the program has no more time to wait for other peers.
func (t *Table) hurried() <-chan struct{} {
	if t.network == nil {
		return nil
	}
	return t.network.patience.Done()
}

// AwaitDelivery waits briefly, if the match is over, until the opponent holds all of it. Only the first call waits.
func (t *Table) AwaitDelivery() {
	if t.Watching() || !t.View().Result.Over() && !t.config.courier || t.awaited.Swap(true) {
		return
	}
	timeout := time.After(deliveryPatience)
	for {
		changed, v := t.Changed(), t.View()
		if v.Delivered || !v.Result.Over() && !t.config.courier {
			return
		}
		select {
		case <-changed:
		case <-timeout:
			return
		case <-t.hurried():
			return
		}
	}
}

// Close stops the match. If it is over, it first waits briefly until the opponent holds all of it.
func (t *Table) Close() {
	t.closeOnce.Do(func() {
		t.AwaitDelivery()
		t.stop()
		t.workers.Wait()
		if t.Watching() {
			return
		}
		t.session.Close()
		defer t.gallery.close(t.hurried())
		if t.link != nil {
			t.link.Close()
		}
		v := t.View()
		t.revise(func(d *archive.Details) {
			unchanged := v.Result == t.opened.Result && v.Bearing == t.opened.Bearing
			d.Settled, d.PutAside = d.Settled && unchanged || v.Delivered, d.PutAside || v.Result.Over()
		})
		_ = t.log.Close() // every write was synced when it was made
		if t.network != nil {
			t.network.forget(v.ID)
		}
	})
}
