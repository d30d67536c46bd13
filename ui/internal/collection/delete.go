package collection

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"rookery/ui/internal/study"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/ui/internal/imports"
)

// Deleted is the collection of what has been deleted from this one, and can be restored.
func (c *Collection) Deleted() *Collection { return c.deleted() }

// CheckDeletable says why an entry is not.
func (e Entry) CheckDeletable() error {
	if e.Deletable() {
		return nil
	}
	return message.Errorf("match %s was played over the network, and only imported and local games can be deleted", e.ID.Short())
}

// Delete moves entries to Deleted. It moves none unless all are Deletable. No table may be open on any of them.
func (c *Collection) Delete(ctx context.Context, entries []Entry, progress Progress) error {
	for _, e := range entries {
		if err := e.CheckDeletable(); err != nil {
			return err
		}
	}
	return c.move(ctx, c, c.Deleted(), entries, progress)
}

// Restore brings entries of Deleted back, with the ids that they had.
func (c *Collection) Restore(ctx context.Context, entries []Entry, progress Progress) error {
	return c.move(ctx, c.Deleted(), c, entries, progress)
}

// Purge removes for good all that has been deleted, with its analysis.
func (c *Collection) Purge(ctx context.Context) error {
	lock, err := imports.Lock(ctx, c.library)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := c.removeStudies(ctx); err != nil {
		return err
	}
	return c.Deleted().inTurn(ctx, func() error {
		return errors.Join(c.Deleted().forget(), os.RemoveAll(c.Deleted().library.Dir))
	})
}

// removeStudies spares that of a game which has been imported again since it was deleted.
func (c *Collection) removeStudies(ctx context.Context) error {
	doomed := map[lockstep.MatchID]bool{}
	for _, in := range []*Collection{c.Deleted(), c} {
		for e, err := range in.Each(ctx, Query{Fetched: true}) {
			if err != nil {
				return err
			}
			if in == c {
				delete(doomed, e.ID)
			} else {
				doomed[e.ID] = true
			}
		}
	}
	return study.Remove(c.library.Dir, slices.Collect(maps.Keys(doomed)))
}

func (c *Collection) move(ctx context.Context, from, to *Collection, entries []Entry, progress Progress) error {
	lock, err := imports.Lock(ctx, c.library)
	if err != nil {
		return err
	}
	defer lock.Close()
	files, done := map[imports.File]map[lockstep.MatchID]imports.Span{}, 0
	for _, e := range entries {
		if e.Match == nil {
			if files[e.file] == nil {
				files[e.file] = map[lockstep.MatchID]imports.Span{}
			}
			files[e.file][e.ID] = e.span
			continue
		}
		if err := errors.Join(ctx.Err(), c.moveMatch(from, to, e.ID)); err != nil {
			return err
		}
		done++
	}
	if len(files) == 0 {
		return nil
	}
	held, err := to.held(ctx)
	if err != nil {
		return err
	}
	for file, wanted := range files {
		progress.tell(done, len(entries))
		if err := errors.Join(file.Move(wanted, to.library, held), ctx.Err()); err != nil {
			return err
		}
		done += len(wanted)
	}
	return nil
}

func (c *Collection) moveMatch(from, to *Collection, id lockstep.MatchID) error {
	source, target := from.library.Archive.Path(id), to.library.Archive.Path(id)
	if _, err := os.Stat(target); err != nil || to != c {
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		return os.Rename(source, target)
	}
	// The record has come again since, and either copy may hold more.
	record, _, err := from.library.Record(id)
	if err == nil {
		_, err = c.library.Adopt(record, false)
	}
	if err != nil {
		return err
	}
	return os.Remove(source)
}
