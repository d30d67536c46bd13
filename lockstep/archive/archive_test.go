package archive

import (
	"bytes"
	"errors"
	"os"
	"reflect"
	"slices"
	"syscall"
	"testing"

	"rookery/lockstep"
	"rookery/lockstep/internal/matchfile"
)

var id = lockstep.MatchID{1}

func items(texts ...string) (list []lockstep.Item) {
	for _, text := range texts {
		list = append(list, lockstep.Item(text))
	}
	return list
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// written makes a match of three writes, and gives the file and where its last write begins.
func written(tb testing.TB) (a Archive, data []byte, last int) {
	tb.Helper()
	a = At(tb.TempDir() + "/matches")
	check(tb, a.Create(id, Stored{Items: items("terms"), Details: Details{Network: "lan"}}))
	log, _, err := a.Open(id)
	check(tb, err)
	check(tb, log.Append(items("one")))
	info, err := os.Stat(a.Path(id))
	check(tb, err)
	last = int(info.Size())
	check(tb, log.Append(items("two", "three")))
	check(tb, log.Close())
	data, err = os.ReadFile(a.Path(id))
	check(tb, err)
	return a, data, last
}

func wantItems(t *testing.T, a Archive, want ...string) {
	t.Helper()
	if s, err := a.Read(id); err != nil ||
		!reflect.DeepEqual(s, Stored{Items: items(want...), Details: Details{Network: "lan"}}) {
		t.Fatalf("read %q (%v), want %q", s.Items, err, want)
	}
}

func TestATornLastWriteIsDroppedWhereverItIsCut(t *testing.T) {
	a, data, last := written(t)
	wantItems(t, a, "terms", "one", "two", "three")
	for cut := last; cut < len(data); cut++ {
		for _, zeros := range []int{0, len(data) - cut} {
			if zeros == 1 {
				continue // the frame is then whole but for its end byte
			}
			check(t, os.WriteFile(a.Path(id), append(slices.Clone(data[:cut]), make([]byte, zeros)...), 0o600))
			wantItems(t, a, "terms", "one")
			log, _, err := a.Open(id)
			check(t, err)
			check(t, errors.Join(log.Append(items("2")), log.Close()))
			wantItems(t, a, "terms", "one", "2")
		}
	}
}

func TestZerosAreATornWriteOnlyWithinTheLastFrame(t *testing.T) {
	a, data, last := written(t)
	zeroFrom := func(at int) []byte { return append(slices.Clone(data[:at]), make([]byte, len(data)-at)...) }
	check(t, os.WriteFile(a.Path(id), zeroFrom(len(data)-1), 0o600))
	wantItems(t, a, "terms", "one", "two", "three")
	if _, _, err := matchfile.Parse(zeroFrom(last - 3)); err == nil {
		t.Error("zeros over two frames pass for a torn write")
	}
}

func TestOtherDamageIsReportedAndTheFileLeftAlone(t *testing.T) {
	a, data, _ := written(t)
	for i := range data {
		damaged := slices.Clone(data)
		damaged[i] ^= 0x40
		check(t, os.WriteFile(a.Path(id), damaged, 0o600))
		if _, _, err := a.Open(id); err == nil {
			t.Fatalf("damage at byte %d passes", i)
		}
		if after, _ := os.ReadFile(a.Path(id)); !bytes.Equal(after, damaged) {
			t.Fatalf("damage at byte %d changed the file", i)
		}
	}
}

func TestANewerFormatIsUnsupportedAndCreateNeverReplaces(t *testing.T) {
	a, data, _ := written(t)
	if err := a.Create(id, Stored{Items: items("other")}); !errors.Is(err, os.ErrExist) {
		t.Errorf("creating twice: %v", err)
	}
	data[len("Rookery match\n")]++
	if _, _, err := matchfile.Parse(data); !errors.Is(err, lockstep.ErrUnsupported) {
		t.Errorf("a newer file: %v", err)
	}
}

// fullDisk, while it is full, takes half of a write, or all of it and then fails the sync.
type fullDisk struct {
	*os.File
	full, atSync bool
}

func (f *fullDisk) WriteAt(b []byte, at int64) (int, error) {
	if !f.full || f.atSync {
		return f.File.WriteAt(b, at)
	}
	n, _ := f.File.WriteAt(b[:len(b)/2], at)
	return n, syscall.ENOSPC
}

func (f *fullDisk) Sync() error {
	if f.full {
		return syscall.ENOSPC
	}
	return f.File.Sync()
}

func TestAFailedWriteLeavesNothingBehind(t *testing.T) {
	for _, atSync := range []bool{false, true} {
		a, data, _ := written(t)
		file, err := os.OpenFile(a.Path(id), os.O_WRONLY, 0)
		check(t, err)
		disk := &fullDisk{File: file, atSync: atSync}
		log, _, err := matchfile.Open(disk, data)
		check(t, err)
		disk.full = true
		if err := log.Append(items("a long item that does not fit")); !errors.Is(err, syscall.ENOSPC) {
			t.Fatal(err)
		}
		wantItems(t, a, "terms", "one", "two", "three")
		disk.full = false
		check(t, errors.Join(log.Append(items("4")), log.Close()))
		wantItems(t, a, "terms", "one", "two", "three", "4")
	}
}

func FuzzParse(f *testing.F) {
	_, data, _ := written(f)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, whole, err := matchfile.Parse(data); err == nil {
			if again, _, err := matchfile.Parse(data[:whole]); err != nil || !reflect.DeepEqual(s, again) {
				t.Fatalf("cutting the torn tail changes the match: %v", err)
			}
		}
	})
}
