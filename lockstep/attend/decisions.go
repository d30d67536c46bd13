package attend

import (
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// claimStands is how long a round waits after a claim, in which the opponent's program may contest it.
const claimStands = 5 * time.Second

// ratingsTake is how long the start waits for an entrant's records.
const ratingsTake = 5 * time.Second

// Due gives what needs no choice: the start, the forfeit of a game whose players are missing, the next draw, or the end.
// The decisions are to be signed in order, and then Due asked again.
func (o *Organiser) Due(state *tourney.Tournament, draft *Draft, now time.Time) []tourney.Decision {
	if !o.HasListened(state, now) && (!o.MaySign(state, now) || state.Active() >= 2) || state.Over {
		return nil
	}
	if forfeit := o.forfeit(state, now); forfeit != nil || state.Paused {
		return forfeit
	}
	if deciders, due := state.Deciders(); due {
		return []tourney.Decision{{Pair: &deciders}}
	}
	started, arena := len(state.Played) > 0, state.Format == tourney.Arena
	switch {
	case !started && (state.Players == 0 || state.Active() < state.Players || o.awaitsRatings(state, now)):
		return nil
	case started && arena && o.Elapsed(state, now) < state.Lasts():
		return o.pairFree(state, now)
	case started && state.OnPress && !arena, !state.RoundDone(), o.awaitsContest(state, now):
		return nil
	}
	if draw, possible := draft.Of(state); possible {
		return []tourney.Decision{{Pair: &draw}}
	}
	if len(o.Cases(state)) > 0 || state.HeldUp() {
		return nil
	}
	return []tourney.Decision{{End: true}}
}

func (o *Organiser) awaitsContest(state *tourney.Tournament, now time.Time) bool {
	return now.Sub(o.lastEntry) < claimStands && slices.ContainsFunc(state.Current().Games, func(g tourney.Game) bool {
		return g.Result.Standing == lockstep.Claimed && !g.Result.Conceded
	})
}

func (o *Organiser) awaitsRatings(state *tourney.Tournament, now time.Time) bool {
	return now.Sub(o.lastEntry) < ratingsTake && slices.ContainsFunc(state.Field, func(p tourney.Player) bool {
		own := o.contacts[p.Device].rating
		return own != 0 && own != p.Rating && p.TakesRating()
	})
}

// Seed brings the ratings of those who have yet to be drawn up to date, given each device's.
func Seed(state *tourney.Tournament, ratingOf func(lockstep.Key) tourney.Rating) (d tourney.Decision, due bool) {
	for _, p := range state.Field {
		if !p.TakesRating() || state.Over {
			continue
		}
		if rating := ratingOf(p.Device); rating != 0 && rating != p.Rating {
			d.Rate = append(d.Rate, tourney.Seeding{Player: p.Key, Rating: rating})
		}
	}
	return d, d.Rate != nil
}

// forfeit looks at every open game, and settles the first whose players are missing.
func (o *Organiser) forfeit(state *tourney.Tournament, now time.Time) (decisions []tourney.Decision) {
	// An organiser who hears nobody is more likely cut off than deserted.
	own, _ := state.At(state.Chair)
	others := visitors(state)
	cutOff := (len(others) > 1 || own.Withdrawn) &&
		!slices.ContainsFunc(others, func(p tourney.Player) bool { return o.Hears(p.Device, now) })
	for _, g := range state.Current().Games {
		if !g.Open() {
			continue
		}
		playing := g.Online() && o.observe(state, g, cutOff || state.Paused, now)
		var missing [2]bool
		for side := range engine.Nobody {
			p, _ := state.Player(g.Players[side])
			at := o.attendance(p.Device, now)
			late := g.Online() && (at == busy || at == toBegin)
			missing[side] = p.Withdrawn && !playing || late && o.Left(state, g, side, now) < 0
		}
		if missing != [2]bool{} && decisions == nil {
			decisions = noShow(state, g, missing)
		}
	}
	return decisions
}

// noShow withdraws whoever is missing first, so that a crash in between cannot leave them in the next draw.
// An arena has no need to, since it pairs only those who are ready.
func noShow(state *tourney.Tournament, g tourney.Game, missing [2]bool) (decisions []tourney.Decision) {
	score := tourney.BothLose
	for side := range engine.Nobody {
		if p, _ := state.Player(g.Players[side]); !missing[side] {
			score = tourney.WhiteWins + tourney.Score(side)
		} else if !p.Withdrawn && state.Format != tourney.Arena {
			decisions = append(decisions, tourney.Decision{Withdraw: &p.Key})
		}
	}
	return append(decisions, tourney.Decision{Rule: &tourney.Ruling{Board: g.Board, Score: score, NoShow: true}})
}

// Rule gives a game of any round a score, whatever its record says. Undecided takes a ruling back.
func (o *Organiser) Rule(state *tourney.Tournament, board tourney.Board, score tourney.Score) (d tourney.Decision, _ error) {
	g, found := state.Game(board)
	if found && state.Format == tourney.Knockout && board.Round == len(state.Played) && score != tourney.Drawn &&
		!state.IsLatest(g) && !state.Over {
		return d, message.Errorf("a decider has followed that game, and says who goes through: rule on the decider")
	}
	if found && score == tourney.Undecided && g.Record == nil {
		if !state.IsLatest(g) {
			return d, tourney.ErrNeedsScore
		}
		delete(o.watches, attempt{g.Board, g.Replays})
	}
	return tourney.Decision{Rule: &tourney.Ruling{Board: board, Score: score}}, nil
}
