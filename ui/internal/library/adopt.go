package library

import (
	"errors"
	"io/fs"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
)

// An UnmergeableError concerns one record, and not the disk.
type UnmergeableError struct{ error }

// Adopt stores a record from elsewhere, or adds what it holds to an earlier copy, damaged or not.
func (l *Library) Adopt(record *lockstep.Record, fetched bool) (added bool, _ error) {
	l.adopting.Lock()
	defer l.adopting.Unlock()
	id := record.View().ID
	switch held, details, err := l.Record(id); {
	case errors.Is(err, fs.ErrNotExist):
	case IsDamage(err):
		return true, l.owner.TakeIn(record)
	case err != nil:
		return false, UnmergeableError{err}
	case !held.Merge(record) && (fetched || !details.Fetched):
		return false, nil
	case !details.Imported && l.owner.Key() != (lockstep.Key{}) &&
		Summarise(held.View(), details).SideOf(l.owner.Key()) != engine.Nobody:
		return true, l.owner.TakeIn(record)
	case !details.Imported:
		return false, UnmergeableError{message.Errorf(
			"this home played match %s under another identity, which alone can add to it", id.Short())}
	default:
		record, fetched = held, fetched && details.Fetched
	}
	details := ImportedDetails(fetched)
	if err := l.Archive.Replace(id, archive.Stored{Items: record.Items(), Details: details}); err != nil {
		return false, err
	}
	if file, err := l.Archive.Stat(id); err == nil {
		l.index.note(file, Summarise(record.View(), details))
	}
	return true, nil
}

// ImportedDetails are those of a match that is only to be looked at.
func ImportedDetails(fetched bool) archive.Details {
	return archive.Details{Settled: true, PutAside: true, Imported: true, Fetched: fetched}
}
