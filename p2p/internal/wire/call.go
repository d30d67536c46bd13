package wire

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/canon"
)

// A message is one of these bytes and then CBOR. It is sent in full frames, and ends with one that is not full.
const (
	valueMessage byte = iota
	refusalMessage
)

// An Owner is the end of the network that a call belongs to, and that keeps account of its peers.
type Owner interface {
	IsNeighbour(peer.ID) bool
	Welcome(network.Conn)
	Offend(peer.ID)
}

// A Call is one conversation. It is not safe for concurrent use.
type Call struct {
	Peer      lockstep.Key
	Neighbour bool // on this network, or named by the player
	// Patience is how long one frame may take to come or go.
	Patience time.Duration
	// DropSilent closes the connection when patience runs out. It begins true for the caller.
	DropSilent bool

	owner   Owner
	stream  network.Stream
	release func() bool
}

// NewCall takes over a stream. The call is cut when the context ends.
func NewCall(ctx context.Context, owner Owner, s network.Stream, with lockstep.Key) *Call {
	return &Call{
		Peer: with, Neighbour: owner.IsNeighbour(s.Conn().RemotePeer()), Patience: ExchangeTimeout,
		DropSilent: s.Stat().Direction == network.DirOutbound,
		owner:      owner, stream: s, release: context.AfterFunc(ctx, func() { _ = s.Reset() }),
	}
}

// Close ends the call, and lets what was sent arrive.
func (c *Call) Close() {
	c.release()
	_ = c.stream.Close() // whoever needs to know that a value arrived waits for an answer
}

// AwaitEnd waits, with the call's patience, until the peer has closed its end, and reports whether it did.
func (c *Call) AwaitEnd() bool {
	_ = c.stream.CloseWrite()
	_ = c.stream.SetReadDeadline(time.Now().Add(c.Patience))
	_, err := c.stream.Read(make([]byte, 1))
	return errors.Is(err, io.EOF)
}

// WhileOpen gives a context that ends when the peer closes the call, or patience runs out. Nothing more can be received.
func (c *Call) WhileOpen(ctx context.Context) context.Context {
	ctx, ended := context.WithCancel(ctx)
	_ = c.stream.SetReadDeadline(time.Now().Add(c.Patience))
	go func() {
		defer ended()
		_, _ = ReadFrame(c.stream)
	}()
	return ctx
}

// Welcome says that the peer has shown a token, and so may learn this node's address.
func (c *Call) Welcome() { c.owner.Welcome(c.stream.Conn()) }

// Offend counts something false or malformed against the peer. One that keeps it up is cut off.
func (c *Call) Offend() { c.owner.Offend(c.stream.Conn().RemotePeer()) }

func (c *Call) write(kind byte, body []byte) error {
	for rest, full := append([]byte{kind}, body...), true; full; {
		size := min(len(rest), lockstep.MaxFrame)
		_ = c.stream.SetWriteDeadline(time.Now().Add(c.Patience))
		if _, err := c.stream.Write(AppendFrame(nil, rest[:size])); err != nil {
			return err
		}
		rest, full = rest[size:], size == lockstep.MaxFrame
	}
	return nil
}

// Send writes a value.
func Send[T any](c *Call, value T) error { return c.write(valueMessage, canon.Encode(value)) }

// Refuse answers with a reason, which the peer's Receive gives as its error.
func (c *Call) Refuse(why Refusal) { _ = c.write(refusalMessage, canon.Encode(why)) } // a peer who has gone needs none

// leastLimit leaves a small message room for what later versions add.
const leastLimit = 4 << 10

// Receive reads a value of at most so many bytes.
func Receive[T any](c *Call, limit int) (value T, err error) {
	var whole []byte
	for full := true; full; {
		_ = c.stream.SetReadDeadline(time.Now().Add(c.Patience))
		frame, err := ReadFrame(c.stream)
		if c.DropSilent {
			err = DropIfSilent(c.stream, err)
		}
		if err != nil {
			return value, err
		}
		whole, full = append(whole, frame...), len(frame) == lockstep.MaxFrame
		if len(whole) > max(limit, leastLimit)+1 {
			c.Offend()
			return value, message.Errorf("the message is larger than %d bytes", limit)
		}
	}
	if len(whole) > 0 && whole[0] == refusalMessage {
		why, _ := canon.Read[Refusal](whole[1:]) // it is a refusal all the same
		return value, cmp.Or(why, ErrFailed)
	}
	if value, err = canon.Read[T](whole[min(1, len(whole)):]); err != nil {
		c.Offend()
	}
	return value, err
}
