//go:build !js

package cache

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"runtime/debug"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bbolterrors "go.etcd.io/bbolt/errors"
)

// patience is how long another program may hold the file. A transaction takes a fraction of a second.
const patience = 10 * time.Second

// A file is the path of a bbolt database.
type file string

func storeAt(path string) store { return file(path) }

func (f file) discard() error {
	if err := os.Remove(string(f)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f file) transact(write bool, job func(Tx)) (err error) {
	// A writer makes the file a moment before it locks and fills it.
	if info, err := os.Stat(string(f)); !write && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0) {
		return memory{}.transact(false, job)
	}
	var handle *os.File
	var db *bbolt.DB // nil while a panic would leave its locks held, so that closing it would wait for ever
	// bbolt meets a bad page with a panic, or with a fault in the mapped file.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		cause := recover()
		if ended, is := cause.(abort); is {
			err = ended.cause
		} else if cause != nil {
			err = fmt.Errorf("%w: %.200v", errDamaged, cause)
		}
		if db != nil {
			_ = db.Close() // a commit has synced all that it wrote
		} else {
			_ = handle.Close()
		}
	}()
	opened, err := bbolt.Open(string(f), 0o600, &bbolt.Options{
		ReadOnly: !write, Timeout: patience, NoStatistics: true,
		OpenFile: func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
			handle, err = os.OpenFile(name, flag, mode)
			return handle, err
		},
	})
	if err != nil {
		return blame(err)
	}
	tx, err := opened.Begin(write)
	db = opened
	if err != nil {
		return blame(err)
	}
	defer func() {
		db = nil
		_ = tx.Rollback() // it has nothing to do after a commit
		db = opened
	}()
	job(&boltTx{tx: tx})
	if write {
		return blame(tx.Commit())
	}
	return nil
}

// blame takes an error for damage, unless it is the system that refuses.
func blame(err error) error {
	if err == nil || errors.As(err, new(*fs.PathError)) || errors.As(err, new(syscall.Errno)) ||
		errors.Is(err, bbolterrors.ErrTimeout) {
		return err
	}
	return errors.Join(errDamaged, err)
}

// A boltTx follows each value with a checksum of it and its key, as bbolt checks only its first pages.
type boltTx struct {
	tx *bbolt.Tx
	// The bucket that was last used.
	name   string
	bucket *bbolt.Bucket
}

func checksum(key string, value []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(key)), crc32.IEEETable, value)
}

func must(err error) {
	if err != nil {
		panic(abort{blame(err)})
	}
}

func (t *boltTx) open(name string) *bbolt.Bucket {
	if t.bucket == nil || t.name != name {
		t.name, t.bucket = name, t.tx.Bucket([]byte(name))
	}
	return t.bucket
}

func (t *boltTx) Buckets() (names []string) {
	must(t.tx.ForEach(func(name []byte, _ *bbolt.Bucket) error {
		names = appendInOrder(names, name)
		return nil
	}))
	return names
}

func (t *boltTx) Keys(bucket string) (keys []string) {
	if t.open(bucket) != nil {
		must(t.bucket.ForEach(func(key, _ []byte) error {
			keys = appendInOrder(keys, key)
			return nil
		}))
	}
	return keys
}

// appendInOrder also ends a walk that damage has sent round in a circle.
func appendInOrder(keys []string, key []byte) []string {
	if len(key) > bbolt.MaxKeySize || len(keys) > 0 && keys[len(keys)-1] >= string(key) {
		panic(abort{errDamaged})
	}
	return append(keys, string(key))
}

func (t *boltTx) Get(bucket, key string) []byte {
	if t.open(bucket) == nil {
		panic(abort{ErrLost}) // another program has dropped it
	}
	stored := t.bucket.Get([]byte(key))
	end := len(stored) - crc32.Size
	if end < 0 || checksum(key, stored[:end]) != binary.BigEndian.Uint32(stored[end:]) {
		panic(abort{fmt.Errorf("%w at %q in %s", errDamaged, key, bucket)})
	}
	return stored[:end:end]
}

func (t *boltTx) Put(bucket, key string, value []byte) {
	if t.open(bucket) == nil {
		made, err := t.tx.CreateBucket([]byte(bucket))
		must(err)
		// Most buckets are written once.
		t.bucket, made.FillPercent = made, 1
	}
	stored := append(make([]byte, 0, len(value)+crc32.Size), value...)
	must(t.bucket.Put([]byte(key), binary.BigEndian.AppendUint32(stored, checksum(key, value))))
}

func (t *boltTx) Delete(bucket, key string) {
	if t.open(bucket) != nil {
		must(t.bucket.Delete([]byte(key)))
	}
}

func (t *boltTx) Drop(bucket string) {
	if t.open(bucket) != nil {
		t.bucket = nil
		must(t.tx.DeleteBucket([]byte(bucket)))
	}
}
