package app

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
)

// A Library reads a home's matches. It takes no lock and writes only its index, so it works beside a running program.
type Library struct {
	dir     string
	archive archive.Archive
	imports string // the folder of games that came as PGN
	index   index
	owner   func() lockstep.Key // the zero key if the home has no identity
	holder  *Home               // nil unless this program holds the home

	adopting sync.Mutex
}

// OpenLibrary is the library of the home in a folder.
func OpenLibrary(dir string) *Library {
	return &Library{
		dir: dir, archive: archive.At(filepath.Join(dir, "matches")), imports: filepath.Join(dir, "imports"),
		index: index{path: filepath.Join(dir, "index")}, owner: sync.OnceValue(func() lockstep.Key { return publicKeyIn(dir) }),
	}
}

// A Summary is a stored match as a list shows it.
type Summary struct {
	ID      lockstep.MatchID
	Problem error // why the match cannot be read; then nothing else is set
	Terms   lockstep.Terms
	Players [2]lockstep.Player // by side
	Result  lockstep.Result
	Bearing lockstep.Bearing
	Plies   int
	Details archive.Details
}

// SideOf is Nobody for a player who is not in the match.
func (s Summary) SideOf(key lockstep.Key) engine.Side {
	for side := range engine.Nobody {
		if s.Players[side].Key == key {
			return side
		}
	}
	return engine.Nobody
}

// Local reports whether both seats are in this home.
func (s Summary) Local() bool { return s.Details.SecondKey != nil }

// Config is how the home was online when the match began.
func (s Summary) Config() NetworkConfig {
	d := s.Details
	return NetworkConfig{Mode: p2p.Mode(d.Network), Listen: d.Listen, Relays: d.Relays, Bootstrap: d.Bootstrap, Room: p2p.Room(d.Room)}
}

// Record replays a stored match.
func (l *Library) Record(id lockstep.MatchID) (*lockstep.Record, archive.Details, error) {
	stored, err := l.archive.Read(id)
	if err != nil {
		return nil, stored.Details, err
	}
	record, err := replay(id, stored.Items)
	if err != nil {
		return nil, stored.Details, fmt.Errorf("%s: %w", l.archive.Path(id), err)
	}
	return record, stored.Details, nil
}

func replay(id lockstep.MatchID, items []lockstep.Item) (*lockstep.Record, error) {
	record, err := lockstep.Replay(games.Lookup, items)
	if err == nil && record.View().ID != id {
		return nil, errors.New("it holds another match than its name says")
	}
	return record, err
}

func summarise(record *lockstep.Record, details archive.Details) Summary {
	view := record.View()
	s := Summary{ID: view.ID, Terms: view.Terms, Players: view.Players, Result: view.Result, Bearing: view.Bearing, Details: details}
	for _, lane := range view.Lanes {
		s.Plies += len(lane.Ply.Line()) - 1
	}
	return s
}

func (l *Library) summarise(file archive.File) Summary {
	if s, known := l.index.find(file); known {
		return s
	}
	record, details, err := l.Record(file.ID)
	if err != nil {
		return Summary{ID: file.ID, Problem: err}
	}
	s := summarise(record, details)
	l.index.note(file, s)
	return s
}

// summary looks one match up without listing the others.
func (l *Library) summary(id lockstep.MatchID) (Summary, error) {
	file, err := l.archive.Stat(id)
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
	files, err := l.archive.List()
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
	return list, err
}

// History leaves out the matches of other players that were fetched for the ratings.
func (l *Library) History() ([]Summary, error) {
	all, err := l.All()
	return slices.DeleteFunc(all, func(s Summary) bool { return s.Details.Fetched && s.SideOf(l.owner()) == engine.Nobody }), err
}

// Unsettled lists the matches that are unfinished or damaged, or whose end the opponent may lack, the last played first.
func (l *Library) Unsettled() ([]Summary, error) {
	return l.selected(func(d archive.Details) bool { return !d.Settled })
}

// selected replays only the matches whose details are wanted. A damaged match has empty details.
func (l *Library) selected(wanted func(archive.Details) bool) (list []Summary, _ error) {
	files, err := l.archive.List()
	for _, file := range files {
		s, known := l.index.find(file)
		if !known {
			stored, _ := l.archive.Read(file.ID)
			s.Details = stored.Details
		}
		if wanted(s.Details) {
			list = append(list, l.summarise(file))
		}
	}
	return list, err
}

// ErrNoMatch says that an id is unknown.
var ErrNoMatch = errors.New("this home has no match")

// Find looks a match up by its id, or by as much of the id's start as tells it apart.
func (l *Library) Find(prefix string) (Summary, error) {
	files, err := l.archive.List()
	if err != nil {
		return Summary{}, err
	}
	start := strings.ToLower(strings.TrimSpace(prefix))
	files = slices.DeleteFunc(files, func(f archive.File) bool { return start == "" || !strings.HasPrefix(f.ID.String(), start) })
	switch len(files) {
	case 0:
		return Summary{}, fmt.Errorf("%w %.70q", ErrNoMatch, prefix)
	case 1:
		s := l.summarise(files[0])
		return s, s.Problem
	}
	return Summary{}, fmt.Errorf("%d matches begin with %q: give more of the id", len(files), prefix)
}
