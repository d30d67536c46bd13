package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/message"
)

// This file tells a screen what lies ahead of a side: its way to the goal, and what threatens it.

// A Leg is the part of a side's way that crosses one floor.
type Leg struct{ From, To Square }

// Route is a side's way from its king on the ground to its goal, floor by floor. Hunt and Classic have none.
func (g *Game) Route(side engine.Side) (legs []Leg) {
	t := g.position.site
	if t.goals[side] == 0 {
		return nil
	}
	at, last := Ground.At(chess.SquareAt(4, 7*int(side))), GoalFloor(side)
	for at.Floor() != last {
		rung := t.toward(at.Floor(), last, side)
		legs = append(legs, Leg{at, rung})
		at = g.Arrival(rung, side)
	}
	return append(legs, Leg{at, last.At(t.goals[side].First())})
}

// LaserReach lists the squares that the piece on a square could hit now, if enemies stood there.
func (g *Game) LaserReach(from Square) (reached []Square) {
	p := &g.position
	u, laser, f := p.unit(from), p.laserOf(from), from.Floor()
	if u.Role == chess.NoRole || laser.Shots == 0 {
		return nil
	}
	stops, blockers := p.floors[f].armies[u.Side]|p.site.rungs[f], p.blockers(f)
	if u.Role == chess.King {
		blockers = stops
	}
	for b := lineOfFire(from, laser.Kind, blockers) &^ stops; b != 0; b = b.Rest() {
		reached = append(reached, f.At(b.First()))
	}
	return reached
}

// A Threat is how the mover would lose at once if it could pass.
type Threat struct {
	Reason engine.Reason
	// From is the enemy that would act or holds the keep, and To where it would go or hit. Either may be NoSquare.
	From, To Square
}

// Threat gives one, if there is any.
func (g *Game) Threat() (threat Threat, exists bool) {
	if g.Turn().Side() == engine.Nobody {
		return threat, false
	}
	p := g.position
	enemy := p.turn.Other()
	held := p.site.goals[enemy] & p.floors[GoalFloor(enemy)].armies[enemy]
	if held != 0 && p.stocks[enemy].siege+1 >= SiegeTurns {
		return Threat{KeepHeld, GoalFloor(enemy).At(held.First()), NoSquare}, true
	}
	checked := p.inCheck(p.turn)
	p.turn, p.enPassant = enemy, NoSquare
	var scratch []Play
	for _, a := range p.legal(nil) {
		// A check must be answered anyway, so neither the king's capture nor a mate is news.
		if checked && (a.Kind == CallAirstrike || a.Kind == Move && a.To == p.kings[enemy.Other()]) {
			continue
		}
		next := p
		next.play(a, nil)
		if ending := next.ending(checked || next.canAct(&scratch)); ending.Over() && ending.Winner == enemy {
			return Threat{ending.Reason, a.From, a.To}, true
		}
	}
	return threat, false
}

// Pass hands the turn over, to find what is threatened. No position before it can be repeated.
func (g *Game) Pass() (*Game, error) {
	p := g.position
	if p.inCheck(p.turn) {
		return nil, message.Errorf("a side in check cannot pass")
	}
	p.turn, p.enPassant = p.turn.Other(), NoSquare
	p.plies++
	return newGame(&p, nil), nil
}
