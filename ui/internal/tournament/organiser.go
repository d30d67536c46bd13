package tournament

import (
	"context"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/home"
	"rookery/ui/internal/wait"
)

// farewellPatience is how long an organiser waits for the players to fetch the end.
const farewellPatience = 15 * time.Second

var errNotOrganiser = message.Errorf("only the organiser can do that")

// An Organiser signs a tournament's chain, while this home is in the chair. Its methods are safe for concurrent use, and wait for the disk.
type Organiser struct {
	ctx      context.Context
	home     *home.Home
	chain    *chain
	complain func(error)
	ratingOf func(game string, device lockstep.Key) tourney.Rating

	draft    attend.Draft // under the chain's lock
	heldUp   atomic.Bool
	proposal atomic.Pointer[tourney.Draw]

	// The machine is read under either this lock or the chain's, and changed under both. This one is never held
	// through a write, so a screen may take it.
	mu      sync.Mutex
	machine *attend.Organiser
}

// step changes the machine. It needs the chain's lock.
func (o *Organiser) step(change func(now time.Time)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	change(time.Now())
}

func (o *Organiser) state() *tourney.Tournament { return o.chain.state.Load() }

func (o *Organiser) inChair() bool { return o.chain.chair() == o.home.Key() }

// sign needs the chain's lock.
func (o *Organiser) sign(d tourney.Decision) error {
	if o.ctx.Err() != nil || !o.inChair() {
		return errNotOrganiser
	}
	o.step(func(now time.Time) { d.Elapsed = o.machine.Signing(o.state(), now) })
	return o.chain.append(o.state().Sign(o.home.Identity, d))
}

// beginTerm forgets all that was seen in an earlier one. It needs the chain's lock.
func (o *Organiser) beginTerm() {
	o.step(func(now time.Time) { o.machine = attend.NewOrganiser(true, now) })
}

// run signs whatever falls due.
func (o *Organiser) run() {
	for o.ctx.Err() == nil {
		changed := o.chain.changed.Next()
		if err := o.signDue(); err != nil && o.ctx.Err() == nil {
			o.complain(err)
			wait.Sleep(o.ctx, time.Second)
		}
		wait.ForAtMost(o.ctx, changed, time.Second/2)
	}
}

func (o *Organiser) signDue() error {
	o.chain.Lock()
	defer o.chain.Unlock()
	for o.inChair() && o.state() != nil {
		due := o.due(o.state())
		if len(due) == 0 {
			o.propose()
			break
		}
		for _, d := range due {
			if err := o.sign(d); err != nil {
				return err
			}
		}
	}
	return nil
}

// due needs the chain's lock.
func (o *Organiser) due(state *tourney.Tournament) (due []tourney.Decision) {
	seeding, stale := attend.Seed(state, func(device lockstep.Key) tourney.Rating {
		return o.ratingOf(state.Conditions.Game, device)
	})
	if stale && o.machine.MaySign(state, time.Now()) {
		return []tourney.Decision{seeding}
	}
	// A large draw takes a moment, for which no screen should wait.
	o.draft.Of(state)
	o.step(func(now time.Time) { due = o.machine.Due(state, &o.draft, now) })
	return due
}

// propose needs the chain's lock.
func (o *Organiser) propose() {
	var proposal *tourney.Draw
	if draw, possible := o.draft.Of(o.state()); possible {
		proposal = &draw
	}
	state := o.state()
	heldUp := proposal == nil && len(state.Played) > 0 && state.RoundDone() && !state.Over && state.HeldUp()
	wasHeldUp := o.heldUp.Swap(heldUp)
	if !reflect.DeepEqual(proposal, o.proposal.Swap(proposal)) || wasHeldUp != heldUp {
		o.chain.changed.Fire()
	}
}

// Proposal is the draw that Start would sign, if there is one. It does not wait for the disk.
func (o *Organiser) Proposal() (_ tourney.Draw, waits bool) {
	if draw := o.proposal.Load(); draw != nil && o.state().RoundDone() && !o.state().Over {
		return *draw, true
	}
	return tourney.Draw{}, false
}

// HeldUp reports that those who sit out leave nobody to pair.
func (o *Organiser) HeldUp() bool { return o.heldUp.Load() }

// look reads the machine without waiting for the disk.
func look[T any](o *Organiser, read func(*tourney.Tournament, time.Time) T) (none T) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.state() == nil {
		return none
	}
	return read(o.state(), time.Now())
}

// AwaitFarewells waits briefly until every player who has not withdrawn holds the whole chain.
func (o *Organiser) AwaitFarewells(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, farewellPatience)
	defer cancel()
	for held := false; !held && ctx.Err() == nil; wait.Sleep(ctx, revisitAfter/4) {
		o.chain.Lock()
		held = o.machine.AllHold(o.state(), time.Now())
		o.chain.Unlock()
	}
}

// AwaitingRulings lists the games that only the organiser can settle.
func (o *Organiser) AwaitingRulings() []attend.Case {
	return look(o, func(state *tourney.Tournament, _ time.Time) []attend.Case { return o.machine.Cases(state) })
}

// Roll says where every player is.
func (o *Organiser) Roll() []attend.Presence {
	return look(o, func(state *tourney.Tournament, now time.Time) []attend.Presence { return o.machine.Roll(state, now) })
}

// Applicants lists those who wait to be let in.
func (o *Organiser) Applicants() []attend.Applicant {
	return look(o, func(_ *tourney.Tournament, now time.Time) []attend.Applicant { return o.machine.Applicants(now) })
}

func (o *Organiser) hears(device lockstep.Key) bool {
	return look(o, func(_ *tourney.Tournament, now time.Time) bool { return o.machine.Hears(device, now) })
}

func (o *Organiser) hasListened() bool {
	return look(o, func(state *tourney.Tournament, now time.Time) bool { return o.machine.HasListened(state, now) })
}
