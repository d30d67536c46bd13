package p2p

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/libp2p/go-libp2p/core/network"

	"rookery/lockstep"
)

// A challenge is an invite handed to one peer. Its stream stays open until the answer, and closing it withdraws the challenge.
const challengeProtocol = "/rookery/challenge/" + wireVersion

// challengePatience is how long a challenge waits. Silence never accepts.
const challengePatience = 105 * time.Second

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

// Challenge offers a seat to one peer and waits for the answer. A peer that accepts then joins with the token.
// The addresses are where the peer last was, if it has been played before.
func (n *Node) Challenge(ctx context.Context, to lockstep.Key, addrs []string, name string, seek Seek) error {
	s, err := n.callOn(ctx, to, addrs, challengeProtocol)
	if err != nil {
		return err
	}
	defer s.Close()
	defer context.AfterFunc(ctx, func() { _ = s.Reset() })()
	_ = s.SetDeadline(time.Now().Add(challengePatience))
	var answer challengeAnswer
	if err = writeValue(s, challenge{name, seek}); err == nil {
		answer, err = readValue[challengeAnswer](s)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isTimeout(err):
		return fmt.Errorf("no answer came in %v", challengePatience)
	case err != nil:
		return errors.New("that player has left")
	case !answer.Accepted:
		return errors.New("the challenge was declined")
	}
	return nil
}

func (n *Node) serveChallenge(s network.Stream, from lockstep.Key) {
	defer s.Close()
	c, err := readValue[challenge](s)
	if err != nil || n.mode == Internet && !n.isNeighbour(peerOf(from)) && !n.isOpenTo(from) {
		return
	}
	_ = s.SetDeadline(time.Now().Add(challengePatience + exchangeTimeout))
	ctx, withdrawn := context.WithCancel(n.ctx)
	go func() {
		defer withdrawn()
		_, _ = readFrame(s)
	}()
	invite := Invite{Host: from, Token: c.Seek.Token, addrs: n.host.Peerstore().Addrs(s.Conn().RemotePeer())}
	accepted := n.handler.Challenged(ctx, Challenge{lockstep.PlainText(c.Name, lockstep.MaxName), c.Seek.Conditions, invite, c.Seek.Computer})
	_ = writeValue(s, challengeAnswer{accepted}) // the challenger may have gone
}
