package home

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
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

type identityFile struct {
	disk.Versioned
	Public string `json:"public"` // follows from the secret, and so shows damage to it
	Secret string `json:"secret"`
	Name   string `json:"name,omitempty"` // only in a backup
}

func identityPath(dir string) string { return filepath.Join(dir, "identity.json") }

func fileOf(identity ed25519.PrivateKey) identityFile {
	return identityFile{
		Versioned: disk.Current, Public: lockstep.KeyOf(identity).String(), Secret: hex.EncodeToString(identity.Seed()),
	}
}

func (f identityFile) identity() (_ ed25519.PrivateKey, whole bool) {
	seed, err := hex.DecodeString(f.Secret)
	if err != nil || len(seed) != ed25519.SeedSize {
		return nil, false
	}
	identity := ed25519.NewKeyFromSeed(seed)
	return identity, strings.EqualFold(lockstep.KeyOf(identity).String(), f.Public)
}

// KeyIn gives the zero key if the home has no readable identity. Opening the home says why.
func KeyIn(dir string) lockstep.Key {
	var file identityFile
	_ = disk.ReadJSON(identityPath(dir), &file)
	if identity, whole := file.identity(); whole {
		return lockstep.KeyOf(identity)
	}
	return lockstep.Key{}
}

// A LostIdentityError says that a home's identity is damaged or missing. RestoreIn and NewIdentityIn mend that.
type LostIdentityError struct {
	Dir    string
	Damage error // nil if the file is missing
}

func (e *LostIdentityError) Error() string { return e.Message().String() }

// Message is the error for the catalogue.
func (e *LostIdentityError) Message() message.Message {
	if e.Damage == nil {
		return message.New("the identity is missing: this home has been played in, but %s is gone", identityPath(e.Dir))
	}
	return message.New("the identity is damaged: %v", e.Damage)
}

// loadIdentity makes an identity only for a home that has never used one. Anything else is for the player to decide.
func (h *Home) loadIdentity() (ed25519.PrivateKey, error) {
	path := identityPath(h.Dir)
	data, err := archive.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && h.hasUsedAnIdentity():
		return nil, &LostIdentityError{Dir: h.Dir}
	case errors.Is(err, fs.ErrNotExist):
		identity := newIdentity()
		return identity, disk.WriteJSON(path, fileOf(identity))
	case err != nil:
		return nil, message.Errorf("the identity is unreadable: %w", err)
	}
	var file identityFile
	err = disk.ParseJSON(path, data, &file)
	identity, whole := file.identity()
	switch {
	case err != nil && disk.IsOfLaterVersion(data):
		return nil, message.Errorf("the identity needs a later Rookery: %w", err)
	case err != nil:
		return nil, &LostIdentityError{h.Dir, err}
	case !whole:
		return nil, &LostIdentityError{h.Dir, message.Errorf("%s: its secret does not fit its public key", path)}
	}
	// A copy or a restored backup often comes with wider permissions.
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
		if err := os.Chmod(path, 0o600); err != nil {
			return nil, message.Errorf("the identity is readable by others: %w", err)
		}
	}
	return identity, nil
}

// hasUsedAnIdentity passes over imported matches, which need none. A match that cannot be read may be the home's own.
func (h *Home) hasUsedAnIdentity() bool {
	files, _ := h.Library.Archive.List()                            // a folder that cannot be read shows nothing either way
	entries, _ := fs.Glob(os.DirFS(h.Dir), "tournaments/*/*.entry") // the pattern is sound
	return len(entries) > 0 || slices.ContainsFunc(files, func(file archive.File) bool {
		stored, err := h.Library.Archive.Read(file.ID)
		return err != nil || !stored.Details.Imported
	})
}

func newIdentity() ed25519.PrivateKey {
	seed := NewSecret()
	return ed25519.NewKeyFromSeed(seed[:])
}

// NewSecret is for one match's commitment.
func NewSecret() (s lockstep.Secret) {
	rand.Read(s[:])
	return s
}
