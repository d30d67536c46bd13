// Package boardwords puts what is particular to each game into words, for both front ends' boards. It draws nothing.
package boardwords

import (
	"rookery/engine"
	"rookery/engine/chess"
	"rookery/ui/internal/words"
)

// Tally says how near a side is to its variant's goal. It is empty where only material matters.
func Tally(g *chess.Game, side engine.Side) string {
	switch g.Variant() {
	case chess.ThreeCheck:
		return words.Say("%d of %d checks", g.ChecksGiven(side), chess.ChecksToWin)
	case chess.Antichess:
		return words.Say("%d to lose", g.Count(side))
	case chess.Horde:
		if side == engine.White {
			return words.Say("%d in the horde", g.Count(side))
		}
	default:
	}
	return ""
}
