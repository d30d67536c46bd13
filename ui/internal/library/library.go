// Package library reads a home's matches: their summaries, the ratings that they give, and past opponents. It also
// stores other players' records. It signs nothing, and knows no network.
package library

import (
	"bytes"
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/wait"
)

// A Library reads a home's matches. It takes no lock and writes only its index, so it works beside a running program.
type Library struct {
	Dir     string
	Archive archive.Archive

	index    index
	owner    Owner
	adopting sync.Mutex
}

// An Owner is the player whose home a library is in.
type Owner interface {
	// Key is the zero key if the home has no identity.
	Key() lockstep.Key
	// TakeIn stores what the library may not: news of the owner's own match, or a copy of a damaged one.
	TakeIn(*lockstep.Record) error
}

// Open is the library of the home in a folder.
func Open(dir string, owner Owner) *Library {
	return &Library{
		Dir: dir, Archive: archive.At(filepath.Join(dir, "matches")),
		index: index{path: filepath.Join(dir, "index")}, owner: owner,
	}
}

// Record replays a stored match.
func (l *Library) Record(id lockstep.MatchID) (*lockstep.Record, archive.Details, error) {
	record, stored, err := l.read(id)
	return record, stored.Details, err
}

func (l *Library) read(id lockstep.MatchID) (*lockstep.Record, archive.Stored, error) {
	stored, err := l.Archive.Read(id)
	if err != nil {
		return nil, stored, err
	}
	record, err := Replay(id, stored.Items)
	if err != nil {
		return nil, stored, message.Errorf("%s: %w", l.Archive.Path(id), err)
	}
	return record, stored, nil
}

// Replay checks that the items are those of a match.
func Replay(id lockstep.MatchID, items []lockstep.Item) (*lockstep.Record, error) {
	wait.Yield()
	record, err := lockstep.Replay(games.Lookup, items)
	if err == nil && record.View().ID != id {
		return nil, message.Errorf("it holds another match than its name says")
	}
	return record, err
}

func (l *Library) summarise(file archive.File) Summary {
	if s, known := l.index.find(file); known {
		return s
	}
	s, _ := l.Inspect(file)
	return s
}

// Inspect replays a match whether or not its summary is known, for a caller that wants its moves.
func (l *Library) Inspect(file archive.File) (Summary, lockstep.View) {
	record, stored, err := l.read(file.ID)
	if err != nil {
		return Summary{ID: file.ID, Problem: err}, lockstep.View{}
	}
	view := record.View()
	s := Summarise(view, stored.Details)
	if s.ByPost() && !s.Details.Settled {
		s.Glance = record.Glance(stored.Items, l.owner.Key())
	}
	l.index.note(file, s)
	return s, view
}

// Summary looks one match up without listing the others.
func (l *Library) Summary(id lockstep.MatchID) (Summary, error) {
	file, err := l.Archive.Stat(id)
	if err != nil {
		return Summary{}, err
	}
	s := l.summarise(file)
	return s, s.Problem
}

// All lists every match, the last begun first. A damaged one is listed at the end, with its problem.
func (l *Library) All() ([]Summary, error) {
	// A second caller waits for the first, whose replays it would otherwise repeat.
	l.index.filling.Lock()
	defer l.index.filling.Unlock()
	files, err := l.Archive.List()
	return l.summariseAll(files), err
}

// Summaries is All for a caller that has listed the archive itself.
func (l *Library) Summaries(files []archive.File) []Summary {
	l.index.filling.Lock()
	defer l.index.filling.Unlock()
	return l.summariseAll(files)
}

func (l *Library) summariseAll(files []archive.File) []Summary {
	list := make([]Summary, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files); i = int(next.Add(1)) - 1 {
				list[i] = l.summarise(files[i])
			}
		})
	}
	workers.Wait()
	l.index.save(files)
	// The files' own times do not survive the copying of a home.
	slices.SortFunc(list, func(a, b Summary) int {
		return cmp.Or(cmp.Compare(b.Terms.UnixMilli, a.Terms.UnixMilli), bytes.Compare(a.ID[:], b.ID[:]))
	})
	return list
}

// History leaves out the matches of other players that were fetched for the ratings.
func (l *Library) History() ([]Summary, error) {
	all, err := l.All()
	return slices.DeleteFunc(all, func(s Summary) bool { return s.OnlyForRatings(l.Key()) }), err
}

// Key is the owner's.
func (l *Library) Key() lockstep.Key { return l.owner.Key() }

// Deleted is the library that holds what has been deleted from this one.
func (l *Library) Deleted() *Library { return Open(filepath.Join(l.Dir, "deleted"), l.owner) }

// Unsettled lists the matches that are unfinished or damaged, or whose end the opponent may lack, the last played first.
func (l *Library) Unsettled() ([]Summary, error) {
	return l.selected(func(d archive.Details) bool { return !d.Settled })
}

// selected replays only the matches whose details are wanted. A damaged match has empty details.
func (l *Library) selected(wanted func(archive.Details) bool) (list []Summary, _ error) {
	files, err := l.Archive.List()
	for _, file := range files {
		s, known := l.index.find(file)
		if !known {
			stored, _ := l.Archive.Read(file.ID)
			s.Details = stored.Details
		}
		if wanted(s.Details) {
			list = append(list, l.summarise(file))
		}
	}
	return list, err
}

// WithToken finds the match that has used a token up.
func (l *Library) WithToken(bound []byte) (Summary, bool) {
	found, _ := l.selected(func(d archive.Details) bool { return bytes.Equal(d.Token, bound) })
	if len(found) == 0 {
		return Summary{}, false
	}
	return found[0], found[0].Problem == nil
}

// SaveIndex spares the next program the replays that this one has made.
func (l *Library) SaveIndex() {
	if files, err := l.Archive.List(); err == nil {
		l.index.save(files)
	}
}

// ErrNoMatch says that an id is unknown.
var ErrNoMatch = message.Errorf("this home has no match")

// Find looks a match up by its id, or by as much of the id's start as tells it apart.
func (l *Library) Find(prefix string) (Summary, error) {
	files, err := l.Archive.List()
	if err != nil {
		return Summary{}, err
	}
	start := strings.ToLower(strings.TrimSpace(prefix))
	files = slices.DeleteFunc(files, func(f archive.File) bool {
		return start == "" || !strings.HasPrefix(f.ID.String(), start)
	})
	switch len(files) {
	case 0:
		return Summary{}, message.Errorf("%w %.70q", ErrNoMatch, prefix)
	case 1:
		s := l.summarise(files[0])
		return s, s.Problem
	}
	return Summary{}, message.Errorf("%d matches begin with %q: give more of the id", len(files), prefix)
}
