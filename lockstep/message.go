package lockstep

import (
	"crypto/ed25519"
	"crypto/sha256"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

const protocolVersion = 1

type messageKind uint8

const (
	kindTerms messageKind = iota
	kindSecret
	kindEntry
	kindNote
	kindRuling // signed within its body, by the arbiter
)

// purposes name the kinds. The English word is signed.
var purposes = [...]message.Message{
	message.New("terms"), message.New("reveal"), message.New("entry"), message.New("note"),
	message.New("ruling"),
}

// An envelope is a message: a signed body, kept as the bytes that were signed.
type envelope struct {
	_         struct{} `cbor:",toarray"`
	Version   uint8
	Kind      messageKind
	Signer    Seat
	Body      []byte
	Signature Signature
}

func sign[Body Terms | Secret | entry | note](
	identity ed25519.PrivateKey, match MatchID, seat Seat, kind messageKind, body Body,
) envelope {
	m := envelope{Version: protocolVersion, Kind: kind, Signer: seat, Body: canon.Encode(body)}
	m.Signature = Signature(ed25519.Sign(identity, m.signedBytes(match)))
	return m
}

// signedBytes tie the body to one match, one signer and one purpose, so it cannot be replayed as anything else.
func (m envelope) signedBytes(match MatchID) []byte {
	return labelled(purposes[m.Kind].Format, match[:], []byte{byte(m.Signer)}, m.Body)
}

// id leaves the signature out: a signer can make many for one body, and they are all the same message.
func (m envelope) id(match MatchID) engine.Hash { return sha256.Sum256(m.signedBytes(match)) }

func (m envelope) verify(match MatchID, players [2]Player) error {
	switch {
	case m.Version != protocolVersion:
		return message.Errorf("%w: the message has protocol version %d, and this program speaks %d",
			ErrUnsupported, m.Version, protocolVersion)
	case m.Kind > kindRuling || m.Signer > Guest:
		return message.Errorf("the message has an unknown kind (%d) or signer (%d)", m.Kind, m.Signer)
	case len(m.Body) > maxBody:
		return message.Errorf("the message is larger than %d KiB", MaxFrame>>10)
	case m.Kind == kindRuling:
		if m.Signer != Host || m.Signature != (Signature{}) {
			return message.Errorf("a ruling bears no player's signature")
		}
	case !players[m.Signer].Key.signs(m.signedBytes(match), m.Signature):
		return message.Errorf("the %s is not signed by %s", purposes[m.Kind], players[m.Signer].Label())
	}
	return nil
}

// A Lane is the index of one of a match's boards.
type Lane uint8

// An EntryNumber is a place in a lane, counted from 1. Number 0 stands for the lane's start.
type EntryNumber uint32

type entryKind uint8

const (
	entryAct    entryKind = iota // an action, which may offer or claim a draw
	entryCommit                  // the hash of a sealed choice
	entryReveal
	entryClaim // a draw, with no action
	entryAgree // to the opponent's offer
	entryFlag  // the author's own time has run out
	entryOpen  // in a slow match, the part in a sealed turn of the player who need not commit
)

// An entry is one link of a lane's hash chain.
type entry struct {
	Lane       Lane          `cbor:"1,keyasint,omitempty"`
	Number     EntryNumber   `cbor:"2,keyasint"`
	Previous   engine.Hash   `cbor:"3,keyasint"`
	Kind       entryKind     `cbor:"4,keyasint,omitempty"`
	Action     engine.Action `cbor:"5,keyasint,omitempty"`
	Used       Millis        `cbor:"6,keyasint,omitempty"`
	State      engine.Hash   `cbor:"7,keyasint"`
	Lag        Millis        `cbor:"8,keyasint,omitempty"` // all that the author has not forgiven the opponent
	OffersDraw bool          `cbor:"9,keyasint,omitempty"`
	Claim      engine.Reason `cbor:"10,keyasint,omitempty"`
	Offer      *envelope     `cbor:"11,keyasint,omitempty"` // nil if it came with the previous entry
	Seal       [32]byte      `cbor:"12,keyasint,omitzero"`  // the commitment, or the salt that opens it
	Hidden     []byte        `cbor:"13,keyasint,omitempty"` // in a slow match, the choice that the reveal deciphers
}

type noteKind uint8

const (
	noteChat    noteKind = iota
	noteOffer            // at Head
	noteDecline          // of the offer at Head
	noteResign           // having seen Heads
	noteAbort            // having seen Heads
	noteClaim            // the mover at Head is out of time, or gone
	noteRefuse           // the entry Head, with the refuser's State
	noteState            // the author's State after its refused entry Head
	noteConcede          // the opponent's claim at Head
	noteContest          // that claim
	noteHold             // Head is the opponent's entry that came first
)

// An OfferKind is what an offer proposes.
type OfferKind uint8

// The offers.
const (
	DrawOffer OfferKind = iota
	TakebackOffer
)

var offerNames = [...]message.Message{message.New("draw"), message.New("takeback")}

func (k OfferKind) String() string { return offerNames[k].Format }

// A note is a signed message outside the chains.
type note struct {
	Kind   noteKind      `cbor:"1,keyasint"`
	Head   engine.Hash   `cbor:"2,keyasint,omitzero"`
	Heads  []engine.Hash `cbor:"3,keyasint,omitempty"`
	Offer  OfferKind     `cbor:"4,keyasint,omitempty"`
	To     EntryNumber   `cbor:"5,keyasint,omitempty"` // the state that a takeback returns to
	Gone   bool          `cbor:"6,keyasint,omitempty"`
	Text   string        `cbor:"7,keyasint,omitempty"`
	Serial uint16        `cbor:"8,keyasint,omitempty"` // lets a player say or claim the same thing twice
	State  []byte        `cbor:"9,keyasint,omitempty"`
	Kept   bool          `cbor:"10,keyasint,omitempty"` // the claimant has moved at Head, and could not hand the move over
}
