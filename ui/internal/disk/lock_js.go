package disk

import (
	"context"
	"io"
	"os"
	"sync"
)

// In a browser the page sees to it that one tab has the files, so a lock is only between goroutines.
var locks sync.Map

// A held has room for one holder.
type held chan struct{}

func (h held) Close() error {
	select {
	case <-h:
	default:
	}
	return nil
}

func lockIn(dir string) (held, error) {
	lock, _ := locks.LoadOrStore(dir, make(held, 1))
	return lock.(held), os.MkdirAll(dir, 0o700)
}

// Lock makes a folder if need be, and holds it until Close.
func Lock(dir string) (io.Closer, error) {
	lock, err := lockIn(dir)
	if err != nil {
		return nil, err
	}
	select {
	case lock <- struct{}{}:
		return lock, nil
	default:
		return nil, ErrInUse
	}
}

// AwaitLock waits for its turn.
func AwaitLock(ctx context.Context, dir string) (io.Closer, error) {
	lock, err := lockIn(dir)
	if err != nil {
		return nil, err
	}
	select {
	case lock <- struct{}{}:
		return lock, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
