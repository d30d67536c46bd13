package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
)

var (
	worth = [...]engine.Score{
		chess.Pawn: 100, chess.Knight: 300, chess.Bishop: 320, chess.Rook: 480, chess.Queen: 900, chess.King: 0,
	}
	// What a piece gains for each square that it reaches.
	mobilityWeight = [...]int{chess.Knight: 4, chess.Bishop: 3, chess.Rook: 2, chess.Queen: 1, chess.King: 0}
	// What a king is worth by the hits that he can still take.
	kingWorth = [...]engine.Score{0, 0, 500, 850, 1100, 1300, 1450}
)

const (
	shotWorth      engine.Score = 75
	lifeWorth      engine.Score = 350
	tankWorth      engine.Score = 150
	airstrikeWorth engine.Score = 200
	carrierWorth   engine.Score = 700
)

// A survey is what one side's pieces cover on each floor.
type survey struct {
	attacks, beams [Floors]squares
	// climbs holds the ladders that a piece other than the king attacks and may take.
	climbs [Floors]squares
}

// evaluate scores the position as the side to move sees it.
func (p *position) evaluate() engine.Score {
	var surveys [2]survey
	var scores [2]engine.Score
	for side := range engine.Nobody {
		scores[side] = p.strength(side, &surveys[side])
	}
	for side := range engine.Nobody {
		scores[side] += p.pursuit(side, &surveys[side]) + p.progress(side, &surveys[side], &surveys[side.Other()])
	}
	return scores[p.turn] - scores[p.turn.Other()]
}

// strength values a side's material, what it holds, and what it is near to collecting.
func (p *position) strength(side engine.Side, covered *survey) engine.Score {
	stock := &p.stocks[side]
	score := lifeWorth*engine.Score(stock.bank) + airstrikeWorth*engine.Score(stock.airstrikes) + kingWorth[stock.kingLives]
	if stock.bank >= shieldCost {
		score += (kingWorth[stock.kingLives+1] - kingWorth[stock.kingLives]) / 2
	}
	for _, laser := range stock.shared {
		score += shotWorth * engine.Score(laser.Shots)
	}
	for f := range Floors {
		floor := &p.floors[f]
		for role := chess.Pawn; role < chess.King; role++ {
			score += worth[role] * engine.Score(floor.of(side, role).Count())
		}
		if p.unlocked[f] && floor.armies[side] != 0 {
			score += p.activity(side, f, covered)
		}
	}
	return score
}

func (p *position) activity(side engine.Side, f Floor, covered *survey) engine.Score {
	floor, blockers := &p.floors[f], p.blockers(f)
	placing, held := 0, engine.Score(0)
	for b := floor.armies[side]; b != 0; b = b.Rest() {
		s := f.At(b.First())
		u := p.unit(s)
		var attacks squares
		if u.Role == chess.Pawn {
			advance := b.First().Rank() ^ 7*int(side)
			attacks, placing = sideways(forward(side, s.bit())), placing+2*advance*advance
		} else {
			attacks = reach(u.Role, s, blockers)
			placing += mobilityWeight[u.Role] * (attacks &^ floor.armies[side]).Count()
		}
		covered.attacks[f] |= attacks
		if rungs := attacks & p.site.rungs[f]; rungs != 0 && u.Role != chess.King {
			covered.climbs[f] |= rungs &^ p.site.barred(u.record, f)
		}
		if laser := p.laserOf(s); laser.Shots > 0 {
			covered.beams[f] |= lineOfFire(s, laser.Kind, blockers)
		}
		held += shotWorth*engine.Score(u.laser.Shots) + tankWorth*engine.Score(u.tanks)
	}
	near := covered.attacks[f] &^ floor.armies[side]
	placing += 15*(near&floor.pickups[NoPickup]).Count() + 35*(near&floor.pickups[Life]).Count() +
		80*(near&floor.pickups[Tank]).Count()
	return held + engine.Score(placing)
}

// barred holds the ladders of a floor that are in a record.
func (t *site) barred(r record, f Floor) (rungs squares) {
	for which := range 2 {
		if l := ladderOn(f, which); r&l.bit() != 0 {
			rungs |= t.ladders[l].bit()
		}
	}
	return rungs
}
