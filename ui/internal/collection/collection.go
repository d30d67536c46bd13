// Package collection is a home's matches and imported games as one: it searches them, counts their moves for the explorer,
// exports, imports and deletes. Its index is a cache of the files, which each question first brings up to date. It works
// beside a running program, and knows no screen.
package collection

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	"rookery/ui/internal/cache"
	"rookery/ui/internal/library"
)

// format is in the name of every bucket. It goes up when the same files come to be indexed otherwise, and not with each
// release.
const format = "1"

// A Collection is safe for concurrent use. It touches no file until it is asked something.
type Collection struct {
	library *library.Library
	name    func() string
	cache   *cache.Cache
	deleted func() *Collection

	// turn is held while contents are brought up to date. It is a channel, so that waiting can be cancelled.
	turn     chan struct{}
	contents contents
}

// contents are never changed, only replaced.
type contents struct {
	matches  matchList
	segments []*segment // the latest file first
}

// Progress hears how much of a long job is done, from 0 to 1, on any goroutine. It may be nil.
type Progress func(done float64)

func (p Progress) tell(done, total int) {
	if p != nil {
		p(float64(done) / float64(max(total, 1)))
	}
}

// Open is given the player's name, by which imported games count as won or lost. It may be empty.
func Open(l *library.Library, name func() string) *Collection {
	return &Collection{
		library: l, name: name, cache: cache.At(filepath.Join(l.Dir, "library.db")), turn: make(chan struct{}, 1),
		deleted: sync.OnceValue(func() *Collection { return Open(l.Deleted(), name) }),
	}
}

// Faults are what a collection holds and cannot read.
type Faults struct {
	Matches []library.Summary
	Games   []error
}

// Update looks at every file, and indexes what is new. Other questions notice less: not a change to a match that is over.
func (c *Collection) Update(ctx context.Context, progress Progress) (faults Faults, _ error) {
	err := c.retry(ctx, func() error {
		now, err := c.current(ctx, everyFile, progress)
		faults = Faults{Matches: now.matches.damaged}
		for _, s := range now.segments {
			faults.Games = append(faults.Games, s.faults()...)
		}
		return err
	})
	return faults, err
}

// read runs a job on contents that are up to date. It is run again from its start if the index has to be mended.
func (c *Collection) read(ctx context.Context, look look, job func(cache.Tx, contents)) error {
	return c.retry(ctx, func() error {
		now, err := c.current(ctx, look, nil)
		if err != nil {
			return err
		}
		return c.cache.View(func(tx cache.Tx) { job(tx, now) })
	})
}

func (c *Collection) retry(ctx context.Context, job func() error) (err error) {
	// One loss each for damage, for a file that cannot be made anew, and for other programs' changes.
	const tries = 5
	for range tries {
		if err = job(); !errors.Is(err, cache.ErrLost) {
			break
		}
		if err := c.inTurn(ctx, c.forget); err != nil {
			return err
		}
	}
	return err
}

func (c *Collection) forget() error {
	c.contents = contents{}
	return nil
}

func (c *Collection) inTurn(ctx context.Context, job func() error) error {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
		return job()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// A look is how much of the home is checked for changes.
type look uint8

const (
	importsOnly look = iota
	likelyFiles
	everyFile
)

func (c *Collection) current(ctx context.Context, look look, progress Progress) (now contents, _ error) {
	err := c.inTurn(ctx, func() (err error) {
		if now = c.contents; look == everyFile || look == likelyFiles && !now.matches.unchanged(c.library) {
			if now.matches, err = listMatches(ctx, c.library, c.cache, now.matches, progress); err != nil {
				return err
			}
			c.contents = now
		}
		if now.segments, err = listSegments(ctx, c.library, c.cache, now.segments, progress); err == nil {
			c.contents = now
		}
		return err
	})
	if look == importsOnly {
		now.matches = matchList{}
	}
	return now, err
}
