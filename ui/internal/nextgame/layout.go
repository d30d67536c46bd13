package nextgame

import (
	"maps"
	"math/rand/v2"
	"strconv"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
)

// LayoutOf is the number of the layout that a game began from, or 0 if it has none.
func LayoutOf(game engine.Game) int {
	if g, ok := game.(interface{ Layout() int }); ok {
		return g.Layout()
	}
	return 0
}

// A Way is a way to follow a local match of a game that has layouts.
type Way uint8

// The ways.
const (
	SameLayout Way = iota
	SwapSides      // on the same layout
	NewLayout
)

// After gives the conditions of the next match, for the same host and guest.
func (w Way) After(v lockstep.View) lockstep.Conditions {
	next, layout := v.Terms.Conditions, 0
	if v.Started() {
		layout = LayoutOf(v.Lanes[0].Ply.Step.Next)
	}
	if w == NewLayout {
		game, _ := games.Find(next.Game) // it has just been played
		// Any but the last one.
		next.Position, layout = "", 1+(layout+rand.IntN(game.Layouts-1))%game.Layouts
	}
	next.Options = maps.Clone(next.Options)
	if layout > 0 {
		next.Options["layout"] = strconv.Itoa(layout)
	}
	hostWasWhite := v.Players[engine.White].Key == v.Terms.Players[lockstep.Host].Key
	next.Colour = lockstep.HostIsBlack
	if hostWasWhite != (w == SwapSides) {
		next.Colour = lockstep.HostIsWhite
	}
	return next
}
