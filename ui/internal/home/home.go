// Package home is the folder that one program holds: the identity, the settings, and the only way to write the
// player's own matches. It starts no network, and knows no screen.
package home

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/library"
)

// Variable names a home in the environment.
const Variable = "ROOKERY_HOME"

// Locate gives the folder that was asked for, or else ROOKERY_HOME, or else the user's configuration folder.
func Locate(asked string) (string, error) {
	if dir := cmp.Or(asked, os.Getenv(Variable)); dir != "" {
		return dir, nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", message.Errorf("there is no configuration folder (%w): name a home with --home", err)
	}
	return filepath.Join(config, "rookery"), nil
}

// A Home is a folder of identity, settings and matches, held by one program at a time.
type Home struct {
	Dir      string
	Identity ed25519.PrivateKey
	Settings *SettingsFile
	Post     *PostFile
	Library  *library.Library
	Matches  *Matches
	// Siblings are the folders of the profiles that other windows hold.
	Siblings []string

	lock io.Closer
}

// Open takes hold of a home, and makes it and its identity if it is new. A lost identity gives a LostIdentityError.
func Open(dir string) (*Home, error) {
	h, err := hold(dir)
	if err != nil {
		return nil, err
	}
	h.Identity, err = h.loadIdentity()
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.Matches = newMatches(dir, h.Identity)
	h.Library = h.Matches.library
	h.Matches.EmptyInbox()
	return h, nil
}

// hold needs no identity, and gives a home without Matches.
func hold(dir string) (*Home, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, message.Errorf("cannot make the home: %w", err)
	}
	lock, err := disk.Lock(dir)
	if err != nil {
		return nil, message.Errorf("cannot open the home %s: %w", dir, err)
	}
	return &Home{Dir: dir, Settings: openSettings(dir), Post: postFileIn(dir), Library: OpenLibrary(dir), lock: lock}, nil
}

// OpenProfile opens a home or, if it is in use, the first free profile inside it, so that two windows on one machine
// can play.
func OpenProfile(dir string) (*Home, error) {
	const maxProfiles = 16
	var taken []string
	for next := dir; ; next = filepath.Join(dir, fmt.Sprintf("profile-%d", len(taken)+1)) {
		h, err := Open(next)
		if err == nil {
			h.Siblings = taken
		}
		if taken = append(taken, next); !errors.Is(err, disk.ErrInUse) || len(taken) == maxProfiles {
			return h, err
		}
	}
}

// Profile counts from 1, for the home itself.
func (h *Home) Profile() int { return len(h.Siblings) + 1 }

// Key is the home's public key.
func (h *Home) Key() lockstep.Key { return lockstep.KeyOf(h.Identity) }

// Close stores what is waiting to be, and lets go of the home.
func (h *Home) Close() error {
	h.Settings.writers.Wait()
	return h.lock.Close()
}
