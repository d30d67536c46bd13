package app

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
)

// A Library reads a home's matches. It takes no lock and creates nothing, so it works beside a running program.
type Library struct {
	archive archive.Archive
	imports string // the folder of games that came as PGN

	mu        sync.Mutex
	summaries map[archive.File]Summary // a replay checks every signature, so it is done once for each state of a file
}

// OpenLibrary is the library of the home in a folder.
func OpenLibrary(dir string) *Library {
	return &Library{archive: archive.At(filepath.Join(dir, "matches")), imports: filepath.Join(dir, "imports"), summaries: map[archive.File]Summary{}}
}

// A Summary is a stored match as a list shows it.
type Summary struct {
	ID      lockstep.MatchID
	Problem error // why the match cannot be read; then nothing else is set
	Terms   lockstep.Terms
	Players [2]lockstep.Player // by side
	Result  lockstep.Result
	Plies   int
	Details archive.Details
}

// Local reports whether both seats are in this home.
func (s Summary) Local() bool { return s.Details.SecondKey != nil }

// Config is how the home was online when the match began.
func (s Summary) Config() NetworkConfig {
	d := s.Details
	return NetworkConfig{Mode: p2p.Mode(d.Network), Listen: d.Listen, Relays: d.Relays, Bootstrap: d.Bootstrap}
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

func (l *Library) summarise(file archive.File) Summary {
	l.mu.Lock()
	s, known := l.summaries[file]
	l.mu.Unlock()
	if known {
		return s
	}
	record, details, err := l.Record(file.ID)
	if err != nil {
		return Summary{ID: file.ID, Problem: err}
	}
	view := record.View()
	s = Summary{ID: file.ID, Terms: view.Terms, Players: view.Players, Result: view.Result, Details: details}
	for _, lane := range view.Lanes {
		s.Plies += len(lane.Ply.Line()) - 1
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.summaries, func(old archive.File, _ Summary) bool { return old.ID == file.ID })
	l.summaries[file] = s
	return s
}

// History lists every match, the last played first. A damaged one is listed with its problem.
func (l *Library) History() (list []Summary, _ error) {
	files, err := l.archive.List()
	for _, file := range files {
		list = append(list, l.summarise(file))
	}
	return list, err
}

// Unsettled lists the matches that are unfinished or damaged, or whose end the opponent may lack, the last played first.
func (l *Library) Unsettled() ([]Summary, error) {
	return l.selected(func(d archive.Details) bool { return !d.Settled })
}

// selected replays only the matches whose details are wanted. A damaged match has empty details.
func (l *Library) selected(wanted func(archive.Details) bool) (list []Summary, _ error) {
	files, err := l.archive.List()
	for _, file := range files {
		if stored, _ := l.archive.Read(file.ID); wanted(stored.Details) {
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
