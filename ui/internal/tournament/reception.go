package tournament

import (
	"cmp"
	"context"
	"errors"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/p2p"
	"rookery/ui/internal/wait"
)

func (o *Organiser) serve(c *p2p.Call) {
	v, err := p2p.Receive[attend.Visit](c, tourney.MaxEntry)
	if err != nil || v.Tournament != o.chain.id {
		return
	}
	c.Welcome()
	if b, follows := o.receive(o.ctx, c.Peer, v); !follows {
		_ = o.chain.takeBack(c) // the visitor calls again
	} else if p2p.Send(c, b) == nil && len(b.Entries) > 0 && c.AwaitEnd() {
		o.chain.Lock()
		defer o.chain.Unlock()
		o.step(func(time.Time) { o.machine.Delivered(c.Peer, int(v.Length)+len(b.Entries)) })
	}
}

// receive does nothing unless the visitor's chain follows the organiser's. It holds a visit until there is news for it.
func (o *Organiser) receive(ctx context.Context, from lockstep.Key, v attend.Visit) (b bulletin, follows bool) {
	b, hold, follows := o.take(from, v)
	if !follows {
		return bulletin{More: true}, false
	}
	ctx, cancel := context.WithTimeout(ctx, hold)
	defer cancel()
	wait.Until(ctx, o.chain.changed.Next, func() bool { return len(o.chain.snapshot()) > int(v.Length) })
	o.chain.Lock()
	defer o.chain.Unlock()
	state, entries := o.state(), o.chain.entries
	if !v.Follows(entries) || state == nil {
		return bulletin{More: true}, true
	}
	if g, paired := state.GameOfPlayer(from); paired && g.Open() {
		o.step(func(now time.Time) {
			b.Left = new(lockstep.Millis(o.machine.Left(state, g, g.SideOf(from), now).Milliseconds()))
		})
	}
	if from != o.chain.organiser {
		b.Entries = page(entries[v.Length:])
		b.More = b.More || int(v.Length)+len(b.Entries) < len(entries)
	}
	return b, true
}

// take does what a visit asks, and says for how long it may then be held.
func (o *Organiser) take(from lockstep.Key, v attend.Visit) (_ bulletin, hold time.Duration, follows bool) {
	o.chain.Lock()
	defer o.chain.Unlock()
	if !v.Follows(o.chain.entries) || o.state() == nil {
		return bulletin{More: true}, revisitAfter, v.Follows(o.chain.entries)
	}
	heard := func(now time.Time) { o.machine.Heard(o.state(), from, v, now) }
	o.step(heard)
	switch {
	case !v.Asks():
		return bulletin{}, attend.VisitLasts, true
	case !o.machine.MaySign(o.state(), time.Now()):
		return bulletin{More: true}, revisitAfter, true
	}
	ofRecord := o.takeRecord(from, v.Record)
	refusal := cmp.Or(o.grantWish(from, v), ofRecord)
	// The visitor may only now be a player.
	o.step(heard)
	return bulletin{Refusal: refusal}, 0, true
}

func (o *Organiser) takeRecord(from lockstep.Key, record []byte) p2p.Refusal {
	if record == nil {
		return 0
	}
	switch d, news, err := o.state().Report(from, record); {
	case err != nil:
		return p2p.ErrBadRecord
	case news:
		return o.grant(d)
	}
	return 0
}

func (o *Organiser) grantWish(from lockstep.Key, v attend.Visit) p2p.Refusal {
	switch d, needed := attend.Wished(o.state(), from, v); {
	case !needed:
		return 0
	case d.Admit != nil && o.home.Settings.Get().Blocks(from):
		return p2p.ErrNotAdmitted
	default:
		return o.grant(d)
	}
}

func (o *Organiser) grant(d tourney.Decision) p2p.Refusal {
	switch err := o.sign(d); {
	case err == nil:
		return 0
	case errors.Is(err, tourney.ErrFull):
		return p2p.ErrTournamentFull
	case errors.Is(err, tourney.ErrOver):
		return p2p.ErrTournamentOver
	case errors.Is(err, errNotStored):
		o.complain(err)
		return p2p.ErrCannotSave
	}
	return p2p.ErrFailed
}
