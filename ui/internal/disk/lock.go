//go:build !js

package disk

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

func lockIn(dir string) (*flock.Flock, error) {
	return flock.New(filepath.Join(dir, "lock")), os.MkdirAll(dir, 0o700)
}

// Lock makes a folder if need be, and holds it until Close or the program's end.
func Lock(dir string) (io.Closer, error) {
	lock, err := lockIn(dir)
	if err != nil {
		return nil, err
	}
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = ErrInUse
	}
	return lock, err
}

// AwaitLock waits for its turn.
func AwaitLock(ctx context.Context, dir string) (io.Closer, error) {
	lock, err := lockIn(dir)
	if err == nil {
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	return lock, err
}
