package lockstep

import (
	"crypto/ed25519"

	"rookery/lockstep/canon"
)

// An Acceptance is a guest's whole part in opening a match by letter. The host has committed to its secret already, so
// the guest's can come at once, and the match starts when the host signs.
type Acceptance struct {
	_         struct{} `cbor:",toarray"`
	Terms     []byte   // as they are signed
	Signature Signature
	Secret    envelope
}

// Accept signs the terms as their guest.
func (t Terms) Accept(identity ed25519.PrivateKey, secret Secret) Acceptance {
	return Acceptance{
		Terms: canon.Encode(t), Signature: t.Sign(Guest, identity), Secret: sign(identity, t.ID(), Guest, kindSecret, secret),
	}
}

// Open gives the first items of the host's stored match. The host has checked the terms.
func (a Acceptance) Open(catalogue Catalogue, t Terms, identity ed25519.PrivateKey, secret Secret) ([]Item, error) {
	items, err := t.Open([2]Signature{t.Sign(Host, identity), a.Signature}, secret)
	if err != nil {
		return nil, err
	}
	items = append(items, canon.Encode(item{Message: &a.Secret}))
	_, err = Replay(catalogue, items)
	return items, err
}
