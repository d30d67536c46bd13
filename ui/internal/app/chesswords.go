package app

import (
	"fmt"

	"rookery/engine"
	"rookery/engine/chess"
)

// Tally says how near a side is to its variant's goal. It is empty where only material matters.
func Tally(g *chess.Game, side engine.Side) string {
	switch g.Variant() {
	case chess.ThreeCheck:
		return fmt.Sprintf("%d of %d checks", g.ChecksGiven(side), chess.ChecksToWin)
	case chess.Antichess:
		return fmt.Sprintf("%d to lose", g.Count(side))
	case chess.Horde:
		if side == engine.White {
			return fmt.Sprintf("%d in the horde", g.Count(side))
		}
	default:
	}
	return ""
}
