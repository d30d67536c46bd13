package app

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
)

const (
	stepLasts = 105 * time.Second
	// goneAfter is how long the finished match's link may be down before the opponent counts as having left.
	goneAfter   = 3 * time.Second
	repeatAfter = 250 * time.Millisecond
)

// A RematchStep is where the talk about the next match stands.
type RematchStep string

// The steps. Each of the first four lasts 1 minute 45 seconds.
const (
	YouChoose    RematchStep = "choose"
	TheyChoose   RematchStep = "wait"
	YouProposed  RematchStep = "proposed"
	TheyProposed RematchStep = "offered"
	Seating      RematchStep = "seating"
	Agreed       RematchStep = "agreed"
	Closed       RematchStep = "closed"
)

// A RematchState is what a screen shows of the talk.
type RematchState struct {
	Step     RematchStep
	Deadline time.Time
	Asked    bool // the one who does not choose has asked to
	CanPass  bool // the choice can still be handed over, or asked for
	Proposal lockstep.Conditions
	Changed  bool             // the proposal is not the same match with the colours swapped
	Match    lockstep.MatchID // once it is agreed
	Why      error            // it is closed
}

// Words says where the talk stands, and how long is left.
func (s RematchState) Words(now time.Time) string {
	words := map[RematchStep]string{
		YouChoose: "You choose the next game", TheyChoose: "Your opponent chooses the next game",
		YouProposed: "You have proposed " + ConditionsWords(s.Proposal), TheyProposed: "Rematch? " + OfferWords(s.Proposal),
	}[s.Step]
	switch {
	case s.Step == Closed:
		return "No rematch: " + lockstep.PlainText(s.Why.Error(), lockstep.MaxChat) + "."
	case words == "":
		return "Starting the next match…"
	case s.Changed:
		words = "Changed rules: " + OfferWords(s.Proposal)
	case s.Asked && s.Step == YouChoose:
		words = "Your opponent asks to choose"
	case s.Asked && s.Step == TheyChoose:
		words = "You have asked to choose"
	}
	return fmt.Sprintf("%s (%s).", words, CountdownWords(s.Deadline.Sub(now)))
}

// A stance is all that one player has said. It only ever grows, so it can be repeated until it arrives.
type stance struct {
	Match    lockstep.MatchID `cbor:"1,keyasint"`
	Passes   bool             `cbor:"2,keyasint,omitempty"` // the first to choose lets the other; the other asks to
	Proposal *p2p.Seek        `cbor:"3,keyasint,omitempty"`
	Left     bool             `cbor:"4,keyasint,omitempty"`
}

// A Rematch is the talk that follows an online match, whose table must stay open. Its methods are safe for concurrent use.
type Rematch struct {
	table    *Table
	player   Player
	opponent lockstep.Player
	changed  Signal
	ctx      context.Context // ends when the talk does
	end      context.CancelCauseFunc
	lasts    time.Duration

	mu          sync.Mutex
	own, theirs stance
	seating     bool
	agreed      *lockstep.MatchID
	since       time.Time
}

var (
	errYouLeft = errors.New("you have left")
	errTimeUp  = errors.New("the time for a rematch has run out")
)

// Rematch begins the talk about the next match. It is nil where none can follow.
func (t *Table) Rematch() *Rematch { return t.rematch(stepLasts) }

func (t *Table) rematch(lasts time.Duration) *Rematch {
	v, n := t.View(), t.network
	if t.link == nil || !v.Result.Over() || v.Terms.Pairing != nil || v.Report != "" {
		return nil
	}
	seat := seatOf(v.Terms, n.home.Key())
	r := &Rematch{table: t, player: t.players[seat], opponent: v.Terms.Players[seat.Other()], lasts: lasts, own: stance{Match: v.ID}, since: time.Now()}
	r.ctx, r.end = context.WithCancelCause(n.ctx)
	n.locked(func() { n.rematches[v.ID] = r })
	if !n.spawn(r.run) {
		return nil
	}
	return r
}

// Changed is closed at the next change of state.
func (r *Rematch) Changed() <-chan struct{} { return r.changed.Next() }

// Usual is the same match with the colours swapped, as this player would host it.
func (r *Rematch) Usual() lockstep.Conditions {
	return Swapped(r.table.View(), r.table.network.home.Key())
}

// Swapped gives a match's conditions for a host who is to have the other colour.
func Swapped(v lockstep.View, host lockstep.Key) lockstep.Conditions {
	next := v.Terms.Conditions
	next.Colour = lockstep.HostIsWhite
	if v.Players[engine.White].Key == host {
		next.Colour = lockstep.HostIsBlack
	}
	return next
}

// State is the step now.
func (r *Rematch) State() RematchState {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state()
}

func (r *Rematch) state() RematchState {
	// Later evidence can change the winner, so it is looked up each time.
	v, first, second := r.table.View(), r.own, r.theirs
	leader := v.Terms.Players[lockstep.Host]
	if winner := v.Result.Outcome.Winner; winner != engine.Nobody {
		leader = v.Players[winner]
	}
	leads := leader.Key != r.opponent.Key
	if !leads {
		first, second = second, first
	}
	s := RematchState{Step: TheyChoose, Deadline: r.since.Add(r.lasts), Asked: second.Passes && !first.Passes}
	switch chooses := leads != first.Passes; {
	case r.agreed != nil:
		s.Step, s.Match = Agreed, *r.agreed
	case r.seating:
		s.Step = Seating
	case r.ctx.Err() != nil && r.own.Left:
		s.Step, s.Why = Closed, context.Cause(r.ctx)
	case r.own.Proposal != nil:
		s.Step, s.Proposal = YouProposed, r.own.Proposal.Conditions
	case r.theirs.Proposal != nil && !chooses:
		s.Step, s.Proposal = TheyProposed, r.theirs.Proposal.Conditions
		s.Changed = !s.Proposal.Equal(Swapped(v, r.opponent.Key))
	case chooses:
		s.Step, s.CanPass = YouChoose, leads
	default:
		s.CanPass = !leads && !r.own.Passes
	}
	return s
}

// change gives each new step its full time.
func (r *Rematch) change(f func(RematchState) error) error {
	r.mu.Lock()
	defer r.changed.Fire()
	defer r.mu.Unlock()
	before := r.state()
	err := f(before)
	if after := r.state(); after.Step != before.Step || after.Asked != before.Asked {
		r.since = time.Now()
	}
	return err
}

// Pass lets the opponent choose, or asks to choose, whichever this player can do.
func (r *Rematch) Pass() error {
	return r.change(func(s RematchState) error {
		if !s.CanPass {
			return errors.New("the choice cannot change hands now")
		}
		r.own.Passes = true
		return nil
	})
}

// Propose offers the next match, with this player as its host.
func (r *Rematch) Propose(conditions lockstep.Conditions) error {
	n := r.table.network
	return r.change(func(s RematchState) error {
		if s.Step != YouChoose || r.ctx.Err() != nil {
			return errors.New("it is not for you to propose now")
		}
		offer, err := n.offer(&Offer{only: &r.opponent.Key, player: r.player}, newSeek(conditions))
		if err != nil {
			return err
		}
		r.own.Proposal = &offer.seek
		r.seat(func() (lockstep.MatchID, error) { return offer.Wait(r.ctx) })
		return nil
	})
}

// Accept takes the seat that the opponent has proposed.
func (r *Rematch) Accept() error {
	n := r.table.network
	return r.change(func(s RematchState) error {
		if s.Step != TheyProposed || r.ctx.Err() != nil {
			return errors.New("nothing is proposed")
		}
		invite := n.node.InviteAt(r.opponent.Key, r.theirs.Proposal.Token, r.table.link.Addrs())
		r.seating = true
		r.seat(func() (lockstep.MatchID, error) { return n.Join(r.ctx, invite, &s.Proposal, r.player) })
		return nil
	})
}

// seat needs the lock. Once a seat is in play, only its outcome can close the talk, so that no match is made and then denied.
func (r *Rematch) seat(find func() (lockstep.MatchID, error)) {
	r.table.network.spawn(func() {
		id, err := find()
		r.end(err)
		_ = r.change(func(RematchState) error {
			r.seating, r.own.Left = false, err != nil
			if err == nil {
				r.agreed = &id
			}
			return nil
		})
	})
}

// Leave ends the talk, and tells the opponent.
func (r *Rematch) Leave() { r.close(errYouLeft) }

func (r *Rematch) close(why error) {
	r.end(why)
	_ = r.change(func(RematchState) error {
		r.own.Left = r.own.Left || r.agreed == nil && r.own.Proposal == nil && !r.seating
		return nil
	})
}

// run watches the time and the link, and tells the opponent each new stance.
func (r *Rematch) run() {
	n, linked, id := r.table.network, time.Now(), r.table.View().ID
	defer n.locked(func() { delete(n.rematches, id) })
	for told := (stance{Match: id}); n.ctx.Err() == nil; {
		changed := r.Changed()
		r.mu.Lock()
		s, own := r.state(), r.own
		r.mu.Unlock()
		if own != told && r.tell(own) == nil {
			told = own
		}
		if r.table.View().Linked {
			linked = time.Now()
		}
		switch {
		case s.Step == Agreed || s.Step == Closed:
			return
		case s.Step == Seating || r.ctx.Err() != nil:
		case time.Now().After(s.Deadline):
			r.close(errTimeUp)
		case time.Since(linked) > goneAfter:
			r.close(fmt.Errorf("%s has left", r.opponent.Label()))
		}
		select {
		case <-changed:
		case <-time.After(repeatAfter):
		}
	}
}

func (r *Rematch) tell(own stance) error {
	n := r.table.network
	ctx, cancel := context.WithTimeout(n.ctx, goneAfter)
	defer cancel()
	c, err := n.node.Call(ctx, r.opponent.Key, r.table.link.Addrs(), rematchService)
	if err != nil {
		return err
	}
	defer c.Close()
	if err = p2p.Send(c, own); err == nil {
		_, err = p2p.Receive[struct{}](c, 1)
	}
	return err
}

func (n *Network) serveRematch(c *p2p.Call) {
	theirs, err := p2p.Receive[stance](c, lockstep.MaxFrame)
	var r *Rematch
	n.locked(func() { r = n.rematches[theirs.Match] })
	if err != nil || r == nil || r.opponent.Key != c.Peer {
		return
	}
	var why error
	_ = r.change(func(s RematchState) error {
		// What has been shown to the player cannot be changed.
		r.theirs.Passes = r.theirs.Passes || theirs.Passes && s.Step != TheyProposed
		if r.theirs.Proposal == nil && theirs.Proposal != nil {
			if why = Playable(theirs.Proposal.Conditions); why == nil {
				r.theirs.Proposal = theirs.Proposal
			}
		}
		if theirs.Left && time.Until(s.Deadline) < goneAfter {
			why = errTimeUp
		} else if theirs.Left {
			why = fmt.Errorf("%s has left", r.opponent.Label())
		}
		return nil
	})
	_ = p2p.Send(c, struct{}{})
	if why != nil {
		r.close(why)
	}
}
