package lockstep

import (
	"crypto/ed25519"
	"crypto/sha256"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"rookery/engine"
)

// rememberedSignatures is those of dozens of games, which may end at about the same time.
const rememberedSignatures = 8192

// goodSignatures spares the checks of a record that comes by several ways at once: in a tournament's chain, from a
// neighbour, and from the disk to be merged with those.
var goodSignatures, _ = lru.New[engine.Hash, struct{}](rememberedSignatures) // only a size below 1 is an error

// signs answers as ed25519.Verify does.
func (k Key) signs(text []byte, signature Signature) bool {
	sum := engine.Hash(sha256.Sum256(slices.Concat(k[:], signature[:], text)))
	if _, known := goodSignatures.Get(sum); known {
		return true
	}
	good := ed25519.Verify(k[:], text, signature[:])
	if good {
		goodSignatures.Add(sum, struct{}{})
	}
	return good
}
