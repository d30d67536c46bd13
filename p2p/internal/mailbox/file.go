//go:build !js

package mailbox

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"sync"
)

// An access is what a transaction may do.
type access int

const (
	read access = iota
	change
	create // also makes the file if there is none
)

// A file is a mailbox's database, opened when it is first needed, and set aside when it turns out to be damaged.
type file struct {
	path string

	mu     sync.Mutex
	db     *database
	closed bool
}

// use runs a transaction, and syncs any change. The job is not run if there is no file to run it on, and is run again
// on a new one after damage.
func (f *file) use(a access, job func(*shelves)) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return fs.ErrClosed
	}
	err := f.try(a, job)
	if !errors.Is(err, errDamaged) {
		return err
	}
	slog.Warn("mailbox set aside", "cause", err)
	f.release()
	if err := os.Rename(f.path, f.path+".damaged"); err != nil {
		return err
	}
	return f.try(a, job)
}

func (f *file) try(a access, job func(*shelves)) (err error) {
	if f.db == nil {
		if _, err := os.Stat(f.path); a != create && errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if f.db, err = openDatabase(f.path); err != nil {
			return err
		}
	}
	return f.db.transact(a, job)
}

func (f *file) release() {
	if f.db != nil {
		f.db.close()
	}
	f.db = nil
}

func (f *file) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.release()
	f.closed = true
}
