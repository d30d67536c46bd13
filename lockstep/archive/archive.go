// Package archive keeps a home's matches on disk, each in an append-only file of its own.
// It knows nothing of what the items mean. The caller sees to it that a match has one writer.
package archive

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"

	"rookery/lockstep"
)

const extension = ".match"

// Details are what a home must remember of a match beside its record. They are private.
type Details struct {
	Token    []byte   `cbor:"1,keyasint,omitempty"` // of the invite, seek or challenge that the match used up
	Opponent []string `cbor:"2,keyasint,omitempty"` // the opponent's last addresses
	Network  string   `cbor:"3,keyasint,omitempty"` // the mode and addresses with which it was played
	Listen   []string `cbor:"4,keyasint,omitempty"`
	// SecondKey is the seed of the second seat's throw-away key. Only a local match has one.
	SecondKey []byte    `cbor:"5,keyasint,omitempty"`
	Players   [2]string `cbor:"6,keyasint"`           // who decides for each seat here
	Settled   bool      `cbor:"7,keyasint,omitempty"` // over, shown, and held by the opponent too
	PutAside  bool      `cbor:"8,keyasint,omitempty"` // left on purpose or seen to its end, so it does not reopen by itself
	// Draft is a setup that is being arranged, and DraftSince when its countdown began, in Unix milliseconds.
	Draft      string `cbor:"9,keyasint,omitempty"`
	DraftSince int64  `cbor:"10,keyasint,omitempty"`
	Imported   bool   `cbor:"11,keyasint,omitempty"` // from an exported record, so it is only to be looked at
}

// Stored is all that a match's file holds.
type Stored struct {
	Items   []lockstep.Item
	Details Details
}

// A File is a match's place in the archive.
type File struct {
	ID       lockstep.MatchID
	Path     string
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
		file := File{ID: lockstep.MatchID(id), Path: filepath.Join(a.dir, entry.Name())}
		// A file that cannot be examined is still listed, so that reading it reports the cause.
		if info, err := entry.Info(); err == nil {
			file.Size, file.Modified = info.Size(), info.ModTime()
		}
		files = append(files, file)
	}
	slices.SortStableFunc(files, func(a, b File) int { return b.Modified.Compare(a.Modified) })
	return files, nil
}

// Create stores a new match. The file appears whole or not at all, and never replaces one.
func (a Archive) Create(id lockstep.MatchID, s Stored) error {
	if _, err := os.Lstat(a.Path(id)); err == nil {
		return &fs.PathError{Op: "create", Path: a.Path(id), Err: fs.ErrExist}
	}
	return WriteFile(a.Path(id), slices.Concat([]byte(fileMagic), []byte{fileVersion}, batch{s.Items, &s.Details}.frame()))
}

// Read gives a match without its torn last write, if it has one. It never changes the file.
func (a Archive) Read(id lockstep.MatchID) (Stored, error) {
	s, _, err := a.read(id)
	return s, err
}

// Open reads a match and opens it for appending. A damaged file is left alone.
func (a Archive) Open(id lockstep.MatchID) (*Log, Stored, error) {
	s, log, err := a.read(id)
	if err != nil {
		return nil, s, err
	}
	file, err := os.OpenFile(a.Path(id), os.O_WRONLY, 0)
	if err != nil {
		return nil, s, err
	}
	// A program killed between its write and its sync leaves a frame that is readable but not yet safe to send.
	if err := file.Sync(); err != nil {
		return nil, s, errors.Join(err, file.Close())
	}
	log.file = file
	return log, s, nil
}

func (a Archive) read(id lockstep.MatchID) (Stored, *Log, error) {
	data, err := ReadFile(a.Path(id))
	if err != nil {
		return Stored{}, nil, err
	}
	s, whole, err := parse(data)
	if err != nil {
		return Stored{}, nil, fmt.Errorf("%s: %w", a.Path(id), err)
	}
	return s, &Log{end: int64(whole), torn: whole < len(data)}, nil
}

// WriteFile replaces a file in one step, readable by its owner only, and syncs it and its folder, which it makes if need be.
func WriteFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	if _, err := os.Stat(dir); err != nil {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
		if err := syncDir(filepath.Dir(dir)); err != nil {
			return err
		}
	}
	if err := maybe.WriteFile(path, data, 0o600); err != nil {
		return err
	}
	return syncDir(dir)
}

func syncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil // a folder cannot be synced there
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
