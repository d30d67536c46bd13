package tournament

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/netconf"
)

// A folder holds a file for each entry of a chain, each written whole, and this home's part in it.
type folder string

func folderOf(home string, id tourney.ID) folder {
	return folder(filepath.Join(home, "tournaments", id.String()))
}

func (d folder) entryPath(index int) string {
	return filepath.Join(string(d), fmt.Sprintf("%06d.entry", index+1))
}

func (d folder) partPath() string { return filepath.Join(string(d), "part.json") }

// An entry's file is this line, one byte of format version, and the entry.
// Later versions must be even, so that no flipped bit can pass for one.
const entryMagic = "Rookery tournament\n\x01"

var (
	errDamagedEntry = message.Errorf("it is damaged")
	errNotStored    = message.Errorf("the tournament could not be saved")
)

func (d folder) write(index int, entries ...tourney.Entry) error {
	const atOnce = 64 // files that are open
	for some := range slices.Chunk(entries, atOnce) {
		var files []archive.Content
		for _, e := range some {
			files = append(files, archive.Content{
				Name: filepath.Base(d.entryPath(index)), Data: slices.Concat([]byte(entryMagic), e),
			})
			index++
		}
		if err := archive.WriteFiles(string(d), files); err != nil {
			return message.Errorf("%w: %w", errNotStored, err)
		}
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
func (d folder) setAside(from int) error {
	for _, name := range slices.Backward(d.entryNames()) {
		if path := filepath.Join(string(d), name); path >= d.entryPath(from) {
			if err := archive.KeepCopy(path); err != nil {
				return message.Errorf("%w: %w", errNotStored, err)
			}
			if err := os.Remove(path); err != nil {
				return message.Errorf("%w: %w", errNotStored, err)
			}
		}
	}
	return nil
}

func (d folder) entryNames() []string {
	names, _ := fs.Glob(os.DirFS(string(d)), "[0-9]*.entry") // with no folder there is no entry
	return names
}

// readEntry checks the signature, which tells damage from what a later version has signed.
func (d folder) readEntry(index int) (e tourney.Entry, author lockstep.Key, _ error) {
	data, err := archive.ReadFile(d.entryPath(index))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, author, err
	}
	version := len(entryMagic) - 1
	if len(data) > version && string(data[:version]) == entryMagic[:version] && data[version] > 0 && data[version]%2 == 0 {
		return nil, author, message.Errorf("%s: %w: it is from a later version of Rookery",
			d.entryPath(index), lockstep.ErrUnsupported)
	}
	e, ours := bytes.CutPrefix(data, []byte(entryMagic))
	if author, err = e.Author(); err != nil || !ours {
		return nil, author, message.Errorf("%s: %w", d.entryPath(index), errDamagedEntry)
	}
	return e, author, nil
}

// read replays up to so many entries. After an error it still gives those before it.
func (d folder) read(most int) (t *tourney.Tournament, chain []tourney.Entry, _ error) {
	for index := range min(len(d.entryNames()), most) {
		e, _, err := d.readEntry(index)
		if err != nil {
			return t, chain, err
		}
		next, err := extend(t, e)
		if err == nil && next.ID.String() != filepath.Base(string(d)) {
			err = message.Errorf("it is of another tournament than its folder says")
		}
		if err != nil {
			return t, chain, message.Errorf("%s: %w", d.entryPath(index), err)
		}
		t, chain = next, append(chain, e)
	}
	return t, chain, nil
}

// nameless gives a tournament whose charter is damaged, by its folder's name and its other files.
func (d folder) nameless(p part) (id tourney.ID, organiser lockstep.Key, known bool) {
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
	disk.Versioned
	Organiser *lockstep.Key `json:"organiser,omitempty"`
	Self      *lockstep.Key `json:"self,omitempty"` // the identity that attends; 0.1.0 did not store it
	Attending bool          `json:"attending"`      // as an officer or a player, and it is not over
	Plays     bool          `json:"plays"`
	Player    string        `json:"player"`
	netconf.Config
	Code string `json:"code,omitempty"` // by which it was entered
}
