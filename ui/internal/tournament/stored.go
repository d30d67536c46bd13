package tournament

import (
	"cmp"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"rookery/ui/internal/home"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/table"
)

// Stored is a tournament that this home has organised, played in or looked at.
type Stored struct {
	ID        tourney.ID
	Organiser lockstep.Key
	Charter   tourney.Charter
	Problem   error // why it cannot be read; then it has no charter, and is attended only if that can come back
	Modified  time.Time
	// Attending says that it was under way, with this home's present identity in it, when the program last stopped.
	Attending, Plays bool
	OfAnother        bool // identity, which this home had before
	Player           table.Player
	Config           netconf.Config
	Code             string // by which it was entered, if any
}

// List gives those in a home by their charters alone, the last founded first: a copied home loses its files' times.
func List(homeDir string) (list []Stored) {
	folders, _ := os.ReadDir(filepath.Join(homeDir, "tournaments")) // most homes have none
	self := sync.OnceValue(func() lockstep.Key { return home.KeyIn(homeDir) })
	for _, found := range folders {
		dir := folder(filepath.Join(homeDir, "tournaments", found.Name()))
		t, _, err := dir.read(1)
		if t == nil && err == nil {
			continue
		}
		var p part
		_ = disk.ReadJSON(dir.partPath(), &p)
		replaced := p.Self != nil && *p.Self != self() && self() != lockstep.Key{}
		s := Stored{
			Problem: err, Attending: p.Attending &&
				!replaced, OfAnother: replaced, Plays: p.Plays, Config: p.Config, Code: p.Code,
		}
		if t != nil {
			s.ID, s.Organiser, s.Charter = t.ID, t.Organiser, t.Charter
		} else {
			var known bool
			s.ID, s.Organiser, known = dir.nameless(p)
			s.Attending = s.Attending && known && errors.Is(err, errDamagedEntry)
		}
		_ = s.Player.UnmarshalText([]byte(p.Player))
		if info, err := found.Info(); err == nil {
			s.Modified = info.ModTime()
		}
		list = append(list, s)
	}
	slices.SortStableFunc(list, func(a, b Stored) int { return cmp.Compare(b.Charter.UnixMilli, a.Charter.UnixMilli) })
	return list
}

func lastWrittenFirst(home string) []Stored {
	list := List(home)
	slices.SortStableFunc(list, func(a, b Stored) int { return b.Modified.Compare(a.Modified) })
	return list
}

// Interrupted gives the one that this home was attending when it stopped, if that was not long ago.
func Interrupted(home string) (Stored, bool) {
	const longAgo = 24 * time.Hour
	for _, s := range lastWrittenFirst(home) {
		if s.Attending && time.Since(s.Modified) < longAgo {
			return s, true
		}
	}
	return Stored{}, false
}

// Find looks one up by the start of its id. With none it takes the latest.
func Find(home, prefix string) (Stored, error) {
	var damage error
	start := strings.ToLower(strings.TrimSpace(prefix))
	found := slices.DeleteFunc(lastWrittenFirst(home), func(s Stored) bool {
		damage = cmp.Or(damage, s.Problem)
		return s.Problem != nil || !strings.HasPrefix(s.ID.String(), start)
	})
	switch {
	case len(found) == 0 && prefix == "":
		return Stored{}, cmp.Or(damage, message.Errorf("this home has no tournament"))
	case len(found) == 0:
		return Stored{}, cmp.Or(damage, message.Errorf("this home has no tournament %.70q", prefix))
	case len(found) > 1 && start != "":
		return Stored{}, message.Errorf("%d tournaments begin with %q: give more of the id", len(found), prefix)
	}
	return found[0], nil
}

// Read replays a stored tournament, with every record in it.
func Read(home string, id tourney.ID) (*tourney.Tournament, error) {
	t, _, err := folderOf(home, id).read(math.MaxInt)
	if t == nil && err == nil {
		err = message.Errorf("this home has no tournament %s", id.Short())
	}
	return t, err
}
