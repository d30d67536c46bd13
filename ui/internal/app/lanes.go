package app

import (
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
)

func lanesWhere(v lockstep.View, holds func(lockstep.LaneView) bool) (lanes []lockstep.Lane) {
	for i, lane := range v.Lanes {
		if holds(lane) {
			lanes = append(lanes, lockstep.Lane(i))
		}
	}
	return lanes
}

// Waiting lists the lanes in which a side can act.
func Waiting(v lockstep.View, side engine.Side) []lockstep.Lane {
	return lanesWhere(v, func(lane lockstep.LaneView) bool { return side != engine.Nobody && lane.CanAct[side] })
}

// Claimable lists the lanes that can be claimed from an opponent who is out of time or gone.
func Claimable(v lockstep.View) []lockstep.Lane {
	return lanesWhere(v, func(lane lockstep.LaneView) bool { return lane.CanClaimWin })
}

// ClaimWins claims lanes until none is left or the match is over.
func (t *Table) ClaimWins(side engine.Side) error {
	for _, lane := range Claimable(t.View()) {
		if err := t.Do(side, lockstep.ClaimWin{Lane: lane}); err != nil || t.View().Result.Over() {
			return err
		}
	}
	return nil
}

// States gives each lane's latest state.
func States(v lockstep.View) (states []engine.Game) {
	for _, lane := range v.Lanes {
		states = append(states, lane.Ply.Step.Next)
	}
	return states
}

// Starts gives each lane's first state.
func Starts(v lockstep.View) (states []engine.Game) {
	for _, lane := range v.Lanes {
		states = append(states, lane.Ply.Line()[0].Step.Next)
	}
	return states
}

// Position writes the states of a game's lanes as a match can start from them.
func Position(entry games.Entry, lanes []engine.Game) string {
	texts := make([]string, len(lanes))
	for i, game := range lanes {
		texts[i] = entry.Position(game)
	}
	return strings.Join(texts, "; ")
}

// LaneOf finds the lane that a typed action is for. If it needs to name one and does not, the usual one is given.
func LaneOf(entry games.Entry, typed string, usual lockstep.Lane) (_ lockstep.Lane, named bool) {
	if entry.LaneOf == nil {
		return 0, true
	}
	if lane, named := entry.LaneOf(typed); named {
		return lockstep.Lane(lane), true
	}
	return usual, false
}

// LaneNamed finds a board by its name. A plus sign may be left out.
func LaneNamed(entry games.Entry, name string) (lockstep.Lane, bool) {
	i := slices.IndexFunc(entry.Lanes, func(known string) bool { return known == name || known == "+"+name })
	return lockstep.Lane(max(i, 0)), i >= 0
}

// LaneWords says that one of several boards has ended or is claimed. It is empty if neither is so.
func LaneWords(entry games.Entry, v lockstep.View, lane lockstep.Lane) string {
	if len(v.Lanes) < 2 {
		return ""
	}
	if outcome := v.Lanes[lane].Outcome; outcome.Over() {
		return OutcomeWords(outcome) + OnBoard(entry, lane) + "."
	}
	if side := slices.Index(v.Lanes[lane].Claimed[:], true); side >= 0 {
		name := engine.Side(side).Title()
		return name + " claims the win" + OnBoard(entry, lane) + ". The claim lapses if " + name + " plays on there."
	}
	return ""
}

// LaneNews lists the boards whose LaneWords are new since an earlier view.
func LaneNews(entry games.Entry, before, now lockstep.View) (lanes []lockstep.Lane) {
	for lane := range lockstep.Lane(len(now.Lanes)) {
		if words := LaneWords(entry, now, lane); words != "" && words != LaneWords(entry, before, lane) {
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

// OnBoard follows words about one lane. It is empty in a game that has no other.
func OnBoard(entry games.Entry, lane lockstep.Lane) string {
	if entry.Lanes == nil {
		return ""
	}
	return " on board " + entry.Lanes[lane]
}
