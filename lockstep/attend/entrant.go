package attend

import (
	"bytes"
	"maps"
	"slices"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// The ways in which a player's tournament ends.
var (
	ErrOver      = message.Errorf("the tournament is over")
	ErrWithdrawn = message.Errorf("you are not in the tournament")
)

// An Entrant is whoever follows a tournament, with or without a place in it. It is not safe for concurrent use.
type Entrant struct {
	// Wish waits for the organiser's answer.
	Wish Wish
	// Claims is the player whose place it wishes to enter in, or zero for its own.
	Claims lockstep.Key
	// Ready says that the player would sit down now.
	Ready bool

	id       tourney.ID
	self     lockstep.Key
	deadline time.Time                            // for this player's game
	elapsed  lockstep.Millis                      // of an arena
	timed    time.Time                            // when that was so
	told     map[lockstep.MatchID]lockstep.Result // its own matches, with the results that the organiser has had
}

// NewEntrant knows of no match yet.
func NewEntrant(id tourney.ID, self lockstep.Key) *Entrant {
	return &Entrant{id: id, self: self, told: map[lockstep.MatchID]lockstep.Result{}}
}

// Asking reports that the organiser has yet to answer a wish.
func (e *Entrant) Asking() bool { return e.Wish != noWish }

// Note takes up a match of this player's, if it is one of the tournament's, and reports whether it is.
func (e *Entrant) Note(id lockstep.MatchID, pairing []byte) bool {
	belongs := bytes.Contains(pairing, e.id[:])
	if _, known := e.told[id]; belongs && !known {
		e.told[id] = lockstep.Result{}
	}
	return belongs
}

// Matches lists those that have been noted.
func (e *Entrant) Matches() []lockstep.MatchID { return slices.Collect(maps.Keys(e.told)) }

// Retell hands every result in again, for when the end of the chain that held them is gone.
func (e *Entrant) Retell() {
	for id := range e.told {
		e.told[id] = lockstep.Result{}
	}
}

// Follow takes a new state of the chain. The one before may be nil.
func (e *Entrant) Follow(before, next *tourney.Tournament, now time.Time) {
	was, _ := before.GameAt(e.self)
	if g, _ := next.GameAt(e.self); before == nil || g.Board != was.Board || g.Replays != was.Replays || before.Paused {
		e.SetLeft(next.Wait.Duration(), now)
	}
	e.SetElapsed(next.Elapsed, now)
}

// SetElapsed takes the organiser's word for how long an arena has run.
func (e *Entrant) SetElapsed(elapsed lockstep.Millis, now time.Time) {
	e.elapsed, e.timed = elapsed, now
}

// ArenaLeft is for how long an arena will go on pairing.
func (e *Entrant) ArenaLeft(state *tourney.Tournament, now time.Time) time.Duration {
	return state.Lasts().Duration() - ranOn(state, e.elapsed, now.Sub(e.timed)).Duration()
}

// SetLeft takes the organiser's word for how long is left.
func (e *Entrant) SetLeft(left time.Duration, now time.Time) { e.deadline = now.Add(left) }

// Left is how long this player has to get ready for its game, or at the board to make a first move.
func (e *Entrant) Left(now time.Time) time.Duration { return max(0, e.deadline.Sub(now)) }

// A Match is one of the player's own, as it now is.
type Match struct {
	ID     lockstep.MatchID
	Terms  lockstep.Terms
	Result lockstep.Result
	// Open says that it is on the board.
	Open, Linked, OwesFirstMove bool
}

func (m Match) attendance() Attendance {
	switch {
	case !m.Linked:
		return waiting
	case m.OwesFirstMove:
		return toBegin
	}
	return atTheBoard
}

// NextVisit lacks only the record of the match that is to be handed in, if there is one. The state may be nil.
func (e *Entrant) NextVisit(state *tourney.Tournament, name string, matches []Match) (v Visit, handIn *Match) {
	v = Visit{Tournament: e.id}
	if e.Ready {
		v.Attendance = waiting
	}
	if state == nil {
		return v, nil
	}
	// A wish waits for the charter, so that a rating in its game can go along.
	v.Length, v.Head, v.Wish = uint32(state.Length), state.Head, e.Wish
	if v.Wish == ToEnter {
		v.Name, v.Claims = name, e.Claims
	}
	// A borrowed device has a name of its own.
	if p, _ := state.At(e.self); !state.Over && p.Key == e.self && p.MayBecome(name) {
		v.Name = name
	}
	for _, m := range matches {
		switch g, belongs := state.GameOf(m.Terms); {
		case !belongs:
		case g.Open() && !m.Result.Over() && m.Open:
			v.Attendance = max(v.Attendance, m.attendance())
		case m.Result != e.told[m.ID] && g.Lacks(m.ID, m.Result):
			handIn = &m
		}
	}
	return v, handIn
}

// Answered says that the organiser has dealt with a visit.
func (e *Entrant) Answered(v Visit) {
	if e.Wish == v.Wish {
		e.Wish = noWish
	}
}

// HandedIn says that a match's result need not be again.
func (e *Entrant) HandedIn(m Match) { e.told[m.ID] = m.Result }

// NextGame gives the game to sit down to, if one is due, or says why none will be. The state may be nil.
func (e *Entrant) NextGame(state *tourney.Tournament) (_ tourney.Game, due bool, _ error) {
	g, paired := state.GameAt(e.self)
	switch {
	case state == nil:
		return g, false, nil
	case state.Over:
		return g, false, ErrOver
	case paired && g.Online():
		return g, true, nil
	}
	if p, _ := state.At(e.self); p.Withdrawn && !e.Asking() {
		return g, false, ErrWithdrawn
	}
	return g, false, nil
}
