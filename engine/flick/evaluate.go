package flick

import (
	"slices"

	"rookery/engine"
	"rookery/engine/internal/board"
)

// A value is how good a board is for one side. A pawn is worth about 130.
type value int32

const (
	victory  value = 3000
	dawdling value = 40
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
		return max(1-victory, min(g.strength(side)-g.strength(side.Other()), victory-1))
	case outcome.Winner == side:
		return victory
	case outcome.Winner == engine.Nobody:
		return 0
	}
	return -victory
}

// strength is a side's part of a value. The weights are a logistic fit to the results of level 4 against itself.
func (g *Game) strength(side engine.Side) value {
	const (
		perLife, perLastLife, lastLife      = 19, 9, 45
		perPiece, perLastPiece, lastPieces  = -18, 72, 4
		perPower, perThreatenedLife, toMove = 15, 7, 115
		killInSight, duelInSight            = 190, 450
	)
	life, theirs, pieces, total := g.life[side], g.life[side.Other()], value(0), value(0)
	for p := range g.Army(side) {
		if p.Role != board.King {
			pieces, total = pieces+1, total+perPiece+perPower*value(stats[p.Role].Power)
		}
	}
	var finish value
	threat := g.straightShot(side)
	if threat >= theirs {
		finish = killInSight
	} else if pieces == 0 && life > theirs {
		finish = duelInSight
	}
	if g.turn.Side() == side {
		finish += finish + toMove
	}
	return total + finish + perLife*value(life) + perLastLife*value(min(life, lastLife)) +
		perLastPiece*min(pieces, lastPieces) + perThreatenedLife*value(threat)
}

// straightShot is the most that a side's pieces could take from the other king, by a shot at his centre that touches nothing.
// It is geometry alone, which costs less than simulating.
func (g *Game) straightShot(side engine.Side) (most Life) {
	// The lengths are coarse enough for their products to be squared.
	const scale = Span >> 8
	type disc struct {
		Piece
		x, y, radius Length // from the king
	}
	king, discs := g.King(side.Other()), make([]disc, 0, NoPiece)
	for p := range g.Pieces() {
		if way := p.At.Sub(g.at[king]); p.ID != king {
			discs = append(discs, disc{p, way.X / scale, way.Y / scale, stats[p.Role].Radius / scale})
		}
	}
	for _, from := range discs {
		squared := from.x*from.x + from.y*from.y
		blocks := func(d disc) bool {
			along, across, reach := d.x*from.x+d.y*from.y, d.x*from.y-d.y*from.x, d.radius+from.radius
			return 0 < along && along < squared && across*across < reach*reach*squared
		}
		if from.ID.Side() != side || from.Role == board.King || slices.ContainsFunc(discs, blocks) {
			continue
		}
		way := from.At.Sub(g.at[king]).Length() - stats[from.Role].Radius - stats[board.King].Radius
		full, slide := impactOf(from.Role, Launch), Launch.Slide()
		most = max(most, damageOf(full*impact((slide-way)/scale)/impact(slide/scale)))
	}
	return most
}
