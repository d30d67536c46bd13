package chess

import (
	"slices"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/bot"
)

// Choose is the computer's move. The mover must have one.
func (g *Game) Choose(brief engine.Brief) engine.Action {
	var past []*board.Position
	for earlier := g.previous; earlier != nil && len(past) < automaticQuiet; earlier = earlier.previous {
		past = append(past, &earlier.position)
	}
	slices.Reverse(past)
	return bot.Choose(&g.position, past, brief)
}
