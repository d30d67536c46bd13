package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
)

// decisive is the gain of an action that wins, or may.
const decisive engine.Score = 5000

// prizes holds the squares of a floor to which a move may be forcing.
func (p *position) prizes(f Floor) squares {
	floor := &p.floors[f]
	prizes := floor.armies[p.turn.Other()] | floor.pickups[Life] | floor.pickups[Tank] | p.site.goalOn(p.turn, f)
	if floor.of(p.turn, chess.Pawn)&ranks(p.turn, 7, 7) != 0 {
		prizes |= ranks(p.turn, 8, 8)
	}
	if p.stocks[p.turn].carrying && f == GoalFloor(p.turn) {
		prizes |= p.site.rungs[f]
	}
	return prizes
}

// gain ranks the forcing actions: the greatest prize first, and then the least captor. It is 0 for the others.
func (p *position) gain(a Play) engine.Score {
	switch a.Kind {
	case Shoot:
		return p.worthOn(a.To)
	case CallAirstrike, CallTanks:
		return 1
	case Move:
	default:
		return 0
	}
	u := p.unit(a.From)
	prize := worth[a.Role] + p.worthOn(a.To)
	if pickups := &p.floors[a.To.Floor()].pickups; pickups[Life].Has(a.To.Flat()) {
		prize += lifeWorth
	} else if pickups[Tank].Has(a.To.Flat()) {
		prize += tankWorth
	}
	switch atGoal := p.site.goalOn(u.Side, a.To.Floor()).Has(a.To.Flat()); {
	case u.flag && a.Exit != NoSquare, atGoal && p.site.mode == Escape && u.Role == chess.King:
		return decisive
	case atGoal && p.site.mode == Flag && !p.stocks[u.Side].carrying:
		prize += carrierWorth
	case a.Role != chess.NoRole && a.Role != chess.Queen:
		return 0
	}
	return max(0, prize-engine.Score(u.Role))
}

// worthOn is what destroying, or hitting, the piece on a square is worth.
func (p *position) worthOn(s Square) engine.Score {
	u := p.unit(s)
	switch {
	case u.Role == chess.King:
		return decisive
	case u.Role == chess.NoRole:
		return 0
	case u.flag, p.site.mode == Siege && p.site.goalOn(u.Side, s.Floor()).Has(s.Flat()):
		return worth[u.Role] + carrierWorth
	}
	return worth[u.Role] + shotWorth*engine.Score(u.laser.Shots)
}

// exchange is what a move loses if it puts a piece where it can be taken, for less than it is worth.
func (p *position) exchange(a Play) engine.Score {
	if a.Kind != Move || a.Exit != NoSquare {
		return 0
	}
	const slack = 50
	if loss := worth[p.unit(a.From).Role] - p.gain(a); loss > slack && p.attackers(a.To, p.turn.Other()) != 0 {
		return -loss
	}
	return 0
}
