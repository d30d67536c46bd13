package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
)

// pursuit values how closely a side presses the enemy's king.
func (p *position) pursuit(side engine.Side, ours *survey) engine.Score {
	king := p.kings[side.Other()]
	f := king.Floor()
	around := spread(king.bit())
	score := 12*(ours.attacks[f]&around).Count() + 20*(ours.beams[f]&around).Count()
	for b := p.floors[f].armies[side] &^ p.floors[f].roles[chess.Pawn]; b != 0; b = b.Rest() {
		closeness := 8 - b.First().Distance(king.Flat())
		if p.laserOf(f.At(b.First())).Shots > 0 {
			score += 8 * closeness
		}
		if p.unit(f.At(b.First())).Role != chess.King {
			score += 40 + 5*closeness
		} else if (p.floors[f].armies[side.Other()] &^ p.floors[f].roles[chess.Pawn]).Count() == 1 {
			// A lone king is mated at the edge, with the other king's help.
			flat := king.Flat()
			score += 15*closeness - 15*(min(flat.File(), 7-flat.File())+min(flat.Rank(), 7-flat.Rank()))
		}
	}
	switch p.site.mode {
	case Hunt:
	case Escape:
		return engine.Score(score * 3 / 4)
	default:
		return engine.Score(score)
	}
	for from := range Floors {
		if from != f && ours.climbs[from].Has(p.site.toward(from, f, side).Flat()) {
			score += 30
		}
	}
	return engine.Score(score * 3 / 2)
}

// toward is the ladder by which a side's piece leaves one floor for another.
func (t *site) toward(from, to Floor, side engine.Side) Square {
	switch up := to > from; {
	case from == Ground && up:
		return t.ladders[ladderOn(from, bottom)]
	case from == Ground:
		return t.ladders[ladderOn(from, top)]
	case from%2 == 0:
		// A piece that came by its side's ladder cannot leave by it.
		return t.ladders[ladderOn(from, int(side.Other()))]
	case up == (from > Ground):
		return t.ladders[ladderOn(from, outer)]
	}
	return t.ladders[ladderOn(from, inner)]
}

// progress values how near a side is to its mode's own win.
func (p *position) progress(side engine.Side, ours, theirs *survey) engine.Score {
	switch p.site.mode {
	case Escape:
		return p.flight(side, theirs) + p.expedition(side, ours)/2
	case Siege:
		keep := p.site.goals[side]
		score := p.expedition(side, ours) + 25*engine.Score((ours.attacks[GoalFloor(side)]&keep).Count())
		if keep&p.floors[GoalFloor(side)].armies[side] != 0 {
			score += [SiegeTurns + 1]engine.Score{250, 500, 1500, 0}[p.stocks[side].siege]
		}
		return score
	case Flag:
		return p.expedition(side, ours) + p.raid(side, ours)
	default:
		return 0
	}
}

// expedition values the pieces on their way to the objective's floor. The first few count most.
func (p *position) expedition(side engine.Side, ours *survey) engine.Score {
	last := GoalFloor(side)
	midway := (last + Ground) / 2
	arrived := min(3,
		(p.floors[last].armies[side] &^ p.floors[last].roles[chess.Pawn] &^ p.floors[last].roles[chess.King]).Count())
	crossing := min(4-arrived,
		(p.floors[midway].armies[side] &^ p.floors[midway].roles[chess.Pawn] &^ p.floors[midway].roles[chess.King]).Count())
	score := 200*arrived + 100*crossing
	for _, f := range []Floor{Ground, midway} {
		if arrived < 3 && ours.climbs[f].Has(p.site.toward(f, last, side).Flat()) {
			score += 40
		}
	}
	return engine.Score(score)
}

func (p *position) raid(side engine.Side, ours *survey) engine.Score {
	f := GoalFloor(side)
	if !p.stocks[side].carrying {
		return 100 * engine.Score((ours.attacks[f] & p.site.goals[side]).Count())
	}
	score := carrierWorth
	for b := p.floors[f].armies[side]; b != 0; b = b.Rest() {
		s := f.At(b.First())
		if u := p.unit(s); u.flag {
			ways := p.site.rungs[f] &^ p.site.barred(u.record, f)
			score -= 20 * engine.Score(s.Flat().Distance(ways.First()&63))
			if p.destinations(s)&ways != 0 {
				score += 600
			}
		}
	}
	return score
}

// flight values the king's way to his gate, in steps round the squares that are attacked on his floor.
func (p *position) flight(side engine.Side, theirs *survey) engine.Score {
	const longestWay, detour = 20, 2
	king, last := p.kings[side], GoalFloor(side)
	steps := 0
	for at := king; ; {
		f := at.Floor()
		target := f.At(p.site.goals[side].First())
		if f != last {
			target = p.site.toward(f, last, side)
		}
		leg := at.Flat().Distance(target.Flat())
		if at == king {
			open := ^(p.floors[f].armies[side] | p.site.rungs[f] | theirs.attacks[f]) | target.bit()
			leg = walk(at.bit(), target.bit(), open, leg+detour)
		} else {
			// A floor that is still ahead is taken to be guarded, or the king would never enter one that is.
			leg += detour - 1
		}
		steps += leg
		if f == last {
			break
		}
		at, _ = p.site.landing(p.site.ladderAt(target), side)
	}
	gone := max(0, longestWay-steps)
	return engine.Score(12*gone*gone - 80*steps)
}

// walk counts a king's steps through open squares, up to a limit.
func walk(from, to, open squares, limit int) (steps int) {
	for ; from&to == 0 && steps < limit; steps++ {
		from |= spread(from) & open
	}
	return steps
}
