package app

import (
	"bytes"
	"cmp"
	"encoding/hex"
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
// Later versions must be even, so that no flipped bit can pass for one.
const entryMagic = "Rookery tournament\n\x01"

var (
	errDamagedEntry = errors.New("it is damaged")
	errNotStored    = errors.New("the tournament could not be saved")
)

func (d tournamentDir) write(index int, e tourney.Entry) error {
	if err := archive.WriteFile(d.entryPath(index), slices.Concat([]byte(entryMagic), e)); err != nil {
		return fmt.Errorf("%w: %w", errNotStored, err)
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

// setAside renames the entries from an index on. The last goes first, so that a crash leaves a sound chain.
func (d tournamentDir) setAside(from int) error {
	for _, name := range slices.Backward(d.entryNames()) {
		if path := filepath.Join(string(d), name); path >= d.entryPath(from) {
			if err := archive.KeepCopy(path); err != nil {
				return fmt.Errorf("%w: %w", errNotStored, err)
			}
			if err := os.Remove(path); err != nil {
				return fmt.Errorf("%w: %w", errNotStored, err)
			}
		}
	}
	return nil
}

func (d tournamentDir) entryNames() []string {
	names, _ := fs.Glob(os.DirFS(string(d)), "[0-9]*.entry") // with no folder there is no entry
	return names
}

// readEntry checks the signature, which tells damage from what a later version has signed.
func (d tournamentDir) readEntry(index int) (e tourney.Entry, author lockstep.Key, _ error) {
	data, err := archive.ReadFile(d.entryPath(index))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, author, err
	}
	version := len(entryMagic) - 1
	if len(data) > version && string(data[:version]) == entryMagic[:version] && data[version] > 0 && data[version]%2 == 0 {
		return nil, author, fmt.Errorf("%s: %w: it is from a later version of Rookery", d.entryPath(index), lockstep.ErrUnsupported)
	}
	e, ours := bytes.CutPrefix(data, []byte(entryMagic))
	if author, err = e.Author(); err != nil || !ours {
		return nil, author, fmt.Errorf("%s: %w", d.entryPath(index), errDamagedEntry)
	}
	return e, author, nil
}

// read replays up to so many entries. After an error it still gives those before it.
func (d tournamentDir) read(most int) (t *tourney.Tournament, chain []tourney.Entry, _ error) {
	for index := range min(len(d.entryNames()), most) {
		e, _, err := d.readEntry(index)
		if err != nil {
			return t, chain, err
		}
		next, err := extend(t, e)
		if err == nil && next.ID.String() != filepath.Base(string(d)) {
			err = errors.New("it is of another tournament than its folder says")
		}
		if err != nil {
			return t, chain, fmt.Errorf("%s: %w", d.entryPath(index), err)
		}
		t, chain = next, append(chain, e)
	}
	return t, chain, nil
}

// nameless gives a tournament whose charter is damaged, by its folder's name and its other files.
func (d tournamentDir) nameless(p part) (id tourney.ID, organiser lockstep.Key, known bool) {
	raw, err := hex.DecodeString(filepath.Base(string(d)))
	if err != nil || len(raw) != len(id) {
		return id, organiser, false
	}
	if p.Organiser != nil {
		return tourney.ID(raw), *p.Organiser, true
	}
	_, organiser, err = d.readEntry(1)
	return tourney.ID(raw), organiser, err == nil
}

// part is how this home attends a tournament. It only saves typing after a restart, so a damaged one counts as none.
type part struct {
	versioned
	Organiser *lockstep.Key `json:"organiser,omitempty"`
	Attending bool          `json:"attending"` // as its organiser or a player, and it is not over
	Plays     bool          `json:"plays"`
	Player    string        `json:"player"`
	Name      string        `json:"name,omitempty"`
	Network   p2p.Mode      `json:"network"`
	Room      p2p.Room      `json:"room,omitempty"`
	Listen    []string      `json:"listen,omitempty"`
	Peers     []string      `json:"peers,omitempty"`
	Relays    []string      `json:"relays,omitempty"`
	Bootstrap []string      `json:"bootstrap,omitempty"`
}

// A StoredTournament is one that this home has organised, played in or looked at.
type StoredTournament struct {
	ID        tourney.ID
	Organiser lockstep.Key
	Charter   tourney.Charter
	Problem   error // why it cannot be read; then it has no charter, and is attended only if that can come back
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
		if t == nil && err == nil {
			continue
		}
		var p part
		_ = readJSON(dir.partPath(), &p)
		s := StoredTournament{
			Problem: err, Attending: p.Attending, Plays: p.Plays,
			Config: NetworkConfig{Name: p.Name, Mode: p.Network, Room: p.Room, Listen: p.Listen, Peers: p.Peers, Relays: p.Relays, Bootstrap: p.Bootstrap},
		}
		if t != nil {
			s.ID, s.Organiser, s.Charter = t.ID, t.Organiser, t.Charter
		} else {
			var known bool
			s.ID, s.Organiser, known = dir.nameless(p)
			s.Attending = s.Attending && known && errors.Is(err, errDamagedEntry)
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
