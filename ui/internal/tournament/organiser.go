package tournament

import (
	"context"
	"sync"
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

// An Organiser signs a tournament's chain. Its methods are safe for concurrent use, and wait for the disk.
type Organiser struct {
	ctx      context.Context
	home     *home.Home
	chain    *chain
	complain func(error)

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

// sign needs the chain's lock.
func (o *Organiser) sign(d tourney.Decision) error {
	if o.ctx.Err() != nil {
		return errNotOrganiser
	}
	o.step(o.machine.Signed)
	return o.chain.append(o.state().Sign(o.home.Identity, d))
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
	for {
		var due []tourney.Decision
		o.step(func(now time.Time) { due = o.machine.Due(o.state(), now) })
		if len(due) == 0 {
			return nil
		}
		for _, d := range due {
			if err := o.sign(d); err != nil {
				return err
			}
		}
	}
}

// decide signs what the organiser has chosen, once no player is likely to hold more of the chain.
func (o *Organiser) decide(choose func(*tourney.Tournament) (tourney.Decision, error)) error {
	o.chain.Lock()
	defer o.chain.Unlock()
	for !o.machine.MaySign(o.state(), time.Now()) {
		if o.state() == nil || o.ctx.Err() != nil {
			return message.Errorf("the tournament has yet to come back from its players")
		}
		o.chain.Unlock()
		wait.Sleep(o.ctx, revisitAfter/4)
		o.chain.Lock()
	}
	d, err := choose(o.state())
	if err != nil {
		return err
	}
	return o.sign(d)
}

func (o *Organiser) order(d tourney.Decision) error {
	return o.decide(func(*tourney.Tournament) (tourney.Decision, error) { return d, nil })
}

// Start draws the first round.
func (o *Organiser) Start() error { return o.decide(attend.Start) }

// Rule gives a game of any round a score, whatever its record says. Undecided takes a ruling back.
func (o *Organiser) Rule(board tourney.Board, score tourney.Score) error {
	return o.decide(func(state *tourney.Tournament) (d tourney.Decision, err error) {
		o.step(func(time.Time) { d, err = o.machine.Rule(state, board, score) })
		return d, err
	})
}

// Replay has a game of the current round played anew. Its first match then counts for nothing.
func (o *Organiser) Replay(board tourney.Board) error {
	return o.order(tourney.Decision{Replay: &board})
}

// Remove withdraws a player, who may enter again unless blocked.
func (o *Organiser) Remove(player lockstep.Key) error {
	return o.order(tourney.Decision{Withdraw: &player})
}

// Finish ends the tournament as it stands.
func (o *Organiser) Finish() error { return o.order(tourney.Decision{End: true}) }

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

// AwaitingRulings lists the games that only the organiser can settle. It does not wait for the disk.
func (o *Organiser) AwaitingRulings() []attend.Case {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.state() == nil {
		return nil
	}
	return o.machine.Cases(o.state())
}
