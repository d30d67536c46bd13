package app

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/tourney"
	"rookery/p2p"
)

// A tournamentDir holds a file for each entry of a chain, each written whole, and this home's part in it.
type tournamentDir string

func (l *Library) tournamentDir(id tourney.ID) tournamentDir {
	return tournamentDir(filepath.Join(l.dir, "tournaments", id.String()))
}

func (d tournamentDir) entryPath(index int) string {
	return filepath.Join(string(d), fmt.Sprintf("%06d.entry", index+1))
}

func (d tournamentDir) partPath() string { return filepath.Join(string(d), "part.json") }

// An entry's file is this line, one byte of format version, and the entry.
const entryMagic = "Rookery tournament\n\x01"

func (d tournamentDir) write(index int, e tourney.Entry) error {
	if err := archive.WriteFile(d.entryPath(index), slices.Concat([]byte(entryMagic), e)); err != nil {
		return fmt.Errorf("the tournament could not be saved: %w", err)
	}
	return nil
}

// extend is the state after one more entry. Before the first it is nil.
func extend(t *tourney.Tournament, e tourney.Entry) (*tourney.Tournament, error) {
	if t == nil {
		return tourney.Open(games.Lookup, e)
	}
	return t.Apply(e)
}

// read replays up to so many entries. After an error it still gives those before the damage.
func (d tournamentDir) read(most int) (t *tourney.Tournament, chain []tourney.Entry, _ error) {
	files, _ := os.ReadDir(string(d)) // with no folder there is no entry
	count := len(slices.DeleteFunc(files, func(f fs.DirEntry) bool { return filepath.Ext(f.Name()) != ".entry" || f.Name()[0] == '.' }))
	for index := range min(count, most) {
		data, err := archive.ReadFile(d.entryPath(index))
		if err != nil {
			return t, chain, err
		}
		e, ours := bytes.CutPrefix(data, []byte(entryMagic))
		next, err := extend(t, e)
		switch {
		case !ours:
			err = errors.New("it is damaged, or from a later version of Rookery")
		case err == nil && next.ID.String() != filepath.Base(string(d)):
			err = errors.New("it is of another tournament than its folder says")
		}
		if err != nil {
			return t, chain, fmt.Errorf("%s: %w", d.entryPath(index), err)
		}
		t, chain = next, append(chain, e)
	}
	return t, chain, nil
}

// part is how this home attends a tournament. It only saves typing after a restart, so a damaged one counts as none.
type part struct {
	versioned
	Attending bool     `json:"attending"` // as its organiser or a player, and it is not over
	Plays     bool     `json:"plays"`
	Player    string   `json:"player"`
	Name      string   `json:"name,omitempty"`
	Network   p2p.Mode `json:"network"`
	Room      p2p.Room `json:"room,omitempty"`
	Listen    []string `json:"listen,omitempty"`
	Peers     []string `json:"peers,omitempty"`
}

// A StoredTournament is one that this home has organised, played in or looked at.
type StoredTournament struct {
	ID        tourney.ID
	Organiser lockstep.Key
	Charter   tourney.Charter
	Problem   error // why it cannot be read; then nothing else is set
	Modified  time.Time
	// Attending says that it was under way, with this home in it, when the program last stopped.
	Attending, Plays bool
	Player           Player
	Config           NetworkConfig
}

// Tournaments lists them, the last written first, by their charters alone.
func (l *Library) Tournaments() (list []StoredTournament) {
	folders, _ := os.ReadDir(filepath.Join(l.dir, "tournaments")) // most homes have none
	for _, folder := range folders {
		dir := tournamentDir(filepath.Join(l.dir, "tournaments", folder.Name()))
		t, _, err := dir.read(1)
		if err != nil {
			list = append(list, StoredTournament{Problem: err})
		}
		if t == nil {
			continue
		}
		var p part
		_ = readJSON(dir.partPath(), &p)
		s := StoredTournament{
			ID: t.ID, Organiser: t.Organiser, Charter: t.Charter, Attending: p.Attending, Plays: p.Plays,
			Config: NetworkConfig{Name: p.Name, Mode: p.Network, Room: p.Room, Listen: p.Listen, Peers: p.Peers},
		}
		_ = s.Player.UnmarshalText([]byte(p.Player))
		if info, err := folder.Info(); err == nil {
			s.Modified = info.ModTime()
		}
		list = append(list, s)
	}
	slices.SortFunc(list, func(a, b StoredTournament) int { return b.Modified.Compare(a.Modified) })
	return list
}

// InterruptedTournament gives the one that this home was attending when it stopped, if that was not long ago.
func (l *Library) InterruptedTournament() (StoredTournament, bool) {
	const longAgo = 24 * time.Hour
	for _, s := range l.Tournaments() {
		if s.Attending && time.Since(s.Modified) < longAgo {
			return s, true
		}
	}
	return StoredTournament{}, false
}

// FindTournament looks one up by the start of its id. With none it takes the latest.
func (l *Library) FindTournament(prefix string) (StoredTournament, error) {
	var damage error
	start := strings.ToLower(strings.TrimSpace(prefix))
	found := slices.DeleteFunc(l.Tournaments(), func(s StoredTournament) bool {
		damage = cmp.Or(damage, s.Problem)
		return s.Problem != nil || !strings.HasPrefix(s.ID.String(), start)
	})
	switch {
	case len(found) == 0:
		return StoredTournament{}, cmp.Or(damage, errors.New(strings.TrimSuffix(fmt.Sprintf("this home has no tournament %.70q", prefix), ` ""`)))
	case len(found) > 1 && start != "":
		return StoredTournament{}, fmt.Errorf("%d tournaments begin with %q: give more of the id", len(found), prefix)
	}
	return found[0], nil
}

// ReadTournament replays a stored tournament, with every record in it.
func (l *Library) ReadTournament(id tourney.ID) (*tourney.Tournament, error) {
	t, _, err := l.tournamentDir(id).read(math.MaxInt)
	if t == nil && err == nil {
		err = errors.New("this home has no tournament " + id.Short())
	}
	return t, err
}
