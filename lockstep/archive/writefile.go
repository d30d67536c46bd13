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
	dir := filepath.Dir(path)
	if err := makeDir(dir); err != nil {
		return err
	}
	// The name ends in digits, so no listing by extension takes what a crash leaves behind.
	temporary, err := os.CreateTemp(dir, "."+filepath.Base(path))
	if err != nil {
		return err
	}
	_, err = temporary.Write(data)
	err = cmp.Or(err, temporary.Sync(), temporary.Close())
	if err == nil {
		err = replace(temporary.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporary.Name()))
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
