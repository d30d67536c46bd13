package app

import (
	"errors"
	"slices"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// claimStands is how long a round waits after a claim, in which the opponent's program may contest it.
const claimStands = 5 * time.Second

// steward does what needs no decision: it starts, forfeits the games of those who are missing, draws the rounds, and ends.
func (t *Tournament) steward() {
	for t.ctx.Err() == nil {
		changed := t.Changed()
		var err error
		t.writing.Lock()
		if state := t.State(); t.desk.hasListened(state) || t.desk.maySign(state) && state.Active() < 2 {
			err = errors.Join(t.forfeit(), t.advance())
		}
		t.writing.Unlock()
		if err != nil && t.ctx.Err() == nil {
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
	claimed := slices.ContainsFunc(state.Current().Games, func(g tourney.Game) bool { return g.Result.Standing == lockstep.Claimed && !g.Result.Conceded })
	if state.Over || !state.RoundDone() || !started && (state.Players == 0 || state.Active() < state.Players) || claimed && time.Since(t.desk.lastEntry) < claimStands {
		return nil
	}
	if draw, possible := state.NextDraw(); possible {
		return t.sign(tourney.Decision{Pair: &draw})
	}
	if len(t.desk.cases(state)) > 0 {
		return nil
	}
	return t.sign(tourney.Decision{End: true})
}

func (t *Tournament) forfeit() error {
	state, d := t.State(), &t.desk
	// An organiser who hears nobody is more likely cut off than deserted.
	cutOff := !slices.ContainsFunc(state.Field, func(p tourney.Player) bool { return p.Key != t.organiser && d.hears(p.Key) }) &&
		(len(state.Field) > 2 || !t.isIn(state))
	for _, g := range state.Current().Games {
		if state.Over || !g.Open() {
			continue
		}
		playing := d.observe(state, g, cutOff)
		var missing [2]bool
		for side := range engine.Nobody {
			p, _ := state.Player(g.Players[side])
			late := d.attendance(p.Key) == busy || d.attendance(p.Key) == toBegin
			missing[side] = p.Withdrawn && !playing || late && d.left(state, g, side) < 0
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
