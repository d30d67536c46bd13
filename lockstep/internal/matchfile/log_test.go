package matchfile

import (
	"errors"
	"slices"
	"syscall"
	"testing"

	"rookery/lockstep"
)

// A flakyFile has written its data out by the time that a sync fails, and makes a cut last only at the next sync.
type flakyFile struct {
	cached, durable []byte
	failNextSync    bool
}

func (f *flakyFile) WriteAt(b []byte, at int64) (int, error) {
	f.cached = slices.Concat(f.cached[:at], b)
	return len(b), nil
}

func (f *flakyFile) Truncate(size int64) error {
	f.cached = f.cached[:size]
	return nil
}

func (f *flakyFile) Sync() error {
	f.durable = f.cached
	if f.failNextSync {
		f.failNextSync = false
		return syscall.EIO
	}
	return nil
}

func (*flakyFile) Close() error { return nil }

func TestAFailedWriteDoesNotComeBackAfterAPowerCut(t *testing.T) {
	file := &flakyFile{cached: Encode(Stored{Items: []lockstep.Item{[]byte("terms")}})}
	log, _, err := Open(file, file.cached)
	if err != nil {
		t.Fatal(err)
	}
	file.failNextSync = true
	if err := log.Append([]lockstep.Item{[]byte("move")}); !errors.Is(err, syscall.EIO) {
		t.Fatal(err)
	}
	if s, _, err := Parse(file.durable); err != nil || len(s.Items) != 1 {
		t.Errorf("the disk holds %q (%v)", s.Items, err)
	}
}
