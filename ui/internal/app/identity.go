package app

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"rookery/lockstep"
)

type identityFile struct {
	versioned
	Public string `json:"public"` // follows from the secret, and so shows damage to it
	Secret string `json:"secret"`
	Name   string `json:"name,omitempty"` // only in a backup
}

func identityPath(dir string) string { return filepath.Join(dir, "identity.json") }

func fileOf(identity ed25519.PrivateKey) identityFile {
	return identityFile{versioned: versioned{fileVersion}, Public: lockstep.KeyOf(identity).String(), Secret: hex.EncodeToString(identity.Seed())}
}

func (f identityFile) identity() (_ ed25519.PrivateKey, whole bool) {
	seed, err := hex.DecodeString(f.Secret)
	if err != nil || len(seed) != ed25519.SeedSize {
		return nil, false
	}
	identity := ed25519.NewKeyFromSeed(seed)
	return identity, strings.EqualFold(lockstep.KeyOf(identity).String(), f.Public)
}

// publicKeyIn gives the zero key if the home has no readable identity. Opening the home says why.
func publicKeyIn(dir string) lockstep.Key {
	var file identityFile
	_ = readJSON(identityPath(dir), &file)
	if identity, whole := file.identity(); whole {
		return lockstep.KeyOf(identity)
	}
	return lockstep.Key{}
}

// loadIdentity makes an identity only if there is no file. A damaged one is never replaced: it may yet be repaired.
func loadIdentity(path string) (ed25519.PrivateKey, error) {
	var file identityFile
	err := readJSON(path, &file)
	if errors.Is(err, fs.ErrNotExist) {
		identity := newIdentity()
		return identity, writeJSON(path, fileOf(identity))
	}
	if err != nil {
		return nil, fmt.Errorf("the identity is unreadable: %w", err)
	}
	identity, whole := file.identity()
	if !whole {
		return nil, fmt.Errorf("the identity is damaged: restore %s from a backup, or move it away to start a new one", path)
	}
	// A copy or a restored backup often comes with wider permissions.
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
		if err := os.Chmod(path, 0o600); err != nil {
			return nil, fmt.Errorf("the identity is readable by others: %w", err)
		}
	}
	return identity, nil
}

func newIdentity() ed25519.PrivateKey {
	seed := newSecret()
	return ed25519.NewKeyFromSeed(seed[:])
}

func newSecret() (s lockstep.Secret) {
	rand.Read(s[:])
	return s
}
