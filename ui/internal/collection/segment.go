package collection

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"sync"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/cache"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/library"
	"rookery/ui/internal/openings"
)

// A segment is the index of one file of imported games: a bucket that is written whole and never changed. So an import
// costs the same however much is there already. Its games are numbered from the latest played.
type segment struct {
	file   imports.File
	bucket string
	head
	faults func() []error
}

// A head says what a segment holds.
type head struct {
	_      struct{} `cbor:",toarray"`
	Count  int
	Chunks int      // of postings
	Games  []string // the rules that occur
	Faulty bool     // the file has a game that cannot be read
}

// The keys of a segment's bucket. The first are columns, with a part for each game.
const (
	factsKey    = "facts"
	idsKey      = "ids"
	namesKey    = "names" // lines of the two folded names, with a tab between
	textsKey    = "texts" // imports.TextKey
	headKey     = "head"
	openingsKey = "openings" // lines of a code, a tab and a folded name, which facts number from 1
	// These are followed by a number.
	actionKey = 'A'
	chunkKey  = 'C'
	rowKey    = 'R'
)

func numbered(kind byte, number int) string {
	return string(binary.BigEndian.AppendUint32([]byte{kind}, uint32(number)))
}

// A row is all that is kept of a game for showing it and finding its text.
type row struct {
	_       struct{} `cbor:",toarray"`
	ID      lockstep.MatchID
	Heading imports.Heading
	Opening openings.Opening
	Span    imports.Span
	Text    imports.TextKey
}

func (s *segment) get(tx cache.Tx, key string) []byte { return tx.Get(s.bucket, key) }

func (s *segment) entry(tx cache.Tx, number int, player string) Entry {
	r := decode[row](s.get(tx, numbered(rowKey, number)))
	return Entry{
		ID: r.ID, Opening: r.Opening, Imported: r.Heading, file: s.file, span: r.Span, text: r.Text,
		Own: sideNamed(fold(r.Heading.Players[0]), fold(r.Heading.Players[1]), player),
	}
}

func newSegment(file imports.File) *segment {
	s := &segment{file: file, bucket: fmt.Sprintf("%s %d %d %s", format, file.Size, file.Modified.UnixNano(), file.Name())}
	// The errors are too rare to be worth storing.
	s.faults = sync.OnceValue(func() (faults []error) {
		if s.Faulty {
			for _, err := range file.Games() {
				if err != nil {
					faults = append(faults, err)
				}
			}
		}
		return faults
	})
	return s
}

// listSegments indexes the files that are new or changed, and drops the buckets of those that are gone.
func listSegments(
	ctx context.Context, l *library.Library, c *cache.Cache, before []*segment, progress Progress,
) ([]*segment, error) {
	files, err := imports.Files(l)
	if err != nil {
		return nil, err
	}
	if slices.EqualFunc(files, before, func(file imports.File, s *segment) bool { return file == s.file }) && before != nil {
		return before, nil
	}
	segments := make([]*segment, len(files))
	for i, file := range files {
		segments[i] = newSegment(file)
	}
	missing, err := readHeads(c, segments)
	for done := 0; err == nil && done < len(missing); done++ {
		progress.tell(done, len(missing))
		if err = missing[done].build(ctx, c); errors.As(err, new(*fs.PathError)) {
			missing[done].Faulty, err = !errors.Is(err, fs.ErrNotExist), nil
		}
	}
	return segments, err
}

// readHeads gives the segments that have yet to be built, and drops every other bucket.
func readHeads(c *cache.Cache, segments []*segment) (missing []*segment, _ error) {
	stale := map[string]bool{}
	err := c.View(func(tx cache.Tx) {
		for _, bucket := range tx.Buckets() {
			stale[bucket] = true
		}
		for _, s := range segments {
			if stale[s.bucket] {
				s.head = *decode[head](s.get(tx, headKey))
			} else {
				missing = append(missing, s)
			}
			delete(stale, s.bucket)
		}
	})
	delete(stale, linesBucket)
	if err != nil || len(stale) == 0 {
		return missing, err
	}
	return missing, c.Update(func(tx cache.Tx) {
		for bucket := range stale {
			tx.Drop(bucket)
		}
	})
}

func (s *segment) groups(tx cache.Tx, game string, key engine.PositionKey) iter.Seq[group] {
	at := placeOf(saltOf(game), key)
	return groupsAt(s.get(tx, numbered(chunkKey, at.chunk(s.Chunks))), at)
}

// column gives each game's part of a column whose parts have one size.
func (s *segment) column(tx cache.Tx, key string, size int) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		if s.Count == 0 {
			return
		}
		column := s.get(tx, key)
		for number := range s.Count {
			if !yield(number, column[number*size:][:size]) {
				return
			}
		}
	}
}
