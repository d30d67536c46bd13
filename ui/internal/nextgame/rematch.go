// Package nextgame is what follows a match: the talk about a rematch online, and the next layout on one device.
// The talk's rules are in package rematch.
package nextgame

import (
	"context"
	"sync"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/rematch"
	"rookery/p2p"
	"rookery/ui/internal/online"
	"rookery/ui/internal/table"
	"rookery/ui/internal/wait"
)

const (
	service     p2p.Service = "rematch"
	repeatAfter             = 250 * time.Millisecond
)

// A Service carries the talks that follow online matches.
type Service struct {
	network *online.Network
	talks   sync.Map // of each match's *Rematch
}

// Register starts the service.
func Register(n *online.Network) *Service {
	s := &Service{network: n}
	n.Node.Serve(service, s.serve)
	return s
}

func (s *Service) serve(c *p2p.Call) {
	theirs, err := p2p.Receive[rematch.Stance](c, lockstep.MaxFrame)
	held, _ := s.talks.Load(theirs.Match)
	if r, ok := held.(*Rematch); err == nil && ok && r.opponent == c.Peer {
		r.step(func(now time.Time) { r.talk.Hear(theirs, now) })
		_ = p2p.Send(c, struct{}{}) // the opponent repeats it
	}
}

// A Rematch runs one talk, whose table must stay open. Its methods are safe for concurrent use.
type Rematch struct {
	network  *online.Network
	table    *table.Table
	player   table.Player
	opponent lockstep.Key
	changed  wait.Signal
	ctx      context.Context // ends when the talk does
	end      context.CancelCauseFunc

	mu   sync.Mutex
	talk *rematch.Talk
}

// After begins the talk about the next match. It is nil where none can follow.
func (s *Service) After(t *table.Table) *Rematch { return s.after(t, rematch.StepLasts) }

func (s *Service) after(t *table.Table, lasts time.Duration) *Rematch {
	v, n := t.View(), s.network
	if t.Local() || !rematch.CanFollow(v) {
		return nil
	}
	self := n.Home.Key()
	r := &Rematch{
		network: n, table: t, player: t.Players()[v.Terms.SeatOf(self)], opponent: v.Terms.Opponent(self).Key,
		talk: rematch.Begin(games.Lookup, v, self, lasts, time.Now()),
	}
	r.ctx, r.end = context.WithCancelCause(n.Context)
	s.talks.Store(v.ID, r)
	running := n.Go(func() {
		defer s.talks.CompareAndDelete(v.ID, r)
		defer r.end(nil)
		r.run()
	})
	if !running {
		return nil
	}
	return r
}

// Changed is closed at the next change of state.
func (r *Rematch) Changed() <-chan struct{} { return r.changed.Next() }

// Usual is the same match with the colours swapped, as this player would host it.
func (r *Rematch) Usual() lockstep.Conditions { return r.table.View().Swapped(r.network.Home.Key()) }

// State is the step now.
func (r *Rematch) State() rematch.State {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.talk.See(r.table.View())
	return r.talk.State()
}

// step takes the machine through one step, and does what follows from it.
func (r *Rematch) step(f func(now time.Time)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.talk.See(r.table.View())
	state, stance := r.talk.State(), r.talk.Stance()
	f(time.Now())
	if why := r.talk.Ended(); why != nil {
		r.end(why)
	}
	if r.talk.State().Differs(state) || r.talk.Stance() != stance {
		r.changed.Fire()
	}
}

// Pass lets the opponent choose, or asks to choose, whichever this player can do.
func (r *Rematch) Pass() (err error) {
	r.step(func(now time.Time) { err = r.talk.Pass(now) })
	return err
}

// Wish asks for the same match again, and accepts it when it is proposed.
func (r *Rematch) Wish() (err error) {
	r.step(func(now time.Time) { err = r.talk.Wish(now) })
	return err
}

// Propose offers the next match, with this player as its host.
func (r *Rematch) Propose(conditions lockstep.Conditions) (err error) {
	r.step(func(time.Time) { err = r.talk.MayPropose() })
	if err != nil {
		return err
	}
	// This may start an engine, for which State must not wait.
	offer, err := r.network.Host.Reserve(r.opponent, online.NewSeek(conditions), online.Occasion{}, r.player)
	if err != nil {
		return err
	}
	r.step(func(now time.Time) {
		if err = r.talk.MayPropose(); err == nil {
			r.talk.Propose(rematch.Proposal{Token: offer.Seek.Token, Conditions: conditions}, now)
			r.seat(offer.Wait)
		}
	})
	if err != nil {
		offer.Withdraw()
	}
	return err
}

// Accept takes the seat that the opponent has proposed.
func (r *Rematch) Accept() (err error) {
	r.step(func(now time.Time) {
		var p rematch.Proposal
		if p, err = r.talk.Accept(now); err != nil {
			return
		}
		invite := r.network.Node.InviteAt(r.opponent, p.Token, r.table.Link().Addrs())
		r.seat(func(ctx context.Context) (lockstep.MatchID, error) {
			return r.network.Guest.Join(ctx, invite, &p.Conditions, r.player)
		})
	})
	return err
}

func (r *Rematch) seat(find func(context.Context) (lockstep.MatchID, error)) {
	r.network.Go(func() {
		id, err := find(r.ctx)
		r.step(func(now time.Time) { r.talk.Seated(id, err, now) })
	})
}

// Leave ends the talk, and tells the opponent.
func (r *Rematch) Leave() { r.step(r.talk.Leave) }

// run lets time pass, and tells the opponent each new stance.
func (r *Rematch) run() {
	for told := (rematch.Stance{Match: r.table.View().ID}); r.network.Context.Err() == nil; {
		changed := r.Changed()
		if r.State().Granted() {
			_ = r.Accept() // the talk has moved on
		}
		var step rematch.Step
		var own rematch.Stance
		r.step(func(now time.Time) {
			r.talk.Tick(now)
			step, own = r.talk.State().Step, r.talk.Stance()
		})
		if own != told && r.tell(own) == nil {
			told = own
		}
		if step == rematch.Agreed || step == rematch.Closed {
			return
		}
		wait.ForAtMost(r.network.Context, changed, repeatAfter)
	}
}

func (r *Rematch) tell(own rematch.Stance) error {
	ctx, cancel := context.WithTimeout(r.network.Context, rematch.GoneAfter)
	defer cancel()
	c, err := r.network.Node.Call(ctx, r.opponent, r.table.Link().Addrs(), service)
	if err != nil {
		return err
	}
	defer c.Close()
	if err = p2p.Send(c, own); err == nil {
		_, err = p2p.Receive[struct{}](c, 1)
	}
	return err
}
