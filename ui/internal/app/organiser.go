package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

const (
	// absentAfter is two missed visits.
	absentAfter = 3 * visitLasts
	// claimStands is how long a round waits after a claim, in which the opponent's record may contradict it.
	claimStands = 5 * time.Second
	// farewellPatience is how long an organiser waits for the players to fetch the end.
	farewellPatience = 15 * time.Second
)

var errNotOrganiser = errors.New("only the organiser can do that")

// A desk is what an organiser knows beside the chain. None of it is stored, so after a restart every wait begins anew.
type desk struct {
	contacts  map[lockstep.Key]contact
	idle      map[string]time.Time // since when each pairing has not been played
	lastEntry time.Time
}

type contact struct {
	at         time.Time
	attendance attendance
	holds      int // entries
}

func newDesk() desk {
	return desk{contacts: map[lockstep.Key]contact{}, idle: map[string]time.Time{}, lastEntry: time.Now()}
}

func (d desk) attendance(player lockstep.Key) attendance {
	if c := d.contacts[player]; time.Since(c.at) < absentAfter {
		return c.attendance
	}
	return busy
}

// sign needs the writing lock.
func (t *Tournament) sign(d tourney.Decision) error {
	if !t.Organising() || t.ctx.Err() != nil {
		return errNotOrganiser
	}
	t.desk.lastEntry = time.Now()
	err := t.append(t.State().Sign(t.network.home.identity, d))
	if d.Pair != nil || d.End {
		t.network.Announce()
	}
	return err
}

func (t *Tournament) decide(d tourney.Decision) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	return t.sign(d)
}

// Start draws the first round.
func (t *Tournament) Start() error {
	t.writing.Lock()
	defer t.writing.Unlock()
	switch draw, possible := t.State().NextDraw(); {
	case !t.Organising():
		return errNotOrganiser
	case len(t.State().Played) > 0 || t.State().Over:
		return errors.New("the tournament has already started")
	case !possible:
		return errors.New("a tournament needs at least two players")
	default:
		return t.sign(tourney.Decision{Pair: &draw})
	}
}

// Rule gives a game of any round a score, whatever its record says. Undecided takes a ruling back.
func (t *Tournament) Rule(board tourney.Board, score tourney.Score) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	if g, found := t.State().Game(board); found {
		if score == tourney.Undecided && g.Record == nil && (board.Round < len(t.State().Played) || t.State().Over) {
			return errors.New("that game can no longer be played, so it needs a score")
		}
		delete(t.desk.idle, string(t.State().Pairing(g)))
	}
	return t.sign(tourney.Decision{Rule: &tourney.Ruling{Board: board, Score: score}})
}

// Remove withdraws a player, who may enter again unless blocked.
func (t *Tournament) Remove(player lockstep.Key) error {
	return t.decide(tourney.Decision{Withdraw: &player})
}

// Finish ends the tournament as it stands.
func (t *Tournament) Finish() error { return t.decide(tourney.Decision{End: true}) }

// serve does what a visit asks. It needs the writing lock.
func (t *Tournament) serve(from lockstep.Key, v visit) (err error) {
	if v.Record != nil {
		d, news, refusal := t.State().Report(from, v.Record)
		if err = refusal; news && err == nil {
			err = t.sign(d)
		}
	}
	switch p, _ := t.State().Player(from); {
	case v.Wish == toEnter && p.Withdrawn && t.network.home.Settings().Blocks(from):
		err = errors.New("you cannot enter this tournament")
	case v.Wish == toEnter && p.Withdrawn:
		err = errors.Join(err, t.sign(tourney.Decision{Admit: &tourney.Entrant{Key: from, Name: lockstep.PlainText(v.Name, lockstep.MaxName)}}))
	case v.Wish == toWithdraw && !p.Withdrawn && !t.State().Over:
		err = errors.Join(err, t.sign(tourney.Decision{Withdraw: &from}))
	}
	if _, admitted := t.State().Player(from); admitted {
		t.desk.contacts[from] = contact{time.Now(), v.Attendance, int(v.Length)}
	}
	return err
}

func (t *Tournament) delivered(to lockstep.Key, entries int) {
	t.writing.Lock()
	defer t.writing.Unlock()
	if c, known := t.desk.contacts[to]; known {
		c.holds = entries
		t.desk.contacts[to] = c
	}
}

// AwaitFarewells waits briefly until every player who has not withdrawn holds the whole chain.
func (t *Tournament) AwaitFarewells(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, farewellPatience)
	defer cancel()
	for lacking := true; lacking && ctx.Err() == nil; pause(ctx, revisitAfter/4) {
		t.writing.Lock()
		lacking = slices.ContainsFunc(t.State().Field, func(p tourney.Player) bool {
			c := t.desk.contacts[p.Key]
			return p.Key != t.organiser && c.holds < len(t.chain) && (!p.Withdrawn || time.Since(c.at) < absentAfter)
		})
		t.writing.Unlock()
	}
}

// steward does what needs no decision: it starts, forfeits the games of those who are missing, draws the rounds, and ends.
func (t *Tournament) steward() {
	for t.ctx.Err() == nil {
		changed := t.Changed()
		t.writing.Lock()
		err := errors.Join(t.forfeit(), t.advance())
		if t.writing.Unlock(); err != nil && t.ctx.Err() == nil {
			t.complain(err)
			pause(t.ctx, time.Second)
		}
		select {
		case <-changed:
		case <-time.After(time.Second / 2):
		case <-t.ctx.Done():
		}
	}
}

func (t *Tournament) advance() error {
	state := t.State()
	started := len(state.Played) > 0
	claimed := slices.ContainsFunc(state.Current().Games, func(g tourney.Game) bool { return g.Result.Standing == lockstep.Claimed })
	if state.Over || !state.RoundDone() || !started && (state.Players == 0 || state.Active() < state.Players) || claimed && time.Since(t.desk.lastEntry) < claimStands {
		return nil
	}
	if draw, possible := state.NextDraw(); possible {
		clear(t.desk.idle)
		return t.sign(tourney.Decision{Pair: &draw})
	}
	if len(t.undecided()) > 0 {
		return nil
	}
	return t.sign(tourney.Decision{End: true})
}

func (t *Tournament) forfeit() error {
	state, d := t.State(), t.desk
	// An organiser who hears nobody is more likely cut off than deserted.
	cutOff := !slices.ContainsFunc(state.Field, func(p tourney.Player) bool {
		return p.Key != t.organiser && time.Since(d.contacts[p.Key].at) < absentAfter
	}) && (len(state.Field) > 2 || !t.isIn(state))
	for _, g := range state.Current().Games {
		pairing := string(state.Pairing(g))
		if state.Over || !g.Open() {
			continue
		}
		playing := max(d.attendance(g.Players[engine.White]), d.attendance(g.Players[engine.Black])) == atTheBoard
		if playing || cutOff || d.idle[pairing].IsZero() {
			d.idle[pairing] = time.Now()
		}
		var missing [2]bool
		for side, key := range g.Players {
			p, _ := state.Player(key)
			missing[side] = p.Withdrawn && !playing || time.Since(d.idle[pairing]) > state.Wait.Duration() && d.attendance(key) == busy
		}
		if missing != [2]bool{} {
			if err := t.noShow(g, missing); err != nil {
				return err
			}
		}
	}
	return nil
}

// noShow withdraws whoever is missing first, so that a crash in between cannot leave them in the next draw.
func (t *Tournament) noShow(g tourney.Game, missing [2]bool) error {
	score := tourney.BothLose
	for side := range engine.Nobody {
		if p, _ := t.State().Player(g.Players[side]); !missing[side] {
			score = tourney.WhiteWins + tourney.Score(side)
		} else if !p.Withdrawn {
			if err := t.sign(tourney.Decision{Withdraw: &p.Key}); err != nil {
				return err
			}
		}
	}
	return t.sign(tourney.Decision{Rule: &tourney.Ruling{Board: g.Board, Score: score, NoShow: true}})
}

// undecided needs the writing lock.
func (t *Tournament) undecided() (games []tourney.Game) {
	state := t.State()
	for _, round := range state.Played {
		for _, g := range round.Games {
			since, waited := t.desk.idle[string(state.Pairing(g))]
			// Two players who are both ready and still do not play cannot reach each other.
			if g.NeedsRuling() || g.Open() && waited && time.Since(since) > state.Wait.Duration()+time.Second {
				games = append(games, g)
			}
		}
	}
	return games
}

// AwaitingRulings lists the games that only the organiser can settle.
func (t *Tournament) AwaitingRulings() []tourney.Game {
	t.writing.Lock()
	defer t.writing.Unlock()
	return t.undecided()
}
