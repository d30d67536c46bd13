package tourney

import (
	"rookery/engine"
	"rookery/lockstep"
)

// Basis says in one word what a game's score rests on. It is empty while the game is to be played.
func (g Game) Basis() string {
	switch {
	case g.Ruling.Score != Undecided && g.Ruling.NoShow:
		return "no-show"
	case g.Ruling.Score != Undecided:
		return "ruled"
	case g.NeedsRuling() && g.Record == nil:
		return string(lockstep.Aborted)
	}
	return string(g.Result.Standing)
}

// GameOfPlayer is a player's game in the current round, if it has one. The tournament may be nil.
func (t *Tournament) GameOfPlayer(player lockstep.Key) (Game, bool) {
	if t != nil {
		for _, g := range t.Current().Games {
			if g.SideOf(player) != engine.Nobody {
				return g, true
			}
		}
	}
	return Game{}, false
}
