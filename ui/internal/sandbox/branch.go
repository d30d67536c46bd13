// Package sandbox plays a game outside any match: nothing is signed, timed or stored. It knows no screen.
package sandbox

import (
	"rookery/engine"
	"rookery/lockstep"
)

// Branch plays an action after a ply, and then any chance turn that it brings.
func Branch(from *lockstep.Ply, action engine.Action) (*lockstep.Ply, error) {
	ply, err := apply(from, action)
	if err != nil {
		return nil, err
	}
	return resolve(ply, func(g engine.Game) engine.Seed { return engine.Seed(engine.StateHash(g)) })
}

// Follow gives the ply that each action of a computer's line leads to. It ends early where a draw comes by itself, or
// chance goes another way.
func Follow(from *lockstep.Ply, line []engine.Action) (plies []*lockstep.Ply) {
	for _, action := range line {
		next, err := Branch(from, action)
		if err != nil {
			break
		}
		from, plies = next, append(plies, next)
	}
	return plies
}

func apply(from *lockstep.Ply, action engine.Action) (*lockstep.Ply, error) {
	side := from.Step.Next.Turn().First()
	step, err := from.Step.Next.Apply(side, action)
	return &lockstep.Ply{
		Previous: from, Number: from.Number + 1, Side: side, Action: action, Step: step, Clocks: from.Clocks,
	}, err
}

// resolve gives the ply itself unless a chance turn is due.
func resolve(from *lockstep.Ply, seed func(engine.Game) engine.Seed) (*lockstep.Ply, error) {
	state := from.Step.Next
	if state.Turn() != engine.TurnChance {
		return from, nil
	}
	step, err := state.Resolve(seed(state))
	return &lockstep.Ply{Previous: from, Number: from.Number + 1, Side: engine.Nobody, Step: step, Clocks: from.Clocks}, err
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
