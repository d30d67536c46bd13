// Package rematch is the talk about a next match, as a state machine. It does no I/O and reads no clock: the caller
// carries stances, opens and takes seats, and says what time it is.
package rematch

import (
	"cmp"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

const (
	// StepLasts is the usual time for each step.
	StepLasts = 105 * time.Second
	// GoneAfter is how long the finished match's link may be down before the opponent counts as having left.
	GoneAfter = 3 * time.Second
)

// A Step is where the talk about the next match stands.
type Step string

// The steps. Each of the first four lasts 1 minute 45 seconds.
const (
	YouChoose    Step = "choose"
	TheyChoose   Step = "wait"
	YouProposed  Step = "proposed"
	TheyProposed Step = "offered"
	Seating      Step = "seating"
	Agreed       Step = "agreed"
	Closed       Step = "closed"
)

// A State is what a screen shows of the talk.
type State struct {
	Step     Step
	Deadline time.Time
	Asked    bool // the one who does not choose has asked to
	Wished   bool // the one who does not choose has asked for the same match again
	CanPass  bool // the choice can still be handed over, or asked for
	Proposal lockstep.Conditions
	Changed  bool             // the proposal is not the same match with the colours swapped
	Match    lockstep.MatchID // once it is agreed
	Why      error            // it is closed
}

// Differs reports that the player has to be told something new.
func (s State) Differs(other State) bool {
	return s.Step != other.Step || s.Asked != other.Asked || s.Wished != other.Wished
}

// Granted reports that the proposal is the match that the player has wished for, and so needs no second press.
func (s State) Granted() bool { return s.Step == TheyProposed && s.Wished && !s.Changed }

// A Proposal is a seat that its maker holds for the other player.
type Proposal struct {
	Token      [16]byte            `cbor:"1,keyasint"`
	Conditions lockstep.Conditions `cbor:"2,keyasint"`
}

// A Stance is all that one player has said. It only ever grows, so it can be repeated until it arrives.
type Stance struct {
	Match    lockstep.MatchID `cbor:"1,keyasint"`
	Passes   bool             `cbor:"2,keyasint,omitempty"` // the first to choose lets the other; the other asks to
	Proposal *Proposal        `cbor:"3,keyasint,omitempty"`
	Left     bool             `cbor:"4,keyasint,omitempty"`
	Wishes   bool             `cbor:"5,keyasint,omitempty"` // for the same match again
}

// A Talk is one player's side. It is not safe for concurrent use.
type Talk struct {
	catalogue lockstep.Catalogue
	match     lockstep.View
	opponent  lockstep.Player
	lasts     time.Duration

	own, theirs   Stance
	seating       bool
	agreed        *lockstep.MatchID
	ended         error
	since, linked time.Time
}

var (
	errYouLeft  = message.Errorf("you have left")
	errTheyLeft = message.Errorf("your opponent has left")
	errTimeUp   = message.Errorf("the time for a rematch has run out")
)

// CanFollow reports that a match between two homes may be followed by another.
func CanFollow(v lockstep.View) bool {
	return v.Result.Over() && v.Terms.Pairing == nil && v.Report == ""
}

// Begin gives each step the same time.
func Begin(catalogue lockstep.Catalogue, v lockstep.View, self lockstep.Key, lasts time.Duration, now time.Time) *Talk {
	return &Talk{
		catalogue: catalogue, match: v, opponent: v.Terms.Opponent(self), lasts: lasts,
		own: Stance{Match: v.ID}, since: now, linked: now,
	}
}

// See takes the finished match as it now is: later evidence can change the winner.
func (t *Talk) See(v lockstep.View) { t.match = v }

// Stance is what the opponent is to be told.
func (t *Talk) Stance() Stance { return t.own }

// Ended says why any seat that is in play must be given up. It is nil until then.
func (t *Talk) Ended() error { return t.ended }

// State is the step now.
func (t *Talk) State() State {
	v, first, second := t.match, t.own, t.theirs
	leader := v.Terms.Players[lockstep.Host]
	if winner := v.Result.Outcome.Winner; winner != engine.Nobody {
		leader = v.Players[winner]
	}
	leads := leader.Key != t.opponent.Key
	if !leads {
		first, second = second, first
	}
	s := State{Step: TheyChoose, Deadline: t.since.Add(t.lasts), Asked: second.Passes && !first.Passes}
	chooses := leads != first.Passes
	s.Wished = chooses && t.theirs.Wishes || !chooses && t.own.Wishes
	switch {
	case t.agreed != nil:
		s.Step, s.Match = Agreed, *t.agreed
	case t.seating:
		s.Step = Seating
	case t.ended != nil && t.own.Left:
		s.Step, s.Why = Closed, t.ended
	case t.own.Proposal != nil:
		s.Step, s.Proposal = YouProposed, t.own.Proposal.Conditions
	case t.theirs.Proposal != nil && !chooses:
		s.Step, s.Proposal = TheyProposed, t.theirs.Proposal.Conditions
		s.Changed = !s.Proposal.Equal(v.Swapped(t.opponent.Key))
	case chooses:
		s.Step, s.CanPass = YouChoose, leads
	default:
		s.CanPass = !leads && !t.own.Passes
	}
	return s
}

// change gives each new step its full time.
func (t *Talk) change(now time.Time, f func()) {
	before := t.State()
	f()
	if after := t.State(); after.Differs(before) {
		t.since = now
	}
}

// Pass lets the opponent choose, or asks to choose, whichever this player can do.
func (t *Talk) Pass(now time.Time) error {
	if !t.State().CanPass {
		return message.Errorf("the choice cannot change hands now")
	}
	t.change(now, func() { t.own.Passes = true })
	return nil
}

// Wish asks whoever chooses for the same match again. A proposal may have crossed it.
func (t *Talk) Wish(now time.Time) error {
	if step := t.State().Step; step != TheyChoose && step != TheyProposed {
		return message.Errorf("there is nobody to ask now")
	}
	t.change(now, func() { t.own.Wishes = true })
	return nil
}

// MayPropose is asked before a seat is opened.
func (t *Talk) MayPropose() error {
	if t.State().Step != YouChoose || t.ended != nil {
		return message.Errorf("it is not for you to propose now")
	}
	return nil
}

// Propose offers that seat. Seated must follow.
func (t *Talk) Propose(p Proposal, now time.Time) { t.change(now, func() { t.own.Proposal = &p }) }

// Accept gives the seat to be taken. Seated must follow.
func (t *Talk) Accept(now time.Time) (Proposal, error) {
	if t.State().Step != TheyProposed || t.ended != nil {
		return Proposal{}, message.Errorf("nothing is proposed")
	}
	t.change(now, func() { t.seating = true })
	return *t.theirs.Proposal, nil
}

// Seated says what came of a seat. Once one is in play only this closes the talk, so that no match is made and then denied.
func (t *Talk) Seated(id lockstep.MatchID, failure error, now time.Time) {
	t.change(now, func() {
		t.seating, t.own.Left, t.ended = false, failure != nil, cmp.Or(t.ended, failure)
		if failure == nil {
			t.agreed = &id
		}
	})
}

// Leave ends the talk.
func (t *Talk) Leave(now time.Time) { t.end(errYouLeft, now) }

func (t *Talk) end(why error, now time.Time) {
	t.change(now, func() {
		t.ended = cmp.Or(t.ended, why)
		t.own.Left = t.own.Left || t.agreed == nil && t.own.Proposal == nil && !t.seating
	})
}

// Tick watches the time and the link.
func (t *Talk) Tick(now time.Time) {
	if t.match.Linked {
		t.linked = now
	}
	switch s := t.State(); {
	case s.Step == Agreed || s.Step == Seating || t.ended != nil:
	case now.After(s.Deadline):
		t.end(errTimeUp, now)
	case now.Sub(t.linked) > GoneAfter:
		t.end(errTheyLeft, now)
	}
}

// Hear takes the opponent's stance.
func (t *Talk) Hear(theirs Stance, now time.Time) {
	var why error
	s := t.State()
	t.change(now, func() {
		t.theirs.Wishes = t.theirs.Wishes || theirs.Wishes
		// What has been shown to the player cannot be changed.
		t.theirs.Passes = t.theirs.Passes || theirs.Passes && s.Step != TheyProposed
		if t.theirs.Proposal == nil && theirs.Proposal != nil {
			if why = theirs.Proposal.Conditions.Check(t.catalogue); why == nil {
				t.theirs.Proposal = theirs.Proposal
			}
		}
	})
	switch {
	case theirs.Left && s.Deadline.Sub(now) < GoneAfter:
		t.end(errTimeUp, now)
	case theirs.Left:
		t.end(errTheyLeft, now)
	case why != nil:
		t.end(why, now)
	}
}
