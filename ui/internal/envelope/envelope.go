// Package envelope seals bytes from one player to another, and writes them as text that survives any messenger.
// It does not know what they say.
package envelope

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/sha256"
	"slices"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p"
)

// A Seal is for one direction between two players. Nobody else can read what it closes, or make something that it opens.
type Seal struct {
	cipher cipher.AEAD
	slots  []byte
}

// To is the seal of an identity's letters to a player.
func To(identity ed25519.PrivateKey, addressee lockstep.Key) (Seal, error) {
	return newSeal(identity, addressee, lockstep.KeyOf(identity), addressee)
}

// From is the seal of a player's letters to an identity.
func From(identity ed25519.PrivateKey, sender lockstep.Key) (Seal, error) {
	return newSeal(identity, sender, sender, lockstep.KeyOf(identity))
}

func newSeal(identity ed25519.PrivateKey, other, from, to lockstep.Key) (Seal, error) {
	const keySize = 32
	shared, err := p2p.SharedSecret(identity, other)
	if err != nil {
		return Seal{}, message.Errorf("nothing can be sealed to that player's key: %w", err)
	}
	// None of these calls can fail on keys of this size.
	keys, _ := hkdf.Key(sha256.New, shared, slices.Concat(from[:], to[:]), "rookery/1/letter", 2*keySize)
	block, _ := aes.NewCipher(keys[:keySize])
	gcm, _ := cipher.NewGCMWithRandomNonce(block)
	return Seal{gcm, keys[keySize:]}, nil
}

// Close seals.
func (s Seal) Close(content []byte) []byte { return s.cipher.Seal(nil, nil, content, nil) }

// Open fails for what was changed, or sealed between other players.
func (s Seal) Open(sealed []byte) ([]byte, error) { return s.cipher.Open(nil, nil, sealed, nil) }

// Slot hides a subject from a mailbox, which can only tell that it has had the same before.
func (s Seal) Slot(subject []byte) p2p.Slot {
	slot, _ := hkdf.Expand(sha256.New, s.slots, string(subject), len(p2p.Slot{})) // only a long key can fail
	return p2p.Slot(slot)
}
