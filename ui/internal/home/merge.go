package home

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/session"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/library"
)

// Step does something to one of this home's own matches, open or closed. It gives the match as it then is and, unless
// a table shows them, the events on the way.
func (m *Matches) Step(id lockstep.MatchID, step session.Step) (last session.Update, _ error) {
	m.opening.Lock()
	defer m.opening.Unlock()
	if t := m.Table(id); t != nil {
		if err := t.Step(step); !errors.Is(err, session.ErrClosed) {
			m.post.touch(id)
			return session.Update{View: t.View()}, err
		}
		t.Close()
	}
	log, stored, err := m.library.Archive.Open(id)
	if err != nil {
		return last, err
	}
	defer log.Close() //nolint:errcheck // every write is synced when it is made
	var first lockstep.View
	s, err := session.Start(session.Config{
		Match: m.Config(stored.Details), Stored: stored.Items, Store: log, Notify: func(u session.Update) {
			if last.Stored == nil {
				first, u.Events = u.View, slices.DeleteFunc(u.Events, isEnd)
			}
			u.Events = append(last.Events, u.Events...)
			last = u
		},
	})
	if err != nil {
		return last, err
	}
	err = s.Take(step)
	s.Close()
	// The opponent may lack what has come, or the answer to it.
	v, details := last.View, stored.Details
	details.Settled = details.Settled && details.SecondKey != nil || v.Terms.ByPost() && v.Delivered && !v.Post.Owed
	details.PutAside = details.PutAside || v.Result.Over()
	revised := !reflect.DeepEqual(details, stored.Details)
	if revised {
		err = errors.Join(err, log.SetDetails(details))
	}
	if revised || len(last.Stored) > len(stored.Items) {
		m.post.touch(id)
	}
	if v.Result != first.Result || v.Bearing != first.Bearing {
		m.tellStored(id)
	}
	return last, err
}

// isEnd finds what a finished match announces each time that it is opened.
func isEnd(e lockstep.Event) bool {
	_, ended := e.(lockstep.Ended)
	return ended
}

// merge adds a copy of a match to it, and so answers any claim in either.
func (m *Matches) merge(record *lockstep.Record) error {
	id := record.View().ID
	defer m.tellStored(id)
	_, err := m.Step(id, func(match *lockstep.Match, now lockstep.Instant) error {
		match.Merge(record, now)
		return nil
	})
	return err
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
