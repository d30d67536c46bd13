package postman

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/post"
	"rookery/ui/internal/wait"
)

// In a call the two take turns to send what they have for each other. Each bundle shows that the one before has been
// stored, and the call ends with an empty one.
const service p2p.Service = "post"

const (
	// maxPieces bounds a bundle, which has to be read and stored within a call's patience.
	maxPieces = 16
	maxTurns  = 200

	maxTries    = 3
	recallPause = 200 * time.Millisecond
)

type bundle struct {
	Sealed [][]byte `cbor:"1,keyasint,omitempty"`
}

// A talk is one side of a call.
type talk struct {
	office  post.Office
	call    *p2p.Call
	queue   []post.Piece
	unacked []post.Piece
}

func (t *talk) say() error {
	if len(t.queue) == 0 {
		t.queue = t.office.Outgoing(t.call.Peer, post.News, lockstep.Directly)
	}
	n := min(len(t.queue), maxPieces)
	t.unacked, t.queue = t.queue[:n], t.queue[n:]
	var b bundle
	for _, piece := range t.unacked {
		b.Sealed = append(b.Sealed, piece.Sealed)
	}
	return p2p.Send(t.call, b)
}

// hear reports whether the other had anything to send.
func (t *talk) hear() (more bool, _ error) {
	b, err := p2p.Receive[bundle](t.call, maxPieces*p2p.MaxMail)
	if err != nil {
		return false, err
	}
	for _, piece := range t.unacked {
		if err := piece.Left(lockstep.Directly); err != nil {
			return false, err
		}
	}
	for _, sealed := range b.Sealed[:min(len(b.Sealed), maxPieces)] {
		switch r, err := t.office.Read(t.call.Peer, sealed, lockstep.Directly, 0); {
		case post.IsPassing(err):
			return false, err
		case r.Reply != nil:
			t.queue = append(t.queue, post.Unnoted(*r.Reply))
		case err != nil:
			slog.Info("letter refused", "peer", t.call.Peer.Fingerprint())
		}
	}
	return len(b.Sealed) > 0, nil
}

// run goes on until an empty bundle answers an empty one.
func (t *talk) run() error {
	for range maxTurns {
		if err := t.say(); err != nil {
			return err
		}
		if more, err := t.hear(); err != nil || !more && len(t.unacked) == 0 {
			return err
		}
	}
	return nil
}

// call exchanges letters with a player who is online. Reach ends the dialling, and ctx the call.
// A call that breaks is made again, as a program that has just started may have its first connection replaced.
func (p *Postman) call(ctx, reach context.Context, to lockstep.Key, urge post.Urge) error {
	for try := 1; ; try++ {
		if err := p.callOnce(ctx, reach, to, urge); err == nil || reach.Err() != nil || try == maxTries {
			return err
		}
		wait.Sleep(reach, recallPause)
	}
}

func (p *Postman) callOnce(ctx, reach context.Context, to lockstep.Key, urge post.Urge) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	giveUp := context.AfterFunc(reach, cancel)
	c, err := p.network.Node.Call(ctx, to, p.routes.addrsOf(to), service)
	giveUp()
	if err != nil {
		return err
	}
	defer c.Close()
	c.DropSilent = false // a live match may be on the connection
	p.noteOwn()
	office := p.Office()
	return (&talk{office: office, call: c, queue: append(office.Outgoing(to, urge, lockstep.Directly), office.Card(to)...)}).run()
}

// serve answers neither the blocked, nor a stranger from afar.
func (p *Postman) serve(c *p2p.Call) {
	office := p.Office()
	if office.Home.Settings.Get().Blocks(c.Peer) || !c.Neighbour && !office.Knows(c.Peer) {
		return
	}
	t := &talk{office: office, call: c}
	for turn := range maxTurns {
		more, err := t.hear()
		if err != nil {
			return
		}
		if turn == 0 {
			p.met(c.Peer)
			// What lies at a mailbox is handed over too, as the caller may not know of that.
			t.queue = slices.Concat(t.queue, office.Outgoing(c.Peer, post.Undelivered, lockstep.Directly), office.Card(c.Peer))
		}
		if t.say() != nil || !more && len(t.unacked) == 0 {
			c.AwaitEnd()
			return
		}
	}
}
