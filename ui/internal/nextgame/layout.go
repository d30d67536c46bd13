package nextgame

import (
	"maps"
	"math/rand/v2"
	"slices"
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
		layouts := Layouts(game)
		// Any but the last one.
		next.Position, layout = "", 1+(layout+rand.IntN(layouts-1))%layouts
	}
	next.Options = maps.Clone(next.Options)
	if layout > 0 {
		next.Options[layoutOption] = strconv.Itoa(layout)
	}
	hostWasWhite := v.Players[engine.White].Key == v.Terms.Players[lockstep.Host].Key
	next.Colour = lockstep.HostIsBlack
	if hostWasWhite != (w == SwapSides) {
		next.Colour = lockstep.HostIsWhite
	}
	return next
}

// Layouts counts those that a game can begin from. Most have none.
func Layouts(game games.Entry) int {
	i := slices.IndexFunc(game.Options, func(o games.Option) bool { return o.Name == layoutOption })
	if i < 0 {
		return 0
	}
	return game.Options[i].Max
}

const layoutOption = "layout"
