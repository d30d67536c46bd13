package archive

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if data, err := os.ReadFile(path); err != nil || string(data) != want {
		t.Errorf("read %q (%v), want %q", data, err, want)
	}
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v (%v)", entries, err)
	}
}

func TestAReaderKeepsTheOldFileWholeAndDoesNotFailTheWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "file")
	check(t, WriteFile(path, []byte("the old text")))
	reader, err := os.Open(path)
	check(t, err)
	written := make(chan error)
	go func() { written <- WriteFile(path, []byte("new")) }()
	// On Windows the write ends only after the reader has, so it cannot be awaited here.
	time.Sleep(200 * time.Millisecond)
	if data, err := io.ReadAll(reader); err != nil || string(data) != "the old text" {
		t.Errorf("the reader got %q (%v)", data, err)
	}
	check(t, reader.Close())
	check(t, <-written)
	wantFile(t, path, "new")
}

func TestAWrittenFileIsItsOwnersAloneWhateverItReplaces(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file has its folder's access list there")
	}
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(path, nil, 0o600))
	check(t, os.Chmod(path, 0o644))
	check(t, WriteFile(path, []byte("secret")))
	info, err := os.Stat(path)
	check(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestAFileThatCannotBeReplacedLeavesNoTemporaryOne(t *testing.T) {
	dir := t.TempDir()
	folder := filepath.Join(dir, "folder")
	check(t, WriteFile(filepath.Join(folder, "file"), []byte("kept")))
	if WriteFile(folder, []byte("new")) == nil {
		t.Error("a folder was replaced")
	}
	wantFile(t, filepath.Join(folder, "file"), "kept")
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v (%v)", entries, err)
	}
}
