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
	toBegin // at the board, with its first move due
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
	Refusal p2p.Refusal     `cbor:"3,keyasint,omitempty"` // of the wish or the record
	// Left is how long the visitor has to get ready or make a first move, if it has a game.
	Left *lockstep.Millis `cbor:"4,keyasint,omitempty"`
	// Differs says that the visitor's chain is no part of the organiser's, whose marks follow.
	Differs bool        `cbor:"5,keyasint,omitempty"`
	Marks   []entryMark `cbor:"6,keyasint,omitempty"`
}

// keepInTouch fetches the chain, and hands in this home's wishes and records.
func (t *Tournament) keepInTouch() {
	for searched := false; t.ctx.Err() == nil; {
		if !searched && t.State() != nil {
			searched = true
			t.findMatches()
			t.storeNews(nil, t.State())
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
		cancel()
		if !interrupted {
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
		if b.Left != nil && !b.More {
			t.deadline = time.Now().Add(b.Left.Duration())
		}
		t.reached = failure == nil
		switch {
		case errors.Is(failure, p2p.ErrRefused) || errors.Is(failure, errBadBulletin):
			t.problem = failure
		case failure != nil || b.More:
		case b.Refusal != 0:
			t.problem = fmt.Errorf("the organiser refused: %w", b.Refusal)
			done()
		default:
			done()
		}
	})
}

var errBadBulletin = errors.New("the organiser's news was not taken")

func (t *Tournament) call(ctx context.Context, v visit) (b bulletin, _ error) {
	if t.Organising() {
		b, _ = t.receive(ctx, t.organiser, v)
		return b, nil
	}
	c, err := t.network.node.Call(ctx, t.organiser, nil, tourneyService)
	if err != nil {
		return b, err
	}
	defer c.Close()
	if err = p2p.Send(c, v); err == nil {
		b, err = p2p.Receive[bulletin](c, 2*bulletinSize+tourney.MaxEntry)
	}
	if b.Differs {
		return bulletin{More: true}, t.square(c, b.Marks)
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
	c.Welcome()
	if b, follows := t.receive(t.ctx, c.Peer, v); !follows {
		_ = t.takeBack(c) // the visitor calls again
	} else if p2p.Send(c, b) == nil && len(b.Entries) > 0 && c.AwaitEnd() {
		t.delivered(c.Peer, int(v.Length)+len(b.Entries))
	}
}

// holds reports that a visitor's chain is a part of this one. It needs the writing lock.
func (t *Tournament) holds(v visit) bool {
	return v.Length == 0 || uint64(v.Length) <= uint64(len(t.chain)) && sha256.Sum256(t.chain[v.Length-1]) == v.Head
}

// receive is the organiser's side of a visit. It does nothing unless the visitor's chain follows its own.
func (t *Tournament) receive(ctx context.Context, from lockstep.Key, v visit) (b bulletin, follows bool) {
	changed, wait := t.Changed(), visitLasts
	t.writing.Lock()
	switch {
	case !t.holds(v):
		t.writing.Unlock()
		return bulletin{More: true}, false
	case t.State() == nil:
		b.More, wait = true, revisitAfter
	default:
		t.noteVisit(from, v)
		b.More = v.asks() && !t.desk.maySign(t.State())
		if b.More {
			wait = revisitAfter
			break
		}
		b.Refusal = t.serve(from, v)
		t.noteVisit(from, v)
		if v.asks() || len(t.chain) > int(v.Length) {
			wait = 0
		}
	}
	t.writing.Unlock()
	for timeout := time.After(wait); wait > 0 && ctx.Err() == nil && len(t.entries()) <= int(v.Length); {
		select {
		case <-changed:
			changed = t.Changed()
		case <-timeout:
			wait = 0
		case <-ctx.Done():
		}
	}
	t.writing.Lock()
	defer t.writing.Unlock()
	if !t.holds(v) || t.State() == nil {
		return bulletin{More: true}, true
	}
	if g, paired := gameOf(t.State(), from); paired && g.Open() {
		b.Left = new(lockstep.Millis(t.desk.left(t.State(), g, g.SideOf(from)).Milliseconds()))
	}
	if from != t.organiser {
		b.Entries = page(t.chain[v.Length:])
		b.More = b.More || int(v.Length)+len(b.Entries) < len(t.chain)
	}
	return b, true
}
