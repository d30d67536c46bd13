// Package draw pictures each family's board as text. It knows no match and no command.
package draw

import (
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/flick"
	"rookery/engine/ladders"
	"rookery/engine/tavreli"
	"rookery/ui/internal/boardwords"
)

// Board pictures a game's lanes from one side's seat.
func Board(lanes []engine.Game, from engine.Side) string {
	switch g := lanes[0].(type) {
	case *ladders.Game:
		return drawFloors(lanes, from)
	case *chess.Game:
		return drawChess(g, from) + tallies(g)
	case *tavreli.Game:
		return drawTowers(g, from)
	case *flick.Game:
		return Discs(slices.Collect(g.Pieces()), from) + kingsLine(g)
	}
	return ""
}

// Help explains the actions that a game has beyond chess's. It is empty if there are none.
func Help(g engine.Game) string {
	switch g.(type) {
	case *flick.Game:
		return flickHelp
	case *ladders.Game:
		return ladderHelp
	}
	return ""
}

// Goal says how a side wins, where the board does not show it.
func Goal(g engine.Game, side engine.Side) string {
	if g, ok := g.(*ladders.Game); ok {
		return boardwords.Goal(g, side)
	}
	return ""
}

// Story tells what a step did beyond its label, in lines.
func Story(step engine.Step) (lines []string) {
	for _, event := range step.Events {
		if shot, ok := event.(flick.Shot); ok {
			lines = append(lines, strings.TrimSpace(string(shot.Action())+" "+boardwords.Shot(shot)))
		}
	}
	if story := boardwords.Story(step.Events); story != "" {
		lines = append(lines, story)
	}
	return lines
}
