package app

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/p2p"
)

const (
	// visitLasts is how long the organiser holds a visit for which it has no news.
	visitLasts   = 3 * time.Second
	bulletinSize = 256 << 10 // and one more entry
	revisitAfter = 200 * time.Millisecond
)

// A wish is what a player asks of the organiser.
type wish uint8

const (
	noWish wish = iota
	toEnter
	toWithdraw
)

// An attendance is what a player is doing about its game in the current round.
type attendance uint8

const (
	busy attendance = iota
	waiting
	atTheBoard
)

// Whoever attends a tournament keeps calling on its organiser. Each visit says all, so none depends on another.
type visit struct {
	Tournament tourney.ID  `cbor:"1,keyasint"`
	Length     uint32      `cbor:"2,keyasint,omitempty"` // of the visitor's chain
	Head       engine.Hash `cbor:"3,keyasint,omitzero"`
	Wish       wish        `cbor:"4,keyasint,omitempty"`
	Name       string      `cbor:"5,keyasint,omitempty"`
	Attendance attendance  `cbor:"6,keyasint,omitempty"`
	Record     []byte      `cbor:"7,keyasint,omitempty"`
}

func (v visit) asks() bool { return v.Wish != noWish || v.Record != nil }

// A bulletin answers a visit.
type bulletin struct {
	Entries []tourney.Entry `cbor:"1,keyasint,omitempty"`
	More    bool            `cbor:"2,keyasint,omitempty"`
	Refusal string          `cbor:"3,keyasint,omitempty"` // of the wish or the record
}

// keepInTouch fetches the chain, and hands in this home's wishes and records.
func (t *Tournament) keepInTouch() {
	for searched := false; t.ctx.Err() == nil; {
		if !searched && t.State() != nil {
			searched = true
			t.findMatches()
		}
		poked := t.poke.Next()
		v, done := t.nextVisit()
		ctx, cancel := context.WithCancel(t.ctx)
		if !v.asks() {
			go func() {
				select {
				case <-poked:
					cancel()
				case <-ctx.Done():
				}
			}()
		}
		b, err := t.call(ctx, v)
		interrupted := ctx.Err() != nil
		if cancel(); !interrupted {
			t.absorb(b, err, done)
		}
		if state := t.State(); err != nil && !interrupted {
			pause(t.ctx, 2*revisitAfter)
		} else if !b.More && state != nil && state.Over {
			// Only a late ruling can follow.
			pause(t.ctx, 3*visitLasts)
		} else if !b.More {
			pause(t.ctx, revisitAfter)
		}
	}
}

// absorb calls done if the organiser has dealt with the visit, and its answer is all here.
func (t *Tournament) absorb(b bulletin, failure error, done func()) {
	t.update(func() {
		switch t.reached = failure == nil; {
		case errors.Is(failure, p2p.ErrRefused) || errors.Is(failure, errBadBulletin):
			t.problem = failure
		case failure != nil || b.More:
		case b.Refusal != "":
			t.problem = errors.New("the organiser refused: " + lockstep.PlainText(b.Refusal, lockstep.MaxChat))
			done()
		default:
			done()
		}
	})
}

var errBadBulletin = errors.New("the organiser's news was not taken")

func (t *Tournament) call(ctx context.Context, v visit) (b bulletin, _ error) {
	if t.Organising() {
		return t.receive(ctx, t.organiser, v)
	}
	c, err := t.network.node.Call(ctx, t.organiser, nil, p2p.Tourney)
	if err != nil {
		return b, err
	}
	defer c.Close()
	if err = p2p.Send(c, v); err == nil {
		b, err = p2p.Receive[bulletin](c, 2*bulletinSize+tourney.MaxEntry)
	}
	t.writing.Lock()
	defer t.writing.Unlock()
	for _, e := range b.Entries {
		if err := t.append(e); err != nil {
			return b, fmt.Errorf("%w: entry %d: %w", errBadBulletin, len(t.chain)+1, err)
		}
	}
	return b, err
}

func (n *Network) serveVisit(c *p2p.Call) {
	v, err := p2p.Receive[visit](c, tourney.MaxEntry)
	t := n.Tournament()
	if err != nil || t == nil || t.ID != v.Tournament || !t.Organising() {
		return
	}
	b, err := t.receive(t.ctx, c.Peer, v)
	if err != nil {
		c.Refuse(err)
	} else if p2p.Send(c, b) == nil && len(b.Entries) > 0 && c.AwaitEnd() {
		t.delivered(c.Peer, int(v.Length)+len(b.Entries))
	}
}

// receive is the organiser's side of a visit.
func (t *Tournament) receive(ctx context.Context, from lockstep.Key, v visit) (b bulletin, _ error) {
	changed := t.Changed()
	t.writing.Lock()
	// A copy of the organiser's home that is restored or used elsewhere may have signed another chain.
	if v.Length > 0 && (uint64(v.Length) > uint64(len(t.chain)) || sha256.Sum256(t.chain[v.Length-1]) != v.Head) {
		t.writing.Unlock()
		return b, errors.New("the organiser's copy of the tournament is older than this one, or differs from it")
	}
	if err := t.serve(from, v); err != nil {
		b.Refusal = err.Error()
	}
	t.writing.Unlock()
	for timeout := time.After(visitLasts); !v.asks() && t.State().Length == int(v.Length) && ctx.Err() == nil && timeout != nil; {
		select {
		case <-changed:
			changed = t.Changed()
		case <-timeout:
			timeout = nil
		case <-ctx.Done():
		}
	}
	t.writing.Lock()
	defer t.writing.Unlock()
	size := 0
	for _, e := range t.chain[v.Length:] {
		if b.More = size >= bulletinSize && from != t.organiser; b.More {
			break
		}
		b.Entries, size = append(b.Entries, e), size+len(e)
	}
	return b, nil
}
