package home

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/library"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
)

// BackupWarning goes with every backup.
func BackupWarning() string {
	return words.Say("Whoever has this file can play as you. Keep it safe, and play on one device at a time.")
}

// Backup is a text file from which another home can take this one's identity and name.
func (h *Home) Backup() ([]byte, error) {
	file := fileOf(h.Identity)
	file.Name = h.Settings.Get().Name
	return disk.FormatJSON(file)
}

// A Backup is an identity that has been read and checked.
type Backup struct {
	person.Known
	file identityFile
}

// ReadBackup also takes a home's own identity.json, and passes over words that a mail or a chat has put round it.
func ReadBackup(name string, in io.Reader) (b Backup, _ error) {
	const maxBackup = 64 << 10
	data, err := io.ReadAll(io.LimitReader(in, maxBackup))
	if err != nil {
		return b, err
	}
	if err = disk.ParseJSON(name, data, &b.file); err != nil {
		start, end := bytes.IndexByte(data, '{'), bytes.LastIndexByte(data, '}')
		if start < 0 {
			return b, message.Errorf("%s is not the backup of an identity", name)
		}
		if end < start || disk.ParseJSON(name, []byte(typedQuotes.Replace(string(data[start:end+1]))), &b.file) != nil {
			return b, err
		}
	}
	identity, whole := b.file.identity()
	if !whole {
		return b, message.Errorf("%s holds no identity, or a damaged one", name)
	}
	b.Known = person.Known{Key: lockstep.KeyOf(identity), Name: lockstep.PlainText(b.file.Name, lockstep.MaxName)}
	b.file = fileOf(identity)
	return b, nil
}

// OpenBackup is ReadBackup for a file that has yet to be opened.
func OpenBackup(name string, open func() (io.ReadCloser, error)) (Backup, error) {
	in, err := open()
	if err != nil {
		return Backup{}, err
	}
	defer in.Close()
	return ReadBackup(name, in)
}

var typedQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "\u00a0", " ")

// ErrHasPlayed stops a change of identity that would cut a home off from its matches.
var ErrHasPlayed = message.Errorf(
	"this home has played under another identity, whose unfinished matches could not be resumed")

// RestoreIn gives the home in a folder an identity, even if its own is damaged.
func RestoreIn(dir string, b Backup, replace bool) (keptIn string, _ error) {
	h, err := hold(dir)
	if err != nil {
		return "", err
	}
	defer h.Close()
	return h.Restore(b, replace)
}

// NewIdentityIn gives the home in a folder a fresh identity, as RestoreIn gives it an earlier one.
func NewIdentityIn(dir string, replace bool) (_ person.Known, keptIn string, _ error) {
	h, err := hold(dir)
	if err != nil {
		return person.Known{}, "", err
	}
	defer h.Close()
	h.Identity = newIdentity()
	keptIn, err = h.Restore(Backup{person.Known{Key: h.Key()}, fileOf(h.Identity)}, replace)
	return person.Known{Key: h.Key(), Name: h.Settings.Get().PlayerName()}, keptIn, err
}

// Restore makes a backup the home's identity from its next opening on. The one that it replaces is kept, in the file
// that it names.
func (h *Home) Restore(b Backup, replace bool) (keptIn string, _ error) {
	old, err := os.ReadFile(identityPath(h.Dir))
	switch key := KeyIn(h.Dir); {
	case errors.Is(err, fs.ErrNotExist) || key == b.Key:
	case err != nil:
		return "", err
	case !replace && (h.hasPlayed(key) || disk.IsOfLaterVersion(old) && h.hasUsedAnIdentity()):
		return "", ErrHasPlayed
	default:
		keptIn = filepath.Join(h.Dir, fmt.Sprintf("identity-%.8x.json", sha256.Sum256(old)))
		if err := archive.WriteFile(keptIn, old); err != nil {
			return "", err
		}
	}
	if err := disk.WriteJSON(identityPath(h.Dir), b.file); err != nil || b.Name == "" || h.Settings.Problem != nil {
		return keptIn, err
	}
	return keptIn, h.Settings.Change(func(s *Settings) { s.Name = b.Name })
}

func (h *Home) hasPlayed(key lockstep.Key) bool {
	all, _ := h.Library.All() // a folder that cannot be read holds nothing to resume
	return slices.ContainsFunc(all, func(s library.Summary) bool {
		return s.Problem == nil && s.SideOf(key) != engine.Nobody
	})
}
