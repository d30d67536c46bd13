package app

import (
	"errors"
	"fmt"
	"io/fs"

	"rookery/lockstep"
	"rookery/lockstep/archive"
)

// An unmergeableError concerns one record, and not the disk.
type unmergeableError struct{ error }

// adopt stores a record from elsewhere, or adds what it holds to an earlier copy. A match of this home's own may be open, so it is left alone.
func (l *Library) adopt(record *lockstep.Record, fetched bool) (added bool, _ error) {
	id := record.View().ID
	switch held, details, err := l.Record(id); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return false, unmergeableError{err}
	default:
		news, err := held.Merge(record)
		switch {
		case err != nil:
			return false, unmergeableError{err}
		case len(news) == 0 && (fetched || !details.Fetched):
			return false, nil
		case !details.Imported:
			return false, unmergeableError{fmt.Errorf("this home played match %s, and gets the rest of it from the opponent when it is resumed", id.Short())}
		}
		record, fetched = held, fetched && details.Fetched
	}
	details := archive.Details{Settled: true, PutAside: true, Imported: true, Fetched: fetched}
	if err := l.archive.Replace(id, archive.Stored{Items: record.Items(), Details: details}); err != nil {
		return false, err
	}
	if file, err := l.archive.Stat(id); err == nil {
		l.index.note(file, summarise(record, details))
	}
	return true, nil
}
