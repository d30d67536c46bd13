package archive

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/natefinch/atomic"
)

// WriteFile replaces a file in one step, readable by its owner only, and syncs it and its folder, which it makes if need be.
// It does not use atomic.WriteFile, which hides the cause of an error, such as a full disk, from errors.Is.
func WriteFile(path string, data []byte) error {
	return WriteFiles(filepath.Dir(path), []Content{{filepath.Base(path), data}})
}

// A Content is what a file of some name is to hold.
type Content struct {
	Name string
	Data []byte
}

// WriteFiles is WriteFile for several in one folder, which are put in place in their order. All are written before any is
// synced, so that a disk or a browser can do that for all at once.
func WriteFiles(dir string, files []Content) (err error) {
	if err := makeDir(dir); err != nil {
		return err
	}
	var waiting []*os.File
	defer func() {
		for _, temporary := range waiting {
			_ = temporary.Close() // it may be closed already
			err = errors.Join(err, os.Remove(temporary.Name()))
		}
	}()
	for _, f := range files {
		// The name ends in digits, so no listing by extension takes what a crash leaves behind.
		temporary, err := os.CreateTemp(dir, "."+f.Name)
		if err != nil {
			return err
		}
		waiting = append(waiting, temporary)
		if _, err := temporary.Write(f.Data); err != nil {
			return err
		}
	}
	for _, temporary := range waiting {
		if err := cmp.Or(temporary.Sync(), temporary.Close()); err != nil {
			return err
		}
	}
	for _, f := range files {
		if err := replace(waiting[0].Name(), filepath.Join(dir, f.Name)); err != nil {
			return err
		}
		waiting = waiting[1:]
	}
	return syncDir(dir)
}

// replace is patient on Windows, which refuses while a reader or a virus scanner has either file open.
func replace(from, to string) error {
	const patience, pause = 2 * time.Second, 5 * time.Millisecond
	for start := time.Now(); ; time.Sleep(pause) {
		err := atomic.ReplaceFile(from, to)
		if err == nil || runtime.GOOS != "windows" || time.Since(start) > patience {
			return err
		}
	}
}

func makeDir(dir string) error {
	if _, err := os.Stat(dir); err == nil {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return syncDir(filepath.Dir(dir))
}

func syncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil // a folder cannot be synced there, but the replacement is written through
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
