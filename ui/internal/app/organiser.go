package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/p2p"
)

// farewellPatience is how long an organiser waits for the players to fetch the end.
const farewellPatience = 15 * time.Second

var errNotOrganiser = errors.New("only the organiser can do that")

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

// decide signs what the organiser has chosen, once no player is likely to hold more of the chain.
func (t *Tournament) decide(choose func(*tourney.Tournament) (tourney.Decision, error)) error {
	if !t.Organising() {
		return errNotOrganiser
	}
	t.writing.Lock()
	defer t.writing.Unlock()
	for !t.desk.maySign(t.State()) {
		if t.State() == nil || t.ctx.Err() != nil {
			return errors.New("the tournament has yet to come back from its players")
		}
		t.writing.Unlock()
		pause(t.ctx, revisitAfter/4)
		t.writing.Lock()
	}
	d, err := choose(t.State())
	if err != nil {
		return err
	}
	return t.sign(d)
}

func (t *Tournament) order(d tourney.Decision) error {
	return t.decide(func(*tourney.Tournament) (tourney.Decision, error) { return d, nil })
}

// Start draws the first round.
func (t *Tournament) Start() error {
	return t.decide(func(state *tourney.Tournament) (d tourney.Decision, _ error) {
		switch draw, possible := state.NextDraw(); {
		case len(state.Played) > 0 || state.Over:
			return d, errors.New("the tournament has already started")
		case !possible:
			return d, errors.New("a tournament needs at least two players")
		default:
			return tourney.Decision{Pair: &draw}, nil
		}
	})
}

// Rule gives a game of any round a score, whatever its record says. Undecided takes a ruling back.
func (t *Tournament) Rule(board tourney.Board, score tourney.Score) error {
	return t.decide(func(state *tourney.Tournament) (d tourney.Decision, _ error) {
		if g, found := state.Game(board); found && score == tourney.Undecided && g.Record == nil {
			if board.Round < len(state.Played) || state.Over {
				return d, errors.New("that game can no longer be played, so it needs a score")
			}
			delete(t.desk.watches, attempt{g.Board, g.Replays})
		}
		return tourney.Decision{Rule: &tourney.Ruling{Board: board, Score: score}}, nil
	})
}

// Replay has a game of the current round played anew. Its first match then counts for nothing.
func (t *Tournament) Replay(board tourney.Board) error {
	return t.order(tourney.Decision{Replay: &board})
}

// Remove withdraws a player, who may enter again unless blocked.
func (t *Tournament) Remove(player lockstep.Key) error {
	return t.order(tourney.Decision{Withdraw: &player})
}

// Finish ends the tournament as it stands.
func (t *Tournament) Finish() error { return t.order(tourney.Decision{End: true}) }

// serve does what a visit asks. It needs the writing lock.
func (t *Tournament) serve(from lockstep.Key, v visit) (refusal p2p.Refusal) {
	if v.Record != nil {
		switch d, news, err := t.State().Report(from, v.Record); {
		case err != nil:
			refusal = p2p.ErrBadRecord
		case news:
			refusal = t.grant(d)
		}
	}
	switch p, _ := t.State().Player(from); {
	case v.Wish == toEnter && p.Withdrawn && t.network.home.Settings().Blocks(from):
		return p2p.ErrNotAdmitted
	case v.Wish == toEnter && p.Withdrawn:
		return cmp.Or(t.grant(tourney.Decision{Admit: &tourney.Entrant{Key: from, Name: lockstep.PlainText(v.Name, lockstep.MaxName)}}), refusal)
	case v.Wish == toWithdraw && !p.Withdrawn && !t.State().Over:
		return cmp.Or(t.grant(tourney.Decision{Withdraw: &from}), refusal)
	}
	return refusal
}

func (t *Tournament) grant(d tourney.Decision) p2p.Refusal {
	switch err := t.sign(d); {
	case err == nil:
		return 0
	case errors.Is(err, tourney.ErrFull):
		return p2p.ErrTournamentFull
	case errors.Is(err, tourney.ErrOver):
		return p2p.ErrTournamentOver
	case errors.Is(err, errNotStored):
		t.complain(err)
		return p2p.ErrCannotSave
	}
	return p2p.ErrFailed
}

// noteVisit needs the writing lock.
func (t *Tournament) noteVisit(from lockstep.Key, v visit) {
	if from != t.organiser && t.desk.firstHeard.IsZero() {
		t.desk.firstHeard = time.Now()
	}
	if _, admitted := t.State().Player(from); admitted {
		t.desk.contacts[from] = contact{time.Now(), v.Attendance, int(v.Length)}
	}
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

// AwaitingRulings lists the games that only the organiser can settle.
func (t *Tournament) AwaitingRulings() []Case {
	t.writing.Lock()
	defer t.writing.Unlock()
	if t.State() == nil {
		return nil
	}
	return t.desk.cases(t.State())
}
