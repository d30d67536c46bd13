package p2p

import (
	"context"
	"errors"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// A challenge is an invite handed to one peer. Its call stays open until the answer, and closing it withdraws the challenge.
const challengeService Service = "challenge"

// challengePatience is how long a challenge waits. Silence never accepts.
const challengePatience = 105 * time.Second

// ErrUnanswered marks a challenge that was neither accepted nor declined.
var ErrUnanswered = errors.New("unanswered")

type unansweredError struct{ error }

func (unansweredError) Is(target error) bool { return target == ErrUnanswered }

func (e unansweredError) Message() message.Message { return message.New("%v", e.error) }

// A Challenge is a match offered to this player alone.
type Challenge struct {
	Name       string // plain text
	Conditions lockstep.Conditions
	Invite     Invite
	Computer   bool // will play the challenger's seat
}

type challenge struct {
	Name string `cbor:"1,keyasint"`
	Seek Seek   `cbor:"2,keyasint"`
}

type challengeAnswer struct {
	Accepted bool `cbor:"1,keyasint,omitempty"`
}

func (offer challenge) send(ctx context.Context, c *Call) error {
	c.Patience, c.DropSilent = challengePatience, false
	var answer challengeAnswer
	err := Send(c, offer)
	if err == nil {
		answer, err = Receive[challengeAnswer](c, 0)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case wire.IsTimeout(err):
		return unansweredError{message.Errorf("no answer came in %v", challengePatience)}
	case err != nil:
		return unansweredError{message.Errorf("that player has left")}
	case !answer.Accepted:
		return message.Errorf("the challenge was declined")
	}
	return nil
}

func serveChallenges(h *reach.Host, ask func(context.Context, Challenge) bool) {
	h.Serve(challengeService, func(c *Call) { serveChallenge(h, c, ask) })
}

func serveChallenge(h *reach.Host, c *Call, ask func(context.Context, Challenge) bool) {
	offer, err := Receive[challenge](c, lockstep.MaxFrame)
	if err != nil || h.Mode == Internet && !c.Neighbour && !h.Circle.IsOpenTo(c.Peer) {
		return
	}
	c.Patience = challengePatience + wire.ExchangeTimeout
	accepted := ask(c.WhileOpen(h.Tasks.Context()), Challenge{
		Name: lockstep.PlainText(offer.Name, lockstep.MaxName), Conditions: offer.Seek.Conditions,
		Invite:   Invite{Host: c.Peer, Token: offer.Seek.Token, addrs: h.AddrsOf(address.PeerOf(c.Peer))},
		Computer: offer.Seek.Computer,
	})
	_ = Send(c, challengeAnswer{accepted}) // the challenger may have gone
}
