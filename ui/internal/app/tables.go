package app

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"sync"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/session"
)

// tables are a home's open online matches. A match file has one writer: its table, or whoever holds opening.
type tables struct {
	opening sync.Mutex
	// changed, if set, is told of a match whose record has changed by another way than its table's link.
	changed func(lockstep.MatchID)

	mu   sync.Mutex
	open map[lockstep.MatchID]*Table
}

func (ts *tables) find(id lockstep.MatchID) *Table {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return ts.open[id]
}

func (ts *tables) all() []*Table {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return slices.Collect(maps.Values(ts.open))
}

func (ts *tables) add(id lockstep.MatchID, t *Table) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.open == nil {
		ts.open = map[lockstep.MatchID]*Table{}
	}
	ts.open[id] = t
}

func (ts *tables) remove(id lockstep.MatchID) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	delete(ts.open, id)
}

func (ts *tables) onChange(changed func(lockstep.MatchID)) {
	ts.opening.Lock()
	defer ts.opening.Unlock()
	ts.changed = changed
}

// tell needs opening.
func (ts *tables) tell(id lockstep.MatchID) {
	if ts.changed != nil {
		ts.changed(id)
	}
}

// mergeOwn adds a copy of one of this home's own matches to it, open or closed, and so answers any claim in either.
func (h *Home) mergeOwn(record *lockstep.Record) error {
	id := record.View().ID
	h.tables.opening.Lock()
	defer h.tables.opening.Unlock()
	defer h.tables.tell(id)
	if t := h.tables.find(id); t != nil {
		if err := t.session.Merge(record); !errors.Is(err, session.ErrClosed) {
			return err
		}
		t.Close()
	}
	log, stored, err := h.archive.Open(id)
	if err != nil {
		return err
	}
	defer log.Close() //nolint:errcheck // every write is synced when it is made
	var last lockstep.View
	s, err := session.Start(session.Config{Match: h.matchConfig(stored.Details), Stored: stored.Items, Store: log, Notify: func(u session.Update) { last = u.View }})
	if err != nil {
		return err
	}
	err = s.Merge(record)
	s.Close()
	// The opponent may lack what has come, or the answer to it.
	details := stored.Details
	details.Settled, details.PutAside = details.Settled && details.SecondKey != nil, details.PutAside || last.Result.Over()
	return errors.Join(err, log.SetDetails(details))
}

func (h *Home) matchConfig(d archive.Details) lockstep.Config {
	config := lockstep.Config{Catalogue: games.Lookup, Identities: []ed25519.PrivateKey{h.identity}, Random: rand.Reader, LastOnline: h.online.last()}
	if len(d.SecondKey) == ed25519.SeedSize {
		config.Identities = append(config.Identities, ed25519.NewKeyFromSeed(d.SecondKey))
	}
	return config
}

// answerClaims sees to those that have come without being answered, as under an earlier release. It reports whether there were any.
func (h *Home) answerClaims(all []Summary) (answered bool) {
	for _, s := range all {
		if side := s.SideOf(h.Key()); side != engine.Nobody && s.Bearing.Accused[side] && !s.Details.Imported {
			record, _, err := h.Record(s.ID)
			answered = err == nil && h.mergeOwn(record) == nil || answered
		}
	}
	return answered
}
