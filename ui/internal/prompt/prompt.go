// Package prompt works out what a player may do now, as data. Both front ends only show it.
package prompt

import (
	"slices"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
)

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

// DrawClaim finds a draw that a side may claim now or, failing that, together with a move, whose label it gives.
func DrawClaim(v lockstep.View, lane lockstep.Lane, side engine.Side) (claim lockstep.ClaimDraw, grounds string, ok bool) {
	game := v.Lanes[lane].Ply.Step.Next
	claim.Lane = lane
	if side == engine.Nobody || !v.Lanes[lane].CanAct[side] {
		return claim, "", false
	}
	if claims := game.Claims(); len(claims) > 0 {
		return claim, describe.Grounds(claims[0], ""), true
	}
	for _, action := range game.Legal(side) {
		if step, err := game.Apply(side, action); err == nil && len(step.Next.Claims()) > 0 {
			return lockstep.ClaimDraw{Lane: lane, Action: action}, describe.Grounds(step.Next.Claims()[0], step.Label), true
		}
	}
	return claim, "", false
}
