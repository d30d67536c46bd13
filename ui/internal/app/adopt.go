package app

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
)

// An unmergeableError concerns one record, and not the disk.
type unmergeableError struct{ error }

// adopt stores a record from elsewhere, or adds what it holds to an earlier copy, damaged or not.
func (l *Library) adopt(record *lockstep.Record, fetched bool) (added bool, _ error) {
	l.adopting.Lock()
	defer l.adopting.Unlock()
	id := record.View().ID
	switch held, details, err := l.Record(id); {
	case errors.Is(err, fs.ErrNotExist):
	case isDamage(err):
		return true, l.handOver(record)
	case err != nil:
		return false, unmergeableError{err}
	case !held.Merge(record) && (fetched || !details.Fetched):
		return false, nil
	case !details.Imported && l.owner() != (lockstep.Key{}) && summarise(held, details).SideOf(l.owner()) != engine.Nobody:
		return true, l.handOver(record)
	case !details.Imported:
		return false, unmergeableError{fmt.Errorf("this home played match %s under another identity, which alone can add to it", id.Short())}
	default:
		record, fetched = held, fetched && details.Fetched
	}
	details := importedDetails(fetched)
	if err := l.archive.Replace(id, archive.Stored{Items: record.Items(), Details: details}); err != nil {
		return false, err
	}
	if file, err := l.archive.Stat(id); err == nil {
		l.index.note(file, summarise(record, details))
	}
	return true, nil
}

func importedDetails(fetched bool) archive.Details {
	return archive.Details{Settled: true, PutAside: true, Imported: true, Fetched: fetched}
}

func (l *Library) inbox() string { return filepath.Join(l.dir, "inbox") }

// handOver is for a record that only the holder of the home may store. If that is another program, it waits in the inbox.
func (l *Library) handOver(record *lockstep.Record) error {
	if l.holder != nil {
		return l.holder.takeIn(record)
	}
	exported := record.Export()
	if err := archive.WriteFile(filepath.Join(l.inbox(), fmt.Sprintf("%.8x.record", sha256.Sum256(exported))), exported); err != nil {
		return err
	}
	h, err := OpenHome(l.dir)
	if err == nil {
		return h.Close()
	}
	if errors.Is(err, ErrInUse) {
		return nil
	}
	return err
}

func (h *Home) takeIn(record *lockstep.Record) error {
	if _, _, err := h.Record(record.View().ID); isDamage(err) {
		return h.rebuild(record)
	}
	return h.mergeOwn(record)
}

// emptyInbox leaves a record where it is if it cannot be stored now.
func (h *Home) emptyInbox() {
	paths, _ := fs.Glob(os.DirFS(h.inbox()), "*.record") // the pattern is sound
	for _, name := range paths {
		path := filepath.Join(h.inbox(), name)
		data, err := archive.ReadFile(path)
		if err != nil {
			continue
		}
		record, err := lockstep.Verify(games.Lookup, data)
		if err == nil {
			_, err = h.adopt(record, false)
		}
		if err == nil {
			_ = os.Remove(path) // taking it again changes nothing
		}
	}
}
