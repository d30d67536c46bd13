package chess

import (
	"slices"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/bot"
	"rookery/engine/internal/search"
)

// Choose is the computer's move. The mover must have one.
func (g *Game) Choose(brief engine.Brief) engine.Action { return search.Best(g.root(), brief) }

// NewAnalyst makes one for the states of one variant.
func NewAnalyst(memory engine.Megabytes) engine.Analyst {
	return search.NewAnalyst(memory, func(g engine.Game) search.Root[board.Move] { return g.(*Game).root() })
}

func (g *Game) root() search.Root[board.Move] {
	var past []*board.Position
	for earlier := g.previous; earlier != nil && len(past) < automaticQuiet; earlier = earlier.previous {
		past = append(past, &earlier.position)
	}
	slices.Reverse(past)
	return bot.RootOf(&g.position, past)
}
