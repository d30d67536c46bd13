package p2p

import (
	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// An opening is four messages: the guest applies, the host drafts the terms, the guest signs, and the host
// stores the match and signs. Nothing is used up before the last step, and a guest may repeat all four.

// An Application is a guest's request for a seat.
type Application struct {
	Token  Token
	Player lockstep.Player // the key is the one that the connection proves
	Addrs  []string
}

// An Admission is a host's answer to an application.
type Admission struct {
	Terms lockstep.Terms
	// Seat takes the guest's signature, stores the match, and gives the host's.
	Seat func(guest lockstep.Signature) (lockstep.Signature, error)
}

type application struct {
	Token      Token       `cbor:"1,keyasint"`
	Name       string      `cbor:"2,keyasint"`
	Commitment engine.Hash `cbor:"3,keyasint"`
	Addrs      [][]byte    `cbor:"4,keyasint,omitempty"`
	Computer   bool        `cbor:"5,keyasint,omitempty"`
}

// reply sends a value, or else the refusal that stands for an error.
func reply[T any](c *Call, value T, refused error) error {
	if refused != nil {
		c.Refuse(wire.RefusalOf(refused))
		return declinedError{refused}
	}
	return Send(c, value)
}

// A declinedError is this side's refusal, with its whole cause.
type declinedError struct{ error }

func (declinedError) Is(target error) bool { return target == ErrRefused }

func (e declinedError) Message() message.Message { return message.New("%v", e.error) }

func serveOpenings(h *reach.Host, admit func(Application) (Admission, error)) {
	h.Serve(wire.Opening, func(c *Call) {
		a, err := Receive[application](c, lockstep.MaxFrame)
		if err != nil {
			c.Refuse(ErrUnreadable)
			return
		}
		player := lockstep.Player{Key: c.Peer, Name: a.Name, Commitment: a.Commitment, Computer: a.Computer}
		admission, err := admit(Application{a.Token, player, h.Dialable(address.PeerOf(c.Peer), address.Unpack(a.Addrs))})
		if reply(c, canon.Encode(admission.Terms), err) != nil {
			return
		}
		c.Welcome()
		if signature, err := Receive[lockstep.Signature](c, 0); err == nil {
			signature, err = admission.Seat(signature)
			_ = reply(c, signature, err) // a guest who misses it asks again
		}
	})
}
