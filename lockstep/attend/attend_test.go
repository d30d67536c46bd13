package attend

import (
	"crypto/ed25519"
	"fmt"
	"strings"
	"testing"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// A hall drives an organiser and its entrants through time, a second a step.
type hall struct {
	*testing.T
	now       time.Time
	identity  ed25519.PrivateKey
	state     *tourney.Tournament
	organiser *Organiser
	present   map[lockstep.Key]*Entrant
	log       []string
}

var opening = time.Unix(1e9, 0)

func newHall(t *testing.T, players int) *hall {
	t.Helper()
	h := &hall{T: t, now: opening, identity: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}
	h.organiser, h.present = NewOrganiser(false, h.now), map[lockstep.Key]*Entrant{}
	charter := tourney.Charter{
		Conditions: lockstep.Conditions{Game: "standard", Version: 1, Colour: lockstep.HostIsWhite},
		Format:     tourney.Swiss, Players: players, Rounds: 1, Wait: 60_000, Scoring: tourney.CurrentScoring,
	}
	var err error
	if h.state, err = tourney.Open(games.Lookup, tourney.Found(h.identity, charter)); err != nil {
		t.Fatal(err)
	}
	for i := range players {
		key := lockstep.Key{byte(i + 1)}
		h.present[key] = NewEntrant(h.state.ID, key)
		h.present[key].Wish = ToEnter
		h.pass(1)
	}
	h.log = nil
	return h
}

func (h *hall) sign(d tourney.Decision) {
	var err error
	if h.state, err = h.state.Apply(h.state.Sign(h.identity, d)); err != nil {
		h.Fatal(err)
	}
	h.organiser.Signed(h.now)
	switch second := int(h.now.Sub(opening).Seconds()); {
	case d.Withdraw != nil:
		h.log = append(h.log, fmt.Sprintf("%d: withdraw %d", second, d.Withdraw[0]))
	case d.Rule != nil:
		h.log = append(h.log, fmt.Sprintf("%d: rule %v", second, d.Rule.Score))
	case d.End:
		h.log = append(h.log, fmt.Sprintf("%d: end", second))
	}
}

func (h *hall) pass(seconds int) {
	for range seconds {
		for key, entrant := range h.present {
			v, _ := entrant.NextVisit(h.state, "Player", nil)
			if d, needed := Wished(h.state, key, v); needed {
				h.sign(d)
			}
			h.organiser.Heard(h.state, key, v, h.now)
			entrant.Answered(v)
		}
		for due := h.organiser.Due(h.state, h.now); due != nil; due = h.organiser.Due(h.state, h.now) {
			for _, d := range due {
				h.sign(d)
			}
		}
		h.now = h.now.Add(time.Second)
	}
}

func TestWhatTheOrganiserSignsByItself(t *testing.T) {
	white, black := lockstep.Key{1}, lockstep.Key{2}
	for want, script := range map[string]func(*hall){
		"62: withdraw 2, 62: rule 1-0, 62: end":                 func(h *hall) { h.present[white].Ready = true },
		"62: withdraw 1, 62: withdraw 2, 62: rule 0-0, 62: end": func(*hall) {},
		"2: withdraw 1, 2: rule 0-1, 2: end":                    func(h *hall) { h.present[white].Wish = ToWithdraw },
		// An organiser who hears nobody holds nothing against anybody.
		"": func(h *hall) { delete(h.present, white); delete(h.present, black) },
	} {
		h := newHall(t, 2)
		script(h)
		h.pass(300)
		if got := strings.Join(h.log, ", "); got != want {
			t.Errorf("%q, not %q", got, want)
		}
	}
}

func TestTwoPlayersWhoAreReadyAndNeverPlayNeedARuling(t *testing.T) {
	h := newHall(t, 2)
	for _, entrant := range h.present {
		entrant.Ready = true
		if _, due, err := entrant.NextGame(h.state); !due || err != nil {
			t.Fatalf("due: %v (%v)", due, err)
		}
	}
	h.pass(60)
	early := len(h.organiser.Cases(h.state))
	h.pass(5)
	if early != 0 || len(h.organiser.Cases(h.state)) != 1 || h.log != nil {
		t.Errorf("%d cases early, and %v", early, h.log)
	}
}

func TestTheOrganiserCountsHowLongEachPlayerWasOutOfReach(t *testing.T) {
	g := tourney.Game{Board: tourney.Board{Round: 1, Number: 1}, Players: [2]lockstep.Key{{1}, {2}}}
	state, o := &tourney.Tournament{Played: []tourney.Round{{Games: []tourney.Game{g}}}}, NewOrganiser(false, opening)
	for second := range 100 {
		now := opening.Add(time.Duration(second) * time.Second)
		for side, key := range g.Players {
			if side == 0 || second <= 20 || second > 90 {
				o.contacts[key] = contact{at: now, attendance: atTheBoard}
			}
		}
		o.observe(state, g, false, now)
	}
	state.Played[0].Games[0].Record, state.Played[0].Games[0].Result.Standing = []byte{1}, lockstep.Disputed
	if got := o.Cases(state)[0].Unreached; got != [2]time.Duration{0, 70 * time.Second} {
		t.Error(got)
	}
}
