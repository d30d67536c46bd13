package collection

import (
	"context"
	"encoding/binary"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fxamacker/cbor/v2"

	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/canon"
	"rookery/ui/internal/cache"
	"rookery/ui/internal/library"
)

// linesBucket has each match's line under its stamp.
const linesBucket = format + " matches"

// A match is one that can be read.
type match struct {
	*library.Summary
	line  *line
	stamp string
}

// A matchList holds its lines in memory: a scan of them takes less time than a look at each match's file.
type matchList struct {
	sound   []match // the last begun first
	damaged []library.Summary
	// folderTime is zero if it is too recent to tell a later change from the last.
	folderTime time.Time
}

// stampOf is another whenever the file is.
func stampOf(file archive.File) string {
	stamp := binary.BigEndian.AppendUint64(file.ID[:], uint64(file.Size))
	return string(binary.BigEndian.AppendUint64(stamp, uint64(file.Modified.UnixNano())))
}

func folderTime(l *library.Library) time.Time {
	info, err := os.Stat(filepath.Dir(l.Archive.Path(lockstep.MatchID{})))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// unchanged reports that no match has come or gone, and that none under way has moved on.
func (m matchList) unchanged(l *library.Library) bool {
	return !m.folderTime.IsZero() && m.folderTime.Equal(folderTime(l)) && !slices.ContainsFunc(m.sound, func(m match) bool {
		if m.Result.Over() {
			return false
		}
		file, _ := l.Archive.Stat(m.ID) // one that is gone has another stamp
		return stampOf(file) != m.stamp
	})
}

func listMatches(
	ctx context.Context, l *library.Library, c *cache.Cache, before matchList, progress Progress,
) (list matchList, _ error) {
	const coarsestClock = 2 * time.Second // of any file system
	if changed := folderTime(l); time.Since(changed) > coarsestClock {
		list.folderTime = changed
	}
	files, err := l.Archive.List()
	if err != nil {
		return list, err
	}
	stamps := make(map[lockstep.MatchID]string, len(files))
	for _, file := range files {
		stamps[file.ID] = stampOf(file)
	}
	lines, err := storedLines(c, stamps, before)
	if err != nil {
		return list, err
	}
	// Each batch is stored, so that little is lost if the program ends.
	const batch = 256
	missing, done := slices.DeleteFunc(slices.Clone(files), func(f archive.File) bool { return lines[stamps[f.ID]] != nil }), 0
	for some := range slices.Chunk(missing, batch) {
		progress.tell(done, len(missing))
		made := replayLines(ctx, l, some)
		if err := storeLines(c, made); err != nil {
			return list, err
		}
		if ctx.Err() != nil {
			return list, ctx.Err()
		}
		maps.Copy(lines, made)
		done += len(some)
	}
	summaries := l.Summaries(files)
	for i, s := range summaries {
		switch stamp := stamps[s.ID]; {
		case s.Problem != nil:
			list.damaged = append(list.damaged, s)
		case lines[stamp] != nil: // or it has been spoilt or deleted this moment
			list.sound = append(list.sound, match{&summaries[i], lines[stamp], stamp})
		}
	}
	return list, nil
}

// storedLines gives those of the files that there are, and drops the others.
func storedLines(c *cache.Cache, stamps map[lockstep.MatchID]string, before matchList) (map[string]*line, error) {
	known, lines := make(map[string]*line, len(before.sound)), make(map[string]*line, len(stamps))
	for _, m := range before.sound {
		known[m.stamp] = m.line
	}
	var stale []string
	err := c.View(func(tx cache.Tx) {
		for _, stamp := range tx.Keys(linesBucket) {
			var id lockstep.MatchID
			copy(id[:], stamp)
			switch {
			case stamps[id] != stamp:
				stale = append(stale, stamp)
			case known[stamp] != nil:
				lines[stamp] = known[stamp]
			default:
				lines[stamp] = decode[line](tx.Get(linesBucket, stamp))
			}
		}
	})
	if err != nil || stale == nil {
		return lines, err
	}
	return lines, c.Update(func(tx cache.Tx) {
		for _, stamp := range stale {
			tx.Delete(linesBucket, stamp)
		}
	})
}

// decoding takes whatever has been encoded, however long or odd.
var decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32}.DecMode()

// decode is for a transaction, which takes its panic for damage.
func decode[T any](data []byte) *T {
	value := new(T)
	if err := decoding.Unmarshal(data, value); err != nil {
		panic(err)
	}
	return value
}

// replayLines leaves out a match that cannot be read.
func replayLines(ctx context.Context, l *library.Library, files []archive.File) map[string]*line {
	lines := map[string]*line{}
	var mu sync.Mutex
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if s, view := l.Inspect(files[i]); s.Problem == nil {
					made := lineOf(view)
					mu.Lock()
					lines[stampOf(files[i])] = &made
					mu.Unlock()
				}
			}
		})
	}
	workers.Wait()
	return lines
}

func storeLines(c *cache.Cache, lines map[string]*line) error {
	if len(lines) == 0 {
		return nil
	}
	return c.Update(func(tx cache.Tx) {
		for _, stamp := range slices.Sorted(maps.Keys(lines)) {
			tx.Put(linesBucket, stamp, canon.Encode(lines[stamp]))
		}
	})
}
