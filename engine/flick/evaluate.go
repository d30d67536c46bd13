package flick

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// A value is how good a board is for one side. A pawn is worth about 40.
type value int32

const (
	victory  value = 3000
	perLife  value = 10
	dawdling value = 30
)

// score puts a value after the opponent's answer on the scale of all games. A solid hit on a king is then a clear lead.
func (v value) score() engine.Score {
	switch {
	case v >= 2*victory:
		return engine.Won - 1
	case v <= -victory:
		return 2 - engine.Won
	}
	return engine.Score(v / 2)
}

func (g *Game) valueFor(side engine.Side) value {
	switch outcome := g.Outcome(); {
	case !outcome.Over():
		return g.strength(side) - g.strength(side.Other())
	case outcome.Winner == side:
		return victory
	case outcome.Winner == engine.Nobody:
		return 0
	}
	return -victory
}

// strength counts the king's life, the ammunition, and the pieces that stand guard near him.
func (g *Game) strength(side engine.Side) value {
	total, king := perLife*value(g.life[side]), g.at[g.King(side)]
	for p := range g.Army(side) {
		if p.Role == board.King {
			continue
		}
		total += 20 + 2*value(stats[p.Role].Power)
		if SquareUnder(p.At).Distance(SquareUnder(king)) <= 1 {
			total += 15
		}
	}
	return total
}
