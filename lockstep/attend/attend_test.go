package attend

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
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
	draft     Draft
	refusals  map[lockstep.Key]error
	log       []string
}

var opening = time.Unix(1e9, 0)

func newHall(t *testing.T, players int) *hall {
	t.Helper()
	return hallFor(t, tourney.Charter{Format: tourney.Swiss, Players: players, Rounds: 1}, tourney.Controls{}, players)
}

func hallFor(t *testing.T, charter tourney.Charter, controls tourney.Controls, players int) *hall {
	t.Helper()
	h := &hall{T: t, now: opening, identity: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}
	h.organiser, h.present, h.refusals = NewOrganiser(false, h.now), map[lockstep.Key]*Entrant{}, map[lockstep.Key]error{}
	charter.Conditions = lockstep.Conditions{Game: "standard", Version: 1, Colour: lockstep.HostIsWhite}
	charter.Wait, charter.Scoring = 60_000, tourney.CurrentScoring
	var err error
	if h.state, err = tourney.Open(games.Lookup, tourney.Found(h.identity, charter)); err != nil {
		t.Fatal(err)
	}
	h.sign(tourney.Decision{Controls: &controls})
	for i := range players {
		h.comes(lockstep.Key{byte(i + 1)}, lockstep.Key{})
	}
	h.log = nil
	return h
}

func (h *hall) comes(device, claims lockstep.Key) {
	h.present[device] = NewEntrant(h.state.ID, device)
	h.present[device].Wish, h.present[device].Claims = ToEnter, claims
	h.pass(1)
}

func (h *hall) sign(d tourney.Decision) {
	var err error
	d.Elapsed = h.organiser.Signing(h.state, h.now)
	if h.state, err = h.state.Apply(h.state.Sign(h.identity, d)); err != nil {
		h.Fatal(err)
	}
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
			d, refusal := h.organiser.Wished(h.state, key, v, h.now)
			if d != nil {
				h.sign(*d)
			}
			h.organiser.Heard(h.state, key, v, h.now)
			if !errors.Is(refusal, ErrWaits) {
				entrant.Answered(v)
				h.refusals[key] = cmp.Or(refusal, h.refusals[key])
			}
		}
		for due := h.organiser.Due(h.state, &h.draft, h.now); due != nil; due = h.organiser.Due(h.state, &h.draft, h.now) {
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
	g := tourney.Game{Board: tourney.Board{Round: 1, Number: 1}, Devices: [2]lockstep.Key{{1}, {2}}}
	state, o := &tourney.Tournament{Played: []tourney.Round{{Games: []tourney.Game{g}}}}, NewOrganiser(false, opening)
	for second := range 100 {
		now := opening.Add(time.Duration(second) * time.Second)
		for side, key := range g.Devices {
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

var ann, bob, cy, spare = lockstep.Key{1}, lockstep.Key{2}, lockstep.Key{3}, lockstep.Key{9}

func (h *hall) scoreAll() {
	for _, g := range h.state.Current().Games {
		if g.Open() {
			h.sign(tourney.Decision{Rule: &tourney.Ruling{Board: g.Board, Score: tourney.WhiteWins}})
		}
	}
}

func (h *hall) roll() string {
	var lines []string
	for _, p := range h.organiser.Roll(h.state, h.now) {
		line := string(p.Doing)
		if p.Counting {
			line += fmt.Sprint(" ", p.Left)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ", ")
}

func TestARoundOnAPressWaitsWithADrawThatCanBeChanged(t *testing.T) {
	h := hallFor(t, tourney.Charter{Format: tourney.Swiss, Rounds: 2, Players: 4}, tourney.Controls{OnPress: true}, 4)
	h.scoreAll()
	h.pass(100)
	draw, _ := h.draft.Of(h.state)
	first := h.state.Current().Games[0].Players
	if len(h.state.Played) != 1 ||
		h.draft.Swap(h.state, draw.Pairs[0][1-slices.Index(draw.Pairs[0][:], first[0])], first[1]) == nil {
		t.Fatal("the round has begun, or a repeat is taken")
	}
	if err := h.draft.Swap(h.state, draw.Pairs[0][0], draw.Pairs[0][1]); err != nil {
		t.Fatal(err)
	}
	h.sign(tourney.Decision{Announce: &tourney.Announcement{Text: "The change outlasts this."}})
	start, err := h.draft.Start(h.state)
	if err != nil || start.Pair.Pairs[0][0] != draw.Pairs[0][1] {
		t.Fatalf("%v, %v", start.Pair, err)
	}
	h.sign(start)
	h.scoreAll()
	h.pass(100)
	if _, err := h.draft.Start(h.state); h.state.Over || err == nil {
		t.Errorf("it has ended by itself, or has a third round: %v", err)
	}
}

func TestTheRollCountsDownUnlessPausedAndNobodyIsLateAtAWoodenBoard(t *testing.T) {
	h := hallFor(t, tourney.Charter{Format: tourney.RoundRobin}, tourney.Controls{}, 3)
	h.sign(tourney.Decision{Enrol: &tourney.Entrant{Key: spare}})
	h.present[bob].Ready = true
	delete(h.present, cy)
	h.pass(10)
	if got := h.roll(); got != "away, ready, offline, no_device" {
		t.Error(got)
	}
	start, _ := h.draft.Start(h.state)
	h.sign(start)
	h.pass(20)
	if got := h.roll(); got != "playing, ready, offline 40s, playing" {
		t.Error(got)
	}
	h.sign(tourney.Decision{Controls: &tourney.Controls{Paused: true}})
	h.pass(300)
	if h.log != nil || h.roll() != "playing, ready, offline, playing" {
		t.Error(h.log, h.roll())
	}
	h.sign(tourney.Decision{Controls: &tourney.Controls{}})
	h.pass(300)
	if len(h.log) != 2 || !h.state.Current().Games[0].Open() {
		t.Error(h.log)
	}
}

func TestAnArenaPairsOnlyTheReadyStandsStillInAPauseAndPlaysItsLastGamesOut(t *testing.T) {
	h := hallFor(t, tourney.Charter{Format: tourney.Arena, Minutes: 1, Players: 3}, tourney.Controls{}, 3)
	h.present[ann].Ready = true
	h.pass(10)
	h.present[cy].Ready = true
	h.pass(1)
	if games := h.state.Current().Games; len(games) != 1 || games[0].Players != [2]lockstep.Key{ann, cy} {
		t.Fatalf("%+v", games)
	}
	h.sign(tourney.Decision{Controls: &tourney.Controls{Paused: true}})
	h.scoreAll()
	h.pass(600)
	h.sign(tourney.Decision{Controls: &tourney.Controls{}})
	if h.state.Elapsed != 12_000 || len(h.state.Current().Games) != 1 {
		t.Fatalf("%d games after %v", len(h.state.Current().Games), h.state.Elapsed)
	}
	h.pass(55)
	stillOn := !h.state.Over
	h.scoreAll()
	h.pass(1)
	if !stillOn || !h.state.Over || len(h.state.Current().Games) != 2 {
		t.Errorf("%d games, and %v", len(h.state.Current().Games), h.log)
	}
}

func TestApplicantsWaitUntilTheyAreLetInOrDeclined(t *testing.T) {
	h := hallFor(t, tourney.Charter{Format: tourney.Swiss}, tourney.Controls{Approval: true}, 2)
	waiting := h.organiser.Applicants(h.now)
	if len(waiting) != 2 || len(h.state.Field) != 0 {
		t.Fatalf("%v wait", waiting)
	}
	h.sign(waiting[0].Admission(h.state))
	h.organiser.Dismiss(bob, true)
	h.sign(tourney.Decision{Controls: &tourney.Controls{}})
	h.comes(spare, ann)
	if waiting = h.organiser.Applicants(h.now); len(waiting) != 1 || !errors.Is(h.refusals[bob], ErrDeclined) {
		t.Fatalf("%v wait, and %v", waiting, h.refusals)
	}
	h.sign(waiting[0].Admission(h.state))
	h.comes(ann, lockstep.Key{})
	if len(h.state.Field) != 1 || h.state.Field[0].Device != spare || !errors.Is(h.refusals[ann], ErrMoved) ||
		h.present[spare].Asking() {
		t.Errorf("%+v, and %v", h.state.Field, h.refusals)
	}
}

func TestAQuietArenaKeepsItsTimeInTheChain(t *testing.T) {
	h := hallFor(t, tourney.Charter{Format: tourney.Arena, Minutes: 10, Players: 2}, tourney.Controls{}, 2)
	h.pass(300)
	if lost := 300*time.Second - NewOrganiser(true, h.now).Elapsed(h.state, h.now).Duration(); lost > clockKept {
		t.Errorf("a restart gives %v back", lost)
	}
}

func TestADrawThatHasHadItsDeciderIsNotRuledOtherwise(t *testing.T) {
	h := hallFor(t, tourney.Charter{Format: tourney.Knockout, Players: 2}, tourney.Controls{}, 2)
	first := h.state.Current().Games[0].Board
	h.sign(tourney.Decision{Rule: &tourney.Ruling{Board: first, Score: tourney.Drawn}})
	h.pass(1)
	if _, err := h.organiser.Rule(h.state, first, tourney.WhiteWins); err == nil || len(h.state.Current().Games) != 2 {
		t.Error("the ruling is taken, and changes nothing")
	}
}
