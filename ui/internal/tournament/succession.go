package tournament

import (
	"slices"
	"time"

	"rookery/lockstep"

	"rookery/engine/message"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/wait"
)

// silentAfter is how long the chair may leave a visit unanswered before the other officer is tried.
const silentAfter = attend.VisitLasts + 2*time.Second

// A succession is how much this home wants the chair. It is under the tournament's lock.
type succession struct {
	asks     bool // even of an officer who is there
	standsIn bool // for one who is gone

	answer  time.Time // the chair's last
	visited time.Time // by somebody who cannot reach the chair either
}

// answered leaves the wish to stand in with a home that has the chair, whose entry a heavier chain may yet displace.
func (s *succession) answered(inChair bool) {
	s.answer, s.standsIn = time.Now(), s.standsIn && (inChair || s.asks)
}

// ChairSilent reports that whoever runs the tournament has not answered for some time.
func (t *Tournament) ChairSilent() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.Organising() && time.Since(t.succession.answer) > silentAfter
}

// MayTakeOver reports that this home is the officer who is not in the chair.
func (t *Tournament) MayTakeOver() bool {
	state := t.State()
	return state != nil && !state.Over && !t.Organising() && state.IsOfficer(t.service.network.Home.Key())
}

// TakeOver asks for the chair, and takes it if nobody answers.
func (t *Tournament) TakeOver() error {
	if !t.MayTakeOver() {
		return message.Errorf("only the deputy can take a tournament over, or the organiser from the deputy")
	}
	t.update(func() { t.succession.asks, t.succession.standsIn = true, true })
	t.visitor.poke.Fire()
	return nil
}

// GoOn is for a player who has asked to resume. An organiser takes the tournament back, and a deputy takes it over if
// nobody can reach the organiser.
func (t *Tournament) GoOn() {
	state, self := t.State(), t.service.network.Home.Key()
	if state != nil && state.IsOfficer(self) {
		t.update(func() { t.succession.asks, t.succession.standsIn = self == state.Organiser, true })
		t.visitor.poke.Fire()
	}
}

// lookOut keeps in touch with the officer who is not in the chair, and may have taken it.
func (t *visitor) lookOut() {
	for ; t.ctx.Err() == nil; wait.Sleep(t.ctx, time.Second/2) {
		state := t.State()
		if state == nil {
			continue
		}
		if t.Organising() && t.organiser.hasListened() {
			t.mu.Lock()
			t.succession.asks = false
			t.mu.Unlock()
		}
		if t.MayTakeOver() {
			t.standIn(state)
		}
		for _, other := range t.rivals(state) {
			// What matters is only what it does to the chain.
			_, _ = t.call(t.ctx, other, attend.Visit{Tournament: t.ID, Length: uint32(state.Length), Head: state.Head})
		}
		if state.Over {
			wait.Sleep(t.ctx, afterTheEnd)
		}
	}
}

// rivals are those who may be in the chair of a heavier chain. This one may not yet have come to where they are named.
func (t *visitor) rivals(state *tourney.Tournament) (others []lockstep.Key) {
	standby, exists := state.Standby()
	if exists && (t.ChairSilent() || t.Organising() && !t.organiser.hears(standby)) {
		others = append(others, standby)
	}
	if !t.ChairSilent() && !t.Organising() {
		return nil
	}
	for _, p := range t.service.network.Lobby.Peers() {
		if p.Poster != nil && p.Poster.ID == t.ID {
			others = append(others, p.Key)
		}
	}
	if !t.Organising() {
		others = append(others, t.chain.contact)
	}
	slices.SortFunc(others, lockstep.Key.Compare)
	return slices.DeleteFunc(slices.Compact(others), func(key lockstep.Key) bool {
		return key == state.Chair || key == t.service.network.Home.Key()
	})
}

func (t *visitor) standIn(state *tourney.Tournament) {
	self := t.service.network.Home.Key()
	alone := !slices.ContainsFunc(state.Field, func(p tourney.Player) bool {
		return p.HasDevice() && !p.Withdrawn && !state.IsOfficer(p.Device)
	})
	t.mu.Lock()
	s := t.succession
	t.mu.Unlock()
	// A deputy whom nobody calls is more likely the one who is cut off.
	if !s.standsIn || !t.ChairSilent() || !s.asks && !alone && time.Since(s.visited) > silentAfter {
		return
	}
	t.chain.Lock()
	defer t.chain.Unlock()
	if t.MayTakeOver() {
		if err := t.chain.append(t.State().Sign(t.service.network.Home.Identity, tourney.Decision{Chair: &self})); err != nil {
			t.complain(err)
		}
	}
}
