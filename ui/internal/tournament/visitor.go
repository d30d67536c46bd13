package tournament

import (
	"context"
	"errors"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/wait"
)

const (
	bulletinSize = 256 << 10 // and one more entry
	revisitAfter = 200 * time.Millisecond
	// Only a late ruling can follow the end, or the other officer's chain.
	afterTheEnd = 3 * attend.VisitLasts
)

// A bulletin answers a visit.
type bulletin struct {
	Entries []tourney.Entry `cbor:"1,keyasint,omitempty"`
	More    bool            `cbor:"2,keyasint,omitempty"`
	Refusal p2p.Refusal     `cbor:"3,keyasint,omitempty"` // of the wish or the record
	// Left is how long the visitor has to get ready or make a first move, if it has a game.
	Left    *lockstep.Millis `cbor:"4,keyasint,omitempty"`
	Differs *difference      `cbor:"5,keyasint,omitempty"`
	// Elsewhere says that nothing has been done about the visit, as another officer is in the chair.
	Elsewhere bool            `cbor:"6,keyasint,omitempty"`
	Waits     bool            `cbor:"7,keyasint,omitempty"` // the wish, for the organiser's approval
	Elapsed   lockstep.Millis `cbor:"8,keyasint,omitempty"` // of an arena
}

var errBadBulletin = message.Errorf("the organiser's news was not taken")

// A visitor fetches the chain, and hands in this home's wishes and records. The organiser's own home has one too.
type visitor struct {
	*Tournament
	poke wait.Signal // the organiser should hear from this home
}

// noteMatch takes up a match of an earlier run, or one that has been changed or mended while it was closed.
func (t *visitor) noteMatch(s library.Summary) {
	t.mu.Lock()
	belongs := !s.Details.Imported && t.entrant.Note(s.ID, s.Terms.Pairing)
	t.mu.Unlock()
	if belongs {
		t.service.changed.Fire()
		t.poke.Fire()
	}
}

func (t *visitor) run() {
	for searched := false; t.ctx.Err() == nil; {
		if !searched && t.State() != nil {
			searched = true
			all, _ := t.service.network.Home.Library.All() // History reports a folder that cannot be read
			for _, s := range all {
				t.noteMatch(s)
			}
		}
		b, err := t.visit()
		switch state := t.State(); {
		case err != nil:
			wait.Sleep(t.ctx, 2*revisitAfter)
		case b.More:
		case state != nil && state.Over:
			wait.Sleep(t.ctx, afterTheEnd)
		default:
			wait.Sleep(t.ctx, revisitAfter)
		}
	}
}

// visit is cut short by a change of the chair, and by a poke unless it asks for something. That is no failure.
func (t *visitor) visit() (bulletin, error) {
	poked, chair := t.poke.Next(), t.chain.chair()
	v, handIn := t.nextVisit()
	ctx, cancel := wait.While(t.ctx, t.Changed, func() bool { return t.chain.chair() == chair })
	defer cancel()
	if !v.Asks() {
		go func() {
			wait.For(ctx, poked)
			cancel()
		}()
	}
	b, err := t.call(ctx, chair, v)
	if ctx.Err() != nil {
		return b, nil
	}
	t.update(func() {
		t.reached = err == nil
		if errors.Is(err, p2p.ErrRefused) || errors.Is(err, errBadBulletin) {
			t.problem = err
		}
		if err == nil && !b.Elsewhere && !b.More {
			t.take(b, v, handIn)
		}
	})
	return b, err
}

// take is for the chair's whole answer. It needs the lock.
func (t *visitor) take(b bulletin, v attend.Visit, handIn *attend.Match) {
	if b.Left != nil {
		t.entrant.SetLeft(b.Left.Duration(), time.Now())
	}
	t.entrant.SetElapsed(b.Elapsed, time.Now())
	if b.Refusal != 0 {
		t.problem = message.Errorf("the organiser refused: %w", b.Refusal)
	}
	t.waits = b.Waits
	if !b.Waits {
		t.entrant.Answered(v)
	}
	if v.Record != nil {
		t.entrant.HandedIn(*handIn)
	}
	t.succession.answered(t.Organising())
}

func (t *visitor) nextVisit() (attend.Visit, *attend.Match) {
	n := t.service.network
	var matches []attend.Match
	for _, id := range t.matches() {
		matches = append(matches, matchIn(n.Home, id))
	}
	t.mu.Lock()
	state := t.State()
	v, handIn := t.entrant.NextVisit(state, n.Name(), matches)
	v.WantsChair = t.succession.asks && !t.Organising() && !t.isOver()
	t.mu.Unlock()
	if state != nil && len(state.Played) == 0 {
		v.Rating = t.service.ratingOf(state.Conditions.Game, n.Home.Key())
	}
	if v.Wish != attend.ToEnter && v.Name == (home.Settings{}).PlayerName() {
		v.Name = "" // a run that was given no name changes none
	}
	if handIn == nil {
		return v, nil
	}
	stored, _ := n.Home.Library.Archive.Read(handIn.ID) // the organiser refuses what cannot be read
	if v.Record = lockstep.Share(stored.Items); len(v.Record) > tourney.MaxRecord {
		v.Record = nil
		t.update(func() {
			t.entrant.HandedIn(*handIn)
			t.problem = message.Errorf("the match is too long to hand in: ask the organiser to rule on it")
		})
	}
	return v, handIn
}

// matchIn spares an open match the replay of its file.
func matchIn(h *home.Home, id lockstep.MatchID) attend.Match {
	if t := h.Matches.Table(id); t != nil {
		v := t.View()
		return attend.Match{
			ID: id, Terms: v.Terms, Result: v.Result, Open: true, Linked: v.Linked, OwesFirstMove: t.OwesFirstMove(),
		}
	}
	s, _ := h.Library.Summary(id) // one that cannot be read belongs to no game
	return attend.Match{ID: id, Terms: s.Terms, Result: s.Result}
}

func (t *visitor) call(ctx context.Context, officer lockstep.Key, v attend.Visit) (b bulletin, _ error) {
	if officer == t.service.network.Home.Key() {
		b, _ = t.organiser.receive(ctx, officer, v)
		return b, nil
	}
	c, err := t.service.network.Node.Call(ctx, officer, nil, service)
	if err != nil {
		return b, err
	}
	defer c.Close()
	if err = p2p.Send(c, v); err == nil {
		b, err = p2p.Receive[bulletin](c, 2*bulletinSize+tourney.MaxEntry)
	}
	if b.Differs != nil {
		return bulletin{Elsewhere: true}, t.chain.reconcile(c, *b.Differs)
	}
	if len(b.Entries) == 0 {
		return b, err
	}
	t.chain.Lock()
	defer t.chain.Unlock()
	if t.chain.weight().Head != v.Head {
		// The other officer has been quicker.
		return bulletin{More: true}, err
	}
	if err := t.chain.append(b.Entries...); err != nil {
		return b, message.Errorf("%w: %w", errBadBulletin, err)
	}
	return b, nil
}
