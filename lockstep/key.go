package lockstep

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strings"

	"rookery/engine"
	"rookery/engine/message"
)

// A Key is a player's Ed25519 public key.
type Key [ed25519.PublicKeySize]byte

// KeyOf is the public half of an identity.
func KeyOf(identity ed25519.PrivateKey) Key { return Key(identity[ed25519.SeedSize:]) }

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// MarshalText writes the key in hexadecimal.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (k *Key) UnmarshalText(text []byte) error {
	raw, err := hex.DecodeString(strings.TrimSpace(string(text)))
	if err != nil || len(raw) != len(k) {
		return message.Errorf("%.70q is not a player's key of 64 hexadecimal digits", text)
	}
	*k = Key(raw)
	return nil
}

// Compare orders keys by their bytes.
func (k Key) Compare(other Key) int { return bytes.Compare(k[:], other[:]) }

// Fingerprint tells apart players of one name. It is too short to stop a determined impostor.
func (k Key) Fingerprint() string { return hex.EncodeToString(k[:3]) }

// A Signature is an Ed25519 signature.
type Signature [ed25519.SignatureSize]byte

// A Secret is a player's share of the randomness at the start of a match.
type Secret [32]byte

// Commitment binds a player to the secret without showing it.
func (s Secret) Commitment(owner Key) engine.Hash { return digest("secret", owner[:], s[:]) }

// A Seat is a player's place in the terms. Which side each seat plays is drawn later.
type Seat uint8

// The seats.
const (
	Host Seat = iota
	Guest
)

// Other is the opponent's seat.
func (s Seat) Other() Seat { return s ^ 1 }

// labelled joins parts under a purpose. Each part has its length, so no two inputs give the same bytes.
func labelled(purpose string, parts ...[]byte) []byte {
	b := append(append(append(make([]byte, 0, 256), "rookery/1/"...), purpose...), 0)
	for _, part := range parts {
		b = append(binary.BigEndian.AppendUint32(b, uint32(len(part))), part...)
	}
	return b
}

func digest(purpose string, parts ...[]byte) engine.Hash {
	return sha256.Sum256(labelled(purpose, parts...))
}
