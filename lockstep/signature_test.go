package lockstep

import (
	"crypto/ed25519"
	"testing"
)

func TestAGoodSignatureVouchesForNoOtherKeyTextOrSignature(t *testing.T) {
	identity, text := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), []byte("e2e4")
	key, signature := KeyOf(identity), Signature(ed25519.Sign(identity, text))
	otherKey, otherSignature := key, signature
	otherKey[0]++
	otherSignature[0]++
	for range 2 {
		if !key.signs(text, signature) {
			t.Error("a good signature is refused")
		}
		if otherKey.signs(text, signature) || key.signs([]byte("e2e3"), signature) || key.signs(text, otherSignature) {
			t.Error("a false signature is accepted")
		}
	}
}
