package circle

import (
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/sha512"

	"filippo.io/edwards25519"

	"rookery/lockstep"
)

// Shared is what only two players can work out, by X25519. It fails if the other's key is no usable point on the curve.
func Shared(identity ed25519.PrivateKey, other lockstep.Key) ([]byte, error) {
	point, err := new(edwards25519.Point).SetBytes(other[:])
	if err != nil {
		return nil, err
	}
	// This is the scalar that Ed25519 makes of the seed. Neither call can fail on 32 bytes.
	scalar := sha512.Sum512(identity.Seed())
	own, _ := ecdh.X25519().NewPrivateKey(scalar[:32])
	theirs, _ := ecdh.X25519().NewPublicKey(point.BytesMontgomery())
	return own.ECDH(theirs)
}
