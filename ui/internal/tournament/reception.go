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

// serve is for an officer, and for a home whose damaged chain may have made it one.
func (o *Organiser) serve(c *p2p.Call, v attend.Visit) {
	c.Welcome()
	if b, follows := o.receive(o.ctx, c.Peer, v); !follows {
		_ = o.chain.settle(c, nil) // the visitor calls again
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
	wait.Until(ctx, o.chain.changed.Next, func() bool { return o.chain.weight().Length > int(v.Length) })
	o.chain.Lock()
	defer o.chain.Unlock()
	state, entries := o.state(), o.chain.entries
	if !v.Follows(entries) || state == nil {
		return bulletin{More: true}, true
	}
	if o.inChair() {
		o.step(func(now time.Time) { o.tellTimes(&b, from, now) })
	}
	if from != o.home.Key() {
		b.Entries = page(entries[v.Length:])
		b.More = b.More || int(v.Length)+len(b.Entries) < len(entries)
	}
	return b, true
}

func (o *Organiser) tellTimes(b *bulletin, to lockstep.Key, now time.Time) {
	state := o.state()
	b.Elapsed = o.machine.Elapsed(state, now)
	if g, paired := state.GameAt(to); paired && g.Online() {
		b.Left = new(lockstep.Millis(o.machine.Left(state, g, g.SideAt(to), now).Milliseconds()))
	}
}

// take does what a visit asks, and says for how long it may then be held.
func (o *Organiser) take(from lockstep.Key, v attend.Visit) (_ bulletin, hold time.Duration, follows bool) {
	o.chain.Lock()
	defer o.chain.Unlock()
	if !v.Follows(o.chain.entries) || o.state() == nil {
		return bulletin{More: true}, revisitAfter, v.Follows(o.chain.entries)
	}
	if !o.inChair() {
		return bulletin{Elsewhere: true}, 0, true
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
	ofWish, waits := o.grantWish(from, v)
	// The visitor may only now be a player.
	o.step(heard)
	if v.WantsChair && o.state().IsOfficer(from) && from != o.home.Key() && !o.state().Over {
		ofWish = cmp.Or(ofWish, o.grant(tourney.Decision{Chair: &from}))
	}
	if waits {
		hold = time.Second
	}
	return bulletin{Refusal: cmp.Or(ofWish, ofRecord), Waits: waits}, hold, true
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

func (o *Organiser) grantWish(from lockstep.Key, v attend.Visit) (_ p2p.Refusal, waits bool) {
	if p, _ := o.state().At(from); v.Wish == attend.ToEnter && p.Withdrawn && o.home.Settings.Get().Blocks(from) {
		return p2p.ErrNotAdmitted, false
	}
	var d *tourney.Decision
	var err error
	o.step(func(now time.Time) { d, err = o.machine.Wished(o.state(), from, v, now) })
	switch {
	case errors.Is(err, attend.ErrWaits):
		return 0, true
	case d != nil:
		err = o.sign(*d)
	}
	return o.refusalOf(err), false
}

func (o *Organiser) grant(d tourney.Decision) p2p.Refusal { return o.refusalOf(o.sign(d)) }

func (o *Organiser) refusalOf(err error) p2p.Refusal {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, tourney.ErrFull):
		return p2p.ErrTournamentFull
	case errors.Is(err, tourney.ErrOver):
		return p2p.ErrTournamentOver
	case errors.Is(err, tourney.ErrStarted):
		return p2p.ErrEntryClosed
	case errors.Is(err, attend.ErrDeclined):
		return p2p.ErrNotAdmitted
	case errors.Is(err, attend.ErrMoved):
		return p2p.ErrPlaceMoved
	case errors.Is(err, errNotStored):
		o.complain(err)
		return p2p.ErrCannotSave
	}
	return p2p.ErrFailed
}
