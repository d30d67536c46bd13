package app

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"rookery/lockstep"
)

type identityFile struct {
	versioned
	Public string `json:"public"` // follows from the secret, and so shows damage to it
	Secret string `json:"secret"`
}

// loadIdentity makes an identity only if there is no file. A damaged one is never replaced: it may yet be repaired.
func loadIdentity(path string) (ed25519.PrivateKey, error) {
	var file identityFile
	err := readJSON(path, &file)
	if errors.Is(err, fs.ErrNotExist) {
		identity := newIdentity()
		return identity, writeJSON(path, identityFile{versioned{fileVersion}, lockstep.KeyOf(identity).String(), hex.EncodeToString(identity.Seed())})
	}
	if err != nil {
		return nil, fmt.Errorf("the identity is unreadable: %w", err)
	}
	seed, err := hex.DecodeString(file.Secret)
	if err != nil || len(seed) != ed25519.SeedSize || lockstep.KeyOf(ed25519.NewKeyFromSeed(seed)).String() != file.Public {
		return nil, fmt.Errorf("the identity is damaged: restore %s from a backup, or move it away to start a new one", path)
	}
	// A copy or a restored backup often comes with wider permissions.
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
		if err := os.Chmod(path, 0o600); err != nil {
			return nil, fmt.Errorf("the identity is readable by others: %w", err)
		}
	}
	return ed25519.NewKeyFromSeed(seed), nil
}

func newIdentity() ed25519.PrivateKey {
	seed := newSecret()
	return ed25519.NewKeyFromSeed(seed[:])
}

func newSecret() (s lockstep.Secret) {
	rand.Read(s[:])
	return s
}
