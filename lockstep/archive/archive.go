// Package archive keeps a home's matches on disk, each in an append-only file of its own.
// It knows nothing of what the items mean. The caller sees to it that a match has one writer.
package archive

import (
	"cmp"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/internal/matchfile"
)

const extension = ".match"

// The contents of a match's file, and the way to add to them.
type (
	// Details are what a home must remember of a match beside its record. They are private.
	Details = matchfile.Details
	// Stored is all that a match's file holds.
	Stored = matchfile.Stored
	// A Log is a match file open for appending. Its methods are safe for concurrent use.
	Log = matchfile.Log
)

// A File is a match's place in the archive.
type File struct {
	ID       lockstep.MatchID
	path     string
	Size     int64
	Modified time.Time
}

// An Archive is a folder of matches. The folder is made by the first Create.
type Archive struct{ dir string }

// At is the archive in a folder.
func At(dir string) Archive { return Archive{dir} }

// Path is where a match's file is.
func (a Archive) Path(id lockstep.MatchID) string { return filepath.Join(a.dir, id.String()+extension) }

// List gives the files, the most recently written first, without reading them.
func (a Archive) List() ([]File, error) {
	entries, err := os.ReadDir(a.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var files []File
	for _, entry := range entries {
		name, isMatch := strings.CutSuffix(entry.Name(), extension)
		id, err := hex.DecodeString(name)
		if !isMatch || err != nil || len(id) != len(lockstep.MatchID{}) {
			continue
		}
		// A file that cannot be examined is still listed, so that reading it reports the cause.
		file, _ := a.Stat(lockstep.MatchID(id))
		files = append(files, file)
	}
	slices.SortFunc(files, func(a, b File) int {
		return cmp.Or(b.Modified.Compare(a.Modified), strings.Compare(a.path, b.path))
	})
	return files, nil
}

// Stat gives one match's place, without reading it.
func (a Archive) Stat(id lockstep.MatchID) (File, error) {
	file := File{ID: id, path: a.Path(id)}
	info, err := os.Stat(file.path)
	if err == nil {
		file.Size, file.Modified = info.Size(), info.ModTime()
	}
	return file, err
}

// Create stores a new match. The file appears whole or not at all, and never replaces one.
func (a Archive) Create(id lockstep.MatchID, s Stored) error {
	if _, err := os.Lstat(a.Path(id)); err == nil {
		return &fs.PathError{Op: "create", Path: a.Path(id), Err: fs.ErrExist}
	}
	return a.Replace(id, s)
}

// Replace stores a match in one step, over any earlier file. No Log may be open on that.
func (a Archive) Replace(id lockstep.MatchID, s Stored) error {
	return WriteFile(a.Path(id), matchfile.Encode(s))
}

// Read gives a match without its torn last write, if it has one. It never changes the file.
func (a Archive) Read(id lockstep.MatchID) (Stored, error) {
	data, err := ReadFile(a.Path(id))
	if err != nil {
		return Stored{}, err
	}
	s, _, err := matchfile.Parse(data)
	if err != nil {
		return Stored{}, message.Errorf("%s: %w", a.Path(id), err)
	}
	return s, nil
}

// Open reads a match and opens it for appending. A damaged file is left alone.
func (a Archive) Open(id lockstep.MatchID) (*Log, Stored, error) {
	data, err := ReadFile(a.Path(id))
	if err != nil {
		return nil, Stored{}, err
	}
	file, err := os.OpenFile(a.Path(id), os.O_WRONLY, 0)
	if err != nil {
		return nil, Stored{}, err
	}
	log, s, err := matchfile.Open(file, data)
	if err != nil {
		_ = file.Close() // the first failure is the one to tell
		return nil, Stored{}, message.Errorf("%s: %w", a.Path(id), err)
	}
	return log, s, nil
}

// ReadFile reads a match file or an exported record, and refuses one that is past the size limit.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, lockstep.MaxRecord+1))
	if len(data) > lockstep.MaxRecord {
		return nil, &os.PathError{Op: "read", Path: path, Err: matchfile.ErrTooLarge}
	}
	return data, err
}
