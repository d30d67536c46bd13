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

// Due gives what needs no choice: the start, the forfeit of a game whose players are missing, the next draw, or the end.
// The decisions are to be signed in order, and then Due asked again.
func (o *Organiser) Due(state *tourney.Tournament, now time.Time) []tourney.Decision {
	if !o.hasListened(state, now) && (!o.MaySign(state, now) || state.Active() >= 2) || state.Over {
		return nil
	}
	if forfeit := o.forfeit(state, now); forfeit != nil {
		return forfeit
	}
	claimed := slices.ContainsFunc(state.Current().Games, func(g tourney.Game) bool {
		return g.Result.Standing == lockstep.Claimed && !g.Result.Conceded
	})
	gathering := len(state.Played) == 0 && (state.Players == 0 || state.Active() < state.Players)
	if !state.RoundDone() || gathering || claimed && now.Sub(o.lastEntry) < claimStands {
		return nil
	}
	if draw, possible := state.NextDraw(); possible {
		return []tourney.Decision{{Pair: &draw}}
	}
	if len(o.Cases(state)) > 0 {
		return nil
	}
	return []tourney.Decision{{End: true}}
}

// forfeit looks at every open game, and settles the first whose players are missing.
func (o *Organiser) forfeit(state *tourney.Tournament, now time.Time) (decisions []tourney.Decision) {
	// An organiser who hears nobody is more likely cut off than deserted.
	own, _ := state.Player(state.Organiser)
	cutOff := (len(state.Field) > 2 || own.Withdrawn) &&
		!slices.ContainsFunc(state.Field, func(p tourney.Player) bool {
			return p.Key != state.Organiser && o.hears(p.Key, now)
		})
	for _, g := range state.Current().Games {
		if !g.Open() {
			continue
		}
		playing := o.observe(state, g, cutOff, now)
		var missing [2]bool
		for side := range engine.Nobody {
			p, _ := state.Player(g.Players[side])
			late := o.attendance(p.Key, now) == busy || o.attendance(p.Key, now) == toBegin
			missing[side] = p.Withdrawn && !playing || late && o.Left(state, g, side, now) < 0
		}
		if missing != [2]bool{} && decisions == nil {
			decisions = noShow(state, g, missing)
		}
	}
	return decisions
}

// noShow withdraws whoever is missing first, so that a crash in between cannot leave them in the next draw.
func noShow(state *tourney.Tournament, g tourney.Game, missing [2]bool) (decisions []tourney.Decision) {
	score := tourney.BothLose
	for side := range engine.Nobody {
		if p, _ := state.Player(g.Players[side]); !missing[side] {
			score = tourney.WhiteWins + tourney.Score(side)
		} else if !p.Withdrawn {
			decisions = append(decisions, tourney.Decision{Withdraw: &p.Key})
		}
	}
	return append(decisions, tourney.Decision{Rule: &tourney.Ruling{Board: g.Board, Score: score, NoShow: true}})
}

// Start draws the first round.
func Start(state *tourney.Tournament) (d tourney.Decision, _ error) {
	switch draw, possible := state.NextDraw(); {
	case len(state.Played) > 0 || state.Over:
		return d, message.Errorf("the tournament has already started")
	case !possible:
		return d, message.Errorf("a tournament needs at least two players")
	default:
		return tourney.Decision{Pair: &draw}, nil
	}
}

// Rule gives a game of any round a score, whatever its record says. Undecided takes a ruling back.
func (o *Organiser) Rule(state *tourney.Tournament, board tourney.Board, score tourney.Score) (d tourney.Decision, _ error) {
	if g, found := state.Game(board); found && score == tourney.Undecided && g.Record == nil {
		if board.Round < len(state.Played) || state.Over {
			return d, message.Errorf("that game can no longer be played, so it needs a score")
		}
		delete(o.watches, attempt{g.Board, g.Replays})
	}
	return tourney.Decision{Rule: &tourney.Ruling{Board: board, Score: score}}, nil
}

// Wished gives the decision that would grant a visit's wish, if it needs one.
func Wished(state *tourney.Tournament, from lockstep.Key, v Visit) (_ tourney.Decision, needed bool) {
	named := tourney.Entrant{Key: from, Name: lockstep.PlainText(v.Name, lockstep.MaxName)}
	switch p, _ := state.Player(from); {
	case v.Wish == ToEnter && p.Withdrawn:
		return tourney.Decision{Admit: &named}, true
	case v.Wish == ToWithdraw && !p.Withdrawn && !state.Over:
		return tourney.Decision{Withdraw: &from}, true
	case v.Wish == noWish && named.Name != "" && !state.Over && p.MayBecome(named.Name):
		return tourney.Decision{Rename: &named}, true
	}
	return tourney.Decision{}, false
}
