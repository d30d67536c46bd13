package home

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"rookery/engine/message"
	"rookery/p2p"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/wait"
)

func loadSettings(path string) (Settings, error) {
	s := defaultSettings()
	if err := disk.ReadJSON(path, &s); err != nil && !errors.Is(err, fs.ErrNotExist) {
		// The file may have turned discovery off, so it stays off.
		s = defaultSettings()
		s.Mode = p2p.Manual
		return s, message.Errorf("the settings are unreadable; mend or delete the file: %w", err)
	}
	s.Mode = p2p.Mode(strings.ToLower(strings.TrimSpace(string(s.Mode))))
	s.Theme = Theme(strings.ToLower(strings.TrimSpace(string(s.Theme))))
	return s, nil
}

func settingsIn(dir string) string { return filepath.Join(dir, "settings.json") }

// ReadSettings gives the settings of the home in a folder, without opening it.
func ReadSettings(dir string) (Settings, error) { return loadSettings(settingsIn(dir)) }

// A SettingsFile is safe for concurrent use, and reading it never waits for the disk.
type SettingsFile struct {
	// Problem says why the defaults stand in for the stored settings. The file is then never overwritten, and
	// changes last until exit.
	Problem error

	path    string
	changed wait.Signal
	writers sync.WaitGroup
	writing sync.Mutex

	mu       sync.Mutex
	settings Settings
	unsaved  bool
}

func openSettings(dir string) *SettingsFile {
	f := &SettingsFile{path: settingsIn(dir)}
	f.settings, f.Problem = loadSettings(f.path)
	return f
}

// NameIn is the name that a home's player has chosen. It is empty if there is none, or the settings cannot be read.
func NameIn(dir string) string { return openSettings(dir).Get().Name }

// Get gives the current settings.
func (f *SettingsFile) Get() Settings {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.settings
}

// Changed is closed at the next change.
func (f *SettingsFile) Changed() <-chan struct{} { return f.changed.Next() }

// Change returns once the change is stored.
func (f *SettingsFile) Change(change func(*Settings)) error {
	f.apply(change)
	return f.store()
}

// ChangeNow takes effect at once, and is stored in the background. A run of changes shares its writes.
func (f *SettingsFile) ChangeNow(change func(*Settings), failed func(error)) {
	f.apply(change)
	f.writers.Go(func() {
		if err := f.store(); err != nil {
			failed(err)
		}
	})
}

func (f *SettingsFile) apply(change func(*Settings)) {
	f.mu.Lock()
	change(&f.settings)
	f.unsaved = true
	f.mu.Unlock()
	f.changed.Fire()
}

func (f *SettingsFile) store() error {
	f.writing.Lock()
	defer f.writing.Unlock()
	f.mu.Lock()
	settings, unsaved := f.settings, f.unsaved
	f.unsaved = false
	f.mu.Unlock()
	if f.Problem != nil || !unsaved {
		return f.Problem
	}
	err := disk.WriteJSON(f.path, settings)
	if err != nil {
		f.mu.Lock()
		f.unsaved = true
		f.mu.Unlock()
	}
	return err
}
