package lockstep

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"rookery/engine"
)

// toyRules has what chess lacks: lanes, and a sealed turn and a chance turn before play.
// An action is any word but "illegal"; "win" wins the lane, "roll" brings a chance turn, and "shot" has a pause.
type toyRules struct{}

func (toyRules) Start(setup engine.Setup) (lanes []engine.Game, _ error) {
	count, _ := strconv.Atoi(setup.Options["lanes"])
	first := toy{}
	if setup.Options["setup"] == "hidden" {
		first.turn = engine.TurnBoth
	}
	for range max(count, 1) {
		lanes = append(lanes, first)
	}
	return lanes, nil
}

func (toyRules) Combine(lanes []engine.Outcome) engine.Outcome {
	var wins [3]int
	for _, o := range lanes {
		if o.Over() {
			wins[o.Winner]++
			if wins[o.Winner] > len(lanes)/2 {
				return o
			}
		}
	}
	return engine.Outcome{}
}

type toy struct {
	turn    engine.Turn
	setups  int
	log     string
	outcome engine.Outcome
}

func (g toy) Turn() engine.Turn                    { return g.turn }
func (toy) Legal(engine.Side) []engine.Action      { return nil }
func (g toy) Outcome() engine.Outcome              { return g.outcome }
func (toy) Claims() []engine.Reason                { return nil }
func (toy) OutOfTime(s engine.Side) engine.Outcome { return engine.Win(s.Other(), engine.Timeout) }
func (g toy) AppendState(b []byte) []byte          { return append(b, g.log...) }

func (g toy) Apply(side engine.Side, action engine.Action) (step engine.Step, _ error) {
	g.log += string(action) + ";"
	switch {
	case action == "illegal":
		return step, errors.New("that is illegal")
	case g.turn == engine.TurnBoth:
		g.setups++
		if g.setups == 2 {
			g.turn = engine.TurnWhite
		}
	case action == "win":
		g.turn, g.outcome = engine.TurnOver, engine.Win(side, "toy")
	case action == "roll":
		g.turn = engine.TurnChance
	default:
		g.turn = engine.TurnOf(side.Other())
	}
	step.Next = g
	if action == "shot" {
		step.Pause = 5 * time.Second
	}
	return step, nil
}

func (g toy) Resolve(seed engine.Seed) (engine.Step, error) {
	g.turn, g.log = engine.TurnWhite, fmt.Sprintf("%s%x;", g.log, seed)
	return engine.Step{Next: g}, nil
}
