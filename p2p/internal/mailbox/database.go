//go:build !js

package mailbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bbolterrors "go.etcd.io/bbolt/errors"
)

// pageSize is large, so that little is left over after the last letter that fits.
const pageSize = 16 << 10

var errDamaged = errors.New("the mailbox's database is damaged")

// A database is bbolt's, with its panics turned into errDamaged.
type database struct {
	bolt   *bbolt.DB
	handle *os.File
	// jammed says that bbolt has panicked with its locks held, so that closing it would wait for ever.
	jammed bool
}

// guarded gives errDamaged for a panic, which is how bbolt meets a bad page, and for a fault in the mapped file.
func guarded(job func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %.200v", errDamaged, cause)
		}
	}()
	return job()
}

func openDatabase(path string) (*database, error) {
	d := &database{}
	options := &bbolt.Options{Timeout: time.Second, FreelistType: bbolt.FreelistMapType, NoStatistics: true, PageSize: pageSize}
	options.OpenFile = func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		d.handle, err = os.OpenFile(name, flag, mode)
		return d.handle, err
	}
	err := guarded(func() (err error) {
		d.bolt, err = bbolt.Open(path, 0o600, options)
		return err
	})
	if err == nil {
		return d, nil
	}
	_ = d.handle.Close() // a panic leaves it open
	// What the system refuses says nothing against the file.
	if errors.As(err, new(*fs.PathError)) || errors.As(err, new(syscall.Errno)) || errors.Is(err, bbolterrors.ErrTimeout) {
		return nil, err
	}
	return nil, errors.Join(errDamaged, err)
}

func (d *database) transact(a access, job func(*shelves)) error {
	return guarded(func() error {
		d.jammed = true
		tx, err := d.bolt.Begin(a != read)
		d.jammed = false
		if err != nil {
			return errors.Join(errDamaged, err)
		}
		defer func() { _ = tx.Rollback() }() // it has nothing to do after a commit
		s := shelvesOf(tx)
		if s == nil {
			return nil
		}
		job(s)
		if !s.changed {
			return nil
		}
		return tx.Commit()
	})
}

// close loses nothing if it fails, as every change has been synced.
func (d *database) close() {
	if d.jammed {
		_ = d.handle.Close()
	} else {
		_ = d.bolt.Close()
	}
}
