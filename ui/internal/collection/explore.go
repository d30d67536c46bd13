package collection

import (
	"cmp"
	"context"
	"slices"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/cache"
)

// A Move is an action that has been played in a position, with how those games ended.
type Move struct {
	Action engine.Action
	Label  string // as players write it
	// Games also counts those that have no result.
	Games, WhiteWins, Draws, BlackWins int
}

// Explore gives the actions that were played in a state's position, in the player's own and imported games, the most
// played first. The first call may have to index them all, so it is for the background.
func (c *Collection) Explore(ctx context.Context, game games.Entry, state engine.Game) ([]Move, error) {
	key, self := game.Key(state), c.library.Key()
	var tallies map[engine.Action]*[scores]int
	add := func(action engine.Action, s score, count int) {
		if tallies[action] == nil {
			tallies[action] = new([scores]int)
		}
		tallies[action][s] += count
	}
	err := c.read(ctx, likelyFiles, func(tx cache.Tx, now contents) {
		tallies = map[engine.Action]*[scores]int{}
		for _, m := range now.matches.sound {
			if m.Terms.Conditions.Game == game.Name && !m.OnlyForRatings(self) {
				for action := range m.line.playedAt(key) {
					add(action, m.score(), 1)
				}
			}
		}
		for _, s := range now.segments {
			if !slices.Contains(s.Games, game.Name) {
				continue
			}
			action, number := engine.Action(""), 0
			for g := range s.groups(tx, game.Name, key) {
				if g.action != number {
					action, number = engine.Action(s.get(tx, numbered(actionKey, g.action))), g.action
				}
				if number != 0 {
					add(action, g.score, g.count())
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return movesOf(state, tallies), nil
}

// movesOf leaves out what cannot be played now: the game may be over by its counters, or have other options.
func movesOf(state engine.Game, tallies map[engine.Action]*[scores]int) (moves []Move) {
	for action, t := range tallies {
		if step, err := state.Apply(state.Turn().First(), action); err == nil {
			white, draws, black := t[engine.White], t[engine.Nobody], t[engine.Black]
			moves = append(moves, Move{action, step.Label, white + draws + black + t[noScore], white, draws, black})
		}
	}
	slices.SortFunc(moves, func(a, b Move) int { return cmp.Or(cmp.Compare(b.Games, a.Games), cmp.Compare(a.Action, b.Action)) })
	return moves
}
