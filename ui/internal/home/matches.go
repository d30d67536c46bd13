package home

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/library"
	"rookery/ui/internal/table"
	"rookery/ui/internal/wait"
)

// Matches are the player's own. A match's file has one writer: its table, or whoever holds the opening lock.
// Any number can be open at once.
type Matches struct {
	library  *library.Library
	identity ed25519.PrivateKey
	online   onlineMark
	changed  wait.Signal
	created  wait.Signal
	opening  sync.Mutex
	post     postList

	mu     sync.Mutex
	open   map[lockstep.MatchID]*table.Table
	onNews func(library.Summary)
}

func newMatches(dir string, identity ed25519.PrivateKey) *Matches {
	m := &Matches{identity: identity, open: map[lockstep.MatchID]*table.Table{}, onNews: func(library.Summary) {}}
	m.post.stale = map[lockstep.MatchID]bool{}
	m.library = library.Open(dir, keeper{m})
	m.online.recall(addressPath(dir))
	return m
}

func (m *Matches) key() lockstep.Key { return lockstep.KeyOf(m.identity) }

// Changed is closed when a table next opens, closes or progresses.
func (m *Matches) Changed() <-chan struct{} { return m.changed.Next() }

// Created is closed when a match is next begun.
func (m *Matches) Created() <-chan struct{} { return m.created.Next() }

// OnNews names the one function that hears of each change to what a record shows, and of a damaged match's return.
// It first waits for any table that is being opened.
func (m *Matches) OnNews(hear func(library.Summary)) {
	m.opening.Lock()
	defer m.opening.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.onNews = hear
}

func (m *Matches) tell(s library.Summary) {
	m.mu.Lock()
	hear := m.onNews
	m.mu.Unlock()
	hear(s)
}

func (m *Matches) tellStored(id lockstep.MatchID) {
	m.post.touch(id)
	if s, err := m.library.Summary(id); err == nil {
		m.tell(s)
	}
}

// Create stores a new match.
func (m *Matches) Create(
	terms lockstep.Terms, signatures [2]lockstep.Signature, details archive.Details, secrets ...lockstep.Secret,
) error {
	items, err := terms.Open(signatures, secrets...)
	if err != nil {
		return err
	}
	if err := m.Store(terms.ID(), items, details); err != nil {
		return err
	}
	ForgetJoining(m.library.Dir)
	return nil
}

// Store is Create for a match whose first items are at hand.
func (m *Matches) Store(id lockstep.MatchID, items []lockstep.Item, details archive.Details) error {
	if err := m.library.Archive.Create(id, archive.Stored{Items: items, Details: details}); err != nil {
		return message.Errorf("the match could not be saved: %w", err)
	}
	m.created.Fire()
	m.post.touch(id)
	return nil
}

// Table is nil unless the match is open.
func (m *Matches) Table(id lockstep.MatchID) *table.Table {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.open[id]
}

// Online lists the open tables that have an opponent elsewhere.
func (m *Matches) Online() []*table.Table {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(m.open)), (*table.Table).Local)
}

// OpenLocal runs a stored local match.
func (m *Matches) OpenLocal(id lockstep.MatchID, options table.Options) (*table.Table, error) {
	return m.Open(id, table.Config{Options: options})
}

// Open runs a stored match. A table that is already open for it is closed first, but never for a courier.
func (m *Matches) Open(id lockstep.MatchID, config table.Config) (*table.Table, error) {
	m.opening.Lock()
	defer m.opening.Unlock()
	if old := m.Table(id); old != nil && config.Courier {
		return nil, message.Errorf("the match is already open")
	} else if old != nil {
		old.Close()
	}
	log, stored, err := m.library.Archive.Open(id)
	if err != nil {
		return nil, err
	}
	// The terms are the first two items. The session replays the rest.
	opening, err := library.Replay(id, stored.Items[:min(len(stored.Items), 2)])
	if err != nil {
		return nil, message.Errorf("%s: %w", m.library.Archive.Path(id), errors.Join(err, log.Close()))
	}
	config.Owner = keeper{m}
	t, err := table.Open(table.Stored{
		Stored: stored, Terms: opening.View().Terms, Match: m.Config(stored.Details), Store: log,
		ReportPath: filepath.Join(m.library.Dir, "reports", id.String()+".txt"),
	}, config)
	if err != nil {
		return nil, message.Errorf("%s: %w", m.library.Archive.Path(id), err)
	}
	m.mu.Lock()
	m.open[id] = t
	m.mu.Unlock()
	m.post.touch(id)
	m.changed.Fire()
	return t, nil
}

// Config is what this home plays a match with.
func (m *Matches) Config(d archive.Details) lockstep.Config {
	config := lockstep.Config{
		Catalogue: games.Lookup, Identities: []ed25519.PrivateKey{m.identity},
		Random: rand.Reader, LastOnline: m.online.last(),
	}
	if len(d.SecondKey) == ed25519.SeedSize {
		config.Identities = append(config.Identities, ed25519.NewKeyFromSeed(d.SecondKey))
	}
	return config
}

// keeper is Matches as its library and its tables see it.
type keeper struct{ *Matches }

func (k keeper) Key() lockstep.Key { return k.key() }

func (k keeper) Progressed(v lockstep.View, news bool) {
	if news {
		k.tell(library.Summarise(v, archive.Details{}))
	}
	if v.Terms.ByPost() {
		k.post.touch(v.ID)
	}
	k.changed.Fire()
}

func (k keeper) Closed(id lockstep.MatchID) {
	k.mu.Lock()
	closed := k.open[id]
	delete(k.open, id)
	k.mu.Unlock()
	if closed != nil && !closed.Local() && closed.View().Terms.ByPost() {
		k.post.touch(id)
	}
	k.changed.Fire()
}

func (k keeper) TakeIn(record *lockstep.Record) error {
	if _, _, err := k.library.Record(record.View().ID); library.IsDamage(err) {
		return k.Rebuild(record)
	}
	return k.merge(record)
}
