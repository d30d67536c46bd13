package p2p

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"

	"rookery/lockstep"
	"rookery/lockstep/canon"
)

// A Service is a kind of conversation between two programs. The node carries its values, and does not read them.
type Service string

func (s Service) protocol() protocol.ID { return protocol.ID("/rookery/" + s + "/" + wireVersion) }

// A message is one of these bytes and then CBOR. It is sent in full frames, and ends with one that is not full.
const (
	valueMessage byte = iota
	refusalMessage
)

// A Call is one conversation. It is not safe for concurrent use.
type Call struct {
	Peer      lockstep.Key
	Neighbour bool // on this network, or named by the player
	// Patience is how long one frame may take to come or go.
	Patience time.Duration

	node    *Node
	stream  network.Stream
	dialled bool
	release func() bool
}

func (n *Node) newCall(ctx context.Context, s network.Stream, with lockstep.Key) *Call {
	return &Call{
		Peer: with, Neighbour: n.isNeighbour(s.Conn().RemotePeer()), Patience: exchangeTimeout, node: n, stream: s,
		dialled: s.Stat().Direction == network.DirOutbound, release: context.AfterFunc(ctx, func() { _ = s.Reset() }),
	}
}

// Serve answers a service's calls, each on a goroutine of its own. A call is closed when the function returns.
func (n *Node) Serve(service Service, serve func(*Call)) {
	n.serve(service.protocol(), func(s network.Stream, from lockstep.Key) {
		c := n.newCall(n.ctx, s, from)
		defer c.Close()
		serve(c)
	})
}

// Call reaches a peer in the lobby, or at the given addresses. The call is cut when the context ends.
func (n *Node) Call(ctx context.Context, to lockstep.Key, addrs []string, service Service) (*Call, error) {
	s, err := n.callOn(ctx, to, addrs, service.protocol())
	if err != nil {
		return nil, err
	}
	return n.newCall(ctx, s, to), nil
}

var errUnreachable = errors.New("that player cannot be reached")

func (n *Node) callConnected(ctx context.Context, id peer.ID, service Service) (*Call, error) {
	key, err := keyOf(id)
	if err != nil {
		return nil, err
	}
	s, err := n.open(ctx, id, service.protocol())
	if err != nil {
		return nil, err
	}
	return n.newCall(ctx, s, key), nil
}

func (n *Node) callOn(ctx context.Context, to lockstep.Key, addrs []string, id protocol.ID) (network.Stream, error) {
	wait := dialTimeout
	if n.relays != nil {
		wait = joinPatience
	}
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for {
		switch s, err := n.dial(patience, n.InviteAt(to, Token{}, addrs).peer(), id); {
		case err == nil:
			return s, nil
		case isOtherVersion(err) && n.mismatchOf(peerOf(to)) != SameVersion:
			return nil, ErrNeedsUpdate
		case !sleep(patience, 2*redialPause):
			return nil, cmp.Or(ctx.Err(), errUnreachable)
		}
	}
}

// InviteAt is the way to a seat whose token was agreed otherwise, at a host who is in the lobby or at the given addresses.
func (n *Node) InviteAt(host lockstep.Key, token Token, addrs []string) Invite {
	s, _ := n.lobby.roster.find(host)
	return Invite{Host: host, Token: token, addrs: slices.Concat(storedPeer(host, addrs).Addrs, s.addrs)}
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

// Welcome says that the peer has shown a token, and so may learn this node's address.
func (c *Call) Welcome() { c.node.welcome(c.stream.Conn()) }

// Offend counts something false or malformed against the peer. One that keeps it up is cut off.
func (c *Call) Offend() { c.node.offend(peerOf(c.Peer)) }

func (c *Call) write(kind byte, body []byte) error {
	for rest, full := append([]byte{kind}, body...), true; full; {
		size := min(len(rest), lockstep.MaxFrame)
		_ = c.stream.SetWriteDeadline(time.Now().Add(c.Patience))
		if _, err := c.stream.Write(appendFrame(nil, rest[:size])); err != nil {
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
	var message []byte
	for full := true; full; {
		_ = c.stream.SetReadDeadline(time.Now().Add(c.Patience))
		frame, err := readFrame(c.stream)
		if c.dialled {
			err = dropIfSilent(c.stream, err)
		}
		if err != nil {
			return value, err
		}
		if message, full = append(message, frame...), len(frame) == lockstep.MaxFrame; len(message) > max(limit, leastLimit)+1 {
			c.Offend()
			return value, fmt.Errorf("the message is larger than %d bytes", limit)
		}
	}
	if len(message) > 0 && message[0] == refusalMessage {
		why, _ := canon.Read[Refusal](message[1:]) // it is a refusal all the same
		return value, cmp.Or(why, ErrFailed)
	}
	if value, err = canon.Read[T](message[min(1, len(message)):]); err != nil {
		c.Offend()
	}
	return value, err
}
