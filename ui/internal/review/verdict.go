// Package review judges the actions of a game that is over. It signs and stores nothing, and knows no screen.
package review

import (
	"context"
	"fmt"
	"math"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/wait"
	"rookery/ui/internal/words"
)

// Every action gets a glance, and one that looks bad a closer look before it is blamed.
const glance, closerLook engine.Level = 6, 7

// A Fault grades an action by how much of its side's expected result it gave away.
type Fault uint8

// The grades.
const (
	Sound Fault = iota
	Inaccuracy
	Mistake
	Blunder
)

func faultOf(loss float64) Fault {
	switch {
	case loss >= 0.28:
		return Blunder
	case loss >= 0.15:
		return Mistake
	case loss >= 0.08:
		return Inaccuracy
	}
	return Sound
}

func (f Fault) String() string { return [...]string{"sound", "inaccuracy", "mistake", "blunder"}[f] }

// Mark is what a score sheet puts after the action.
func (f Fault) Mark() string { return [...]string{"", "?!", "?", "??"}[f] }

// A Verdict is the computer's opinion of one action.
type Verdict struct {
	Score  engine.Score // for White, with the action played
	Fault  Fault
	Better *lockstep.Ply // the line that it would have taken; nil if the action is sound
}

// Chance is White's expected result, from 0 to 1.
func Chance(white engine.Score) float64 { return 1 / (1 + math.Pow(10, -float64(white)/400)) }

// Judgeable reports whether a ply is an action that the computer can have an opinion of.
func Judgeable(ply *lockstep.Ply) bool {
	return ply.Previous != nil && ply.Side != engine.Nobody && sandbox.Mover(ply.Previous) != engine.Nobody
}

func think(
	ctx context.Context, game games.Entry, at *lockstep.Ply, level engine.Level, only ...engine.Action,
) (last engine.Thought) {
	action := game.Choose(at.Step.Next, engine.Brief{
		Side: sandbox.Mover(at), Level: level, Only: only, Stop: wait.Ended(ctx),
		Report: func(t engine.Thought) { last = t },
	})
	if last.Line == nil {
		last.Line = []engine.Action{action}
	}
	return last
}

// Best is the computer's action after a ply that has a Mover.
func Best(ctx context.Context, game games.Entry, at *lockstep.Ply) engine.Action {
	return think(ctx, game, at, closerLook).Line[0]
}

// Judge gives the same verdict on every machine. The ply must be Judgeable.
func Judge(ctx context.Context, game games.Entry, ply *lockstep.Ply) (v Verdict, _ error) {
	var best engine.Thought
	for _, level := range []engine.Level{glance, closerLook} {
		// Both scores come from the state before the action, so that they look equally far.
		best = think(ctx, game, ply.Previous, level)
		v.Score = best.Score
		if best.Line[0] != ply.Action {
			v.Score = think(ctx, game, ply.Previous, level, ply.Action).Score
		}
		if v.Fault = faultOf(Chance(best.Score) - Chance(v.Score)); v.Fault == Sound {
			break
		}
	}
	if ply.Side == engine.Black {
		v.Score = -v.Score
	}
	err := ctx.Err()
	if v.Fault != Sound && err == nil {
		v.Better, err = sandbox.Branch(ply.Previous, best.Line[0])
	}
	return v, err
}

// ScoreWords gives the score in pawns, or says who can force a win.
func (v Verdict) ScoreWords() string {
	leader := engine.White
	if v.Score < 0 {
		leader = engine.Black
	}
	switch plies, forced := v.Score.Forced(); {
	case forced && plies <= 1:
		return words.Say("%s has won", leader.Name())
	case forced:
		return words.Say("%s can win in %d", leader.Name(), plies/2)
	case max(v.Score, -v.Score) < 5:
		return "0.0"
	}
	return fmt.Sprintf("%+.1f", float64(v.Score)/100)
}

// FaultWords names the fault and what was better, as write has it. It is empty if the action is sound.
func (v Verdict) FaultWords(write func(*lockstep.Ply) string) string {
	if v.Fault == Sound {
		return ""
	}
	better := write(sandbox.ActionOf(v.Better))
	return [...]string{
		Inaccuracy: words.Say("An inaccuracy. Better was %s.", better),
		Mistake:    words.Say("A mistake. Better was %s.", better),
		Blunder:    words.Say("A blunder. Better was %s.", better),
	}[v.Fault]
}

// A Tally counts each side's actions by their grade.
type Tally [2][Blunder + 1]int

// Words gives a side's faults, the worst first.
func (t Tally) Words(side engine.Side) string {
	return words.Say("%s: %s, %s, %s", side.Name(),
		words.Count(t[side][Blunder], "%d blunder", "%d blunders"),
		words.Count(t[side][Mistake], "%d mistake", "%d mistakes"),
		words.Count(t[side][Inaccuracy], "%d inaccuracy", "%d inaccuracies"))
}
