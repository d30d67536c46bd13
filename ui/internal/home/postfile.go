package home

import (
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/person"
	"rookery/ui/internal/wait"
)

// A Postbag is what a home knows of the post, outside its matches.
type Postbag struct {
	disk.Versioned
	// Mailboxes are the addresses of those at which each player asks, this one too.
	Mailboxes  map[lockstep.Key][]string `json:"mailboxes,omitempty"`
	Challenges []Challenge               `json:"challenges,omitempty"`
}

// A Challenge is one that travels by post, to this player or from it.
type Challenge struct {
	person.Known
	Incoming bool      `json:"incoming,omitempty"`
	Offer    []byte    `json:"offer"`
	Made     time.Time `json:"made"`
	// Closed says that it is declined or withdrawn. It is kept until it expires, as a late copy may come.
	Closed     bool              `json:"closed,omitempty"`
	Acceptance []byte            `json:"acceptance,omitempty"`
	Sent       time.Time         `json:"sent,omitzero"` // when this home's last word on it left
	Delivery   lockstep.Delivery `json:"delivery,omitempty"`
}

// A PostFile stores the postbag. It is safe for concurrent use.
type PostFile struct {
	path    string
	changed wait.Signal

	mu  sync.Mutex
	bag *Postbag // nil until it is read
}

func postFileIn(dir string) *PostFile { return &PostFile{path: filepath.Join(dir, "post.json")} }

// load needs the lock. A file that cannot be read is kept aside: challenges and mailboxes are told again within a day.
func (f *PostFile) load() Postbag {
	if f.bag == nil {
		f.bag = &Postbag{}
		if err := disk.ReadJSON(f.path, f.bag); err != nil && !errors.Is(err, fs.ErrNotExist) {
			slog.Warn("post file unreadable", "kept", archive.KeepCopy(f.path) == nil)
			f.bag = &Postbag{}
		}
		f.bag.Versioned = disk.Current
	}
	return *f.bag
}

// Get gives what must not be changed.
func (f *PostFile) Get() Postbag {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.load()
}

// Changed is closed at the next change.
func (f *PostFile) Changed() <-chan struct{} { return f.changed.Next() }

// Change takes effect only once it is stored.
func (f *PostFile) Change(change func(*Postbag)) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := f.load()
	bag := Postbag{before.Versioned, maps.Clone(before.Mailboxes), slices.Clone(before.Challenges)}
	change(&bag)
	if reflect.DeepEqual(bag, before) {
		return nil
	}
	if err := disk.WriteJSON(f.path, bag); err != nil {
		return err
	}
	f.bag = &bag
	f.changed.Fire()
	return nil
}
