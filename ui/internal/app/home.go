// Package app is what the window and the terminal both do: the home, its identity and settings, and
// the starting and running of matches. It knows no screen.
package app

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"rookery/lockstep"
)

// Version is the program's version. FyneApp.toml repeats it.
const Version = "0.1.0"

// HomeVariable names a home in the environment.
const HomeVariable = "ROOKERY_HOME"

// ErrInUse says that another program holds the home.
var ErrInUse = errors.New("another Rookery program is using it")

// HomeDir is the folder that was asked for, or else ROOKERY_HOME, or else the user's configuration folder.
func HomeDir(asked string) (string, error) {
	if dir := cmp.Or(asked, os.Getenv(HomeVariable)); dir != "" {
		return dir, nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no configuration folder (%w): name a home with --home", err)
	}
	return filepath.Join(config, "rookery"), nil
}

// A Home is a folder of identity, settings and matches, held by one program at a time.
type Home struct {
	*Library
	Dir string
	// SettingsProblem says why the defaults stand in for the stored settings.
	SettingsProblem error

	identity ed25519.PrivateKey
	lock     *flock.Flock
	tables   tables
	online   onlineMark
	created  atomic.Uint32 // counts the matches begun since the home was opened
	siblings []string      // the folders of profiles that other windows hold

	mu       sync.Mutex
	settings Settings
}

// OpenHome takes hold of a home, and makes it and its identity if it is new. A lost identity gives a LostIdentityError.
func OpenHome(dir string) (*Home, error) {
	h, err := holdHome(dir)
	if err != nil {
		return nil, err
	}
	h.identity, err = h.loadIdentity()
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.owner, h.holder = h.Key, h
	h.emptyInbox()
	return h, nil
}

func holdHome(dir string) (*Home, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the home: %w", err)
	}
	h := &Home{Library: OpenLibrary(dir), Dir: dir, lock: flock.New(filepath.Join(dir, "lock"))}
	locked, err := h.lock.TryLock()
	if err == nil && !locked {
		err = ErrInUse
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the home %s: %w", dir, err)
	}
	h.settings, h.SettingsProblem = loadSettings(h.settingsPath())
	h.online.recall(addressPath(dir))
	return h, nil
}

// OpenProfile opens a home or, if it is in use, the first free profile inside it, so that two windows on one machine can play.
func OpenProfile(dir string) (*Home, error) {
	const maxProfiles = 16
	var taken []string
	for next := dir; ; next = filepath.Join(dir, fmt.Sprintf("profile-%d", len(taken)+1)) {
		h, err := OpenHome(next)
		if err == nil {
			h.siblings = taken
		}
		if taken = append(taken, next); !errors.Is(err, ErrInUse) || len(taken) == maxProfiles {
			return h, err
		}
	}
}

// Profile counts from 1, for the home itself.
func (h *Home) Profile() int { return len(h.siblings) + 1 }

// Key is the home's public key.
func (h *Home) Key() lockstep.Key { return lockstep.KeyOf(h.identity) }

// Close lets go of the home.
func (h *Home) Close() error { return h.lock.Unlock() }
