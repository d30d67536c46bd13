package study

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/disk"
)

func folderIn(home string) string { return filepath.Join(home, "studies") }

func pathOf(home string, id lockstep.MatchID) string {
	return filepath.Join(folderIn(home), id.String()+".json")
}

// Remove deletes the studies of some games, with any copies that were kept aside.
func Remove(home string, games []lockstep.MatchID) error {
	entries, err := os.ReadDir(folderIn(home))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	doomed := map[string]bool{}
	for _, id := range games {
		doomed[id.String()] = true
	}
	for _, e := range entries {
		if id, _, _ := strings.Cut(e.Name(), "."); doomed[id] {
			err = errors.Join(err, os.Remove(filepath.Join(folderIn(home), e.Name())))
		}
	}
	return err
}

// A File is a study that is kept in a home.
type File struct {
	*Study
	path  string // empty if it must not be written
	saved int    // the revision
}

// Open gives the stored study of a subject, or else a new one. It gives a study even with an error, which says why the
// stored one is not that. A damaged file is kept aside. One that cannot be read here is left as it is, and not saved over.
func Open(home string, subject Subject) (*File, error) {
	path := pathOf(home, subject.View.ID)
	data, err := archive.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &File{Study: Of(subject), path: path}, nil
	}
	untouchable := err != nil || disk.IsOfLaterVersion(data)
	var s *Study
	if err == nil {
		s, err = parse(path, data, subject)
	}
	if err == nil {
		return &File{Study: s, path: path}, nil
	}
	if untouchable || archive.KeepCopy(path) != nil || os.Remove(path) != nil {
		return &File{Study: Of(subject)}, message.Errorf("your analysis cannot be read, so changes are not saved: %w", err)
	}
	return &File{Study: Of(subject), path: path}, message.Errorf("your analysis was damaged, and has been kept aside: %w", err)
}

func parse(path string, data []byte, subject Subject) (*Study, error) {
	var d document
	if err := disk.ParseJSON(path, data, &d); err != nil {
		return nil, err
	}
	s, err := d.open(subject)
	if err != nil {
		return nil, message.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Changes gives what stores the study as it is now, which may run on another goroutine. That is nil if nothing is to be stored.
func (f *File) Changes() (write func() error) {
	if f.path == "" || f.saved == f.revision {
		return nil
	}
	f.saved = f.revision
	d, path := f.document(), f.path
	return func() error {
		data, err := json.Marshal(d)
		if err == nil {
			err = archive.WriteFile(path, append(data, '\n'))
		}
		if err != nil {
			return message.Errorf("your analysis is not saved: %w", err)
		}
		return nil
	}
}

// Unsaved has Changes give the study again, after a write that failed.
func (f *File) Unsaved() { f.saved = -1 }

// HasFailures reports, without playing it through, that a stored study has a puzzle that the player has failed.
func HasFailures(home string, id lockstep.MatchID) bool {
	var d document
	return disk.ReadJSON(pathOf(home, id), &d) == nil &&
		slices.ContainsFunc(slices.Concat(d.Lanes...), func(e entry) bool { return e.Recall == Failed })
}
