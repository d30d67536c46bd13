// Package review judges the actions of a game that is over, and plays lines that were not played. It signs and stores nothing,
// and knows no screen.
package review

import (
	"rookery/engine"
	"rookery/lockstep"
)

// Branch plays an action after a ply, outside any match, and then any chance turn that it brings.
func Branch(from *lockstep.Ply, action engine.Action) (*lockstep.Ply, error) {
	side := from.Step.Next.Turn().First()
	step, err := from.Step.Next.Apply(side, action)
	if err != nil {
		return nil, err
	}
	ply := &lockstep.Ply{Previous: from, Number: from.Number + 1, Side: side, Action: action, Step: step, Clocks: from.Clocks}
	if step.Next.Turn() == engine.TurnChance {
		step, err = step.Next.Resolve(engine.Seed(engine.StateHash(step.Next)))
		ply = &lockstep.Ply{Previous: ply, Number: ply.Number + 1, Side: engine.Nobody, Step: step, Clocks: from.Clocks}
	}
	return ply, err
}

// Mover is the side that may branch from a ply, or Nobody: setups and chance turns are not for trying out.
func Mover(ply *lockstep.Ply) engine.Side {
	if engine.SetupTime(ply.Step.Next) > 0 {
		return engine.Nobody
	}
	return ply.Step.Next.Turn().Side()
}

// ActionOf is the ply itself, or the one that brought about a chance turn.
func ActionOf(ply *lockstep.Ply) *lockstep.Ply {
	if ply.Side == engine.Nobody && ply.Previous != nil {
		return ply.Previous
	}
	return ply
}
