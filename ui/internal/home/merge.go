package home

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/session"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/library"
)

// merge adds a copy of one of this home's own matches to it, open or closed, and so answers any claim in either.
func (m *Matches) merge(record *lockstep.Record) error {
	id := record.View().ID
	m.opening.Lock()
	defer m.opening.Unlock()
	defer m.tellStored(id)
	if t := m.Table(id); t != nil {
		if err := t.Merge(record); !errors.Is(err, session.ErrClosed) {
			return err
		}
		t.Close()
	}
	log, stored, err := m.library.Archive.Open(id)
	if err != nil {
		return err
	}
	defer log.Close() //nolint:errcheck // every write is synced when it is made
	var last lockstep.View
	s, err := session.Start(session.Config{
		Match: m.Config(stored.Details), Stored: stored.Items, Store: log, Notify: func(u session.Update) { last = u.View },
	})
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

// AnswerClaims sees to those that have come without being answered, as under an earlier release. It reports whether
// there were any.
func (m *Matches) AnswerClaims(all []library.Summary) (answered bool) {
	for _, s := range all {
		if side := s.SideOf(m.key()); side != engine.Nobody && s.Bearing.Accused[side] && !s.Details.Imported {
			record, _, err := m.library.Record(s.ID)
			answered = err == nil && m.merge(record) == nil || answered
		}
	}
	return answered
}

// EmptyInbox leaves a record where it is if it cannot be stored now.
func (m *Matches) EmptyInbox() {
	paths, _ := fs.Glob(os.DirFS(inboxOf(m.library.Dir)), "*.record") // the pattern is sound
	for _, name := range paths {
		path := filepath.Join(inboxOf(m.library.Dir), name)
		data, err := archive.ReadFile(path)
		if err != nil {
			continue
		}
		record, err := lockstep.Verify(games.Lookup, data)
		if err == nil {
			_, err = m.library.Adopt(record, false)
		}
		if err == nil {
			_ = os.Remove(path) // taking it again changes nothing
		}
	}
}

func inboxOf(dir string) string { return filepath.Join(dir, "inbox") }

// OpenLibrary reads a home without holding it, and so works beside a running program.
func OpenLibrary(dir string) *library.Library {
	return library.Open(dir, absentOwner{dir, sync.OnceValue(func() lockstep.Key { return KeyIn(dir) })})
}

// An absentOwner leaves records in the inbox, for whichever program holds the home.
type absentOwner struct {
	dir string
	key func() lockstep.Key
}

func (o absentOwner) Key() lockstep.Key { return o.key() }

func (o absentOwner) TakeIn(record *lockstep.Record) error {
	exported := record.Export()
	name := fmt.Sprintf("%.8x.record", sha256.Sum256(exported))
	if err := archive.WriteFile(filepath.Join(inboxOf(o.dir), name), exported); err != nil {
		return err
	}
	h, err := Open(o.dir)
	if err == nil {
		return h.Close()
	}
	if errors.Is(err, disk.ErrInUse) {
		return nil
	}
	return err
}
