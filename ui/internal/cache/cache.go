// Package cache keeps values that can be made again: in a bbolt database, or in memory where there can be none.
// The file is open only during a transaction, so several programs share it. It knows nothing of what the values mean.
package cache

import (
	"errors"
	"log/slog"
	"sync"
)

// ErrLost says that something which was stored is gone, and has to be made again.
var ErrLost = errors.New("a part of the index is lost")

// errDamaged says that nothing in the file can be trusted.
var errDamaged = errors.New("the index is damaged")

// A Tx is a transaction. A method that cannot do its job ends the transaction there and then, so none has an error.
type Tx interface {
	// Buckets and Keys are in order. A bucket that is not there has no keys.
	Buckets() []string
	Keys(bucket string) []string
	// Get gives a value that must be there. It is not to be changed, or kept past the transaction.
	Get(bucket, key string) []byte
	// Put makes the bucket if need be. Keys that come in order are stored fastest.
	Put(bucket, key string, value []byte)
	// Delete and Drop, which removes a bucket, allow for its being gone.
	Delete(bucket, key string)
	Drop(bucket string)
}

// An abort is the panic by which a Tx ends its transaction.
type abort struct{ cause error }

// A store runs transactions.
type store interface {
	transact(write bool, job func(Tx)) error
	// discard throws everything away.
	discard() error
}

// A Cache is safe for concurrent use.
type Cache struct {
	mu    sync.Mutex
	store store
}

// At is the cache in a file, which the first Update makes.
func At(path string) *Cache { return &Cache{store: storeAt(path)} }

// View runs a job that only reads. Its only error is ErrLost.
func (c *Cache) View(job func(Tx)) error { return c.transact(false, job) }

// Update stores all that a job puts, or none of it. Its only error is ErrLost.
func (c *Cache) Update(job func(Tx)) error { return c.transact(true, job) }

func (c *Cache) transact(write bool, job func(Tx)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.store.transact(write, job)
	if err == nil || errors.Is(err, ErrLost) {
		return err
	}
	slog.Warn("index lost", "cause", err)
	// A full disk or a home that cannot be written should cost time, and not the history.
	if !errors.Is(err, errDamaged) || c.store.discard() != nil {
		c.store = memory{}
	}
	return ErrLost
}
