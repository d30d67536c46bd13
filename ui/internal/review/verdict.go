// Package review judges the actions of a game that is over. It signs and stores nothing, and knows no screen.
package review

import (
	"fmt"
	"math"
	"strings"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/words"
)

// A Fault grades an action by how much of its side's expected result it gave away.
type Fault uint8

// The grades.
const (
	Sound Fault = iota
	Inaccuracy
	Mistake
	Blunder
)

// The least losses that have those grades.
const inaccurate, mistaken, blundered = 0.08, 0.14, 0.28

// FaultOf grades a loss.
func FaultOf(loss float64) Fault {
	switch {
	case loss >= blundered:
		return Blunder
	case loss >= mistaken:
		return Mistake
	case loss >= inaccurate:
		return Inaccuracy
	}
	return Sound
}

func (f Fault) String() string { return [...]string{"sound", "inaccuracy", "mistake", "blunder"}[f] }

// Mark is what a score sheet puts after the action.
func (f Fault) Mark() string { return [...]string{"", "?!", "?", "??"}[f] }

// A Verdict is the computer's opinion of one action.
type Verdict struct {
	Score engine.Score // for White, with the action played
	Loss  float64      // of its side's expected result, from 0 to 1
	Fault Fault
	// Better is the line that it would have taken, with the ply that each action leads to. It is empty if the action is sound.
	Better []*lockstep.Ply
}

// Chance is White's expected result, from 0 to 1.
func Chance(white engine.Score) float64 { return 1 / (1 + math.Pow(10, -float64(white)/400)) }

// ScoreWords gives White's score in pawns, or says who can force a win. As in a verdict, the plies to that count the
// action that led here.
func ScoreWords(white engine.Score) string {
	leader := engine.White
	if white < 0 {
		leader = engine.Black
	}
	switch plies, forced := white.Forced(); {
	case forced && plies <= 1:
		return words.Say("%s has won", leader.Name())
	case forced:
		return words.Say("%s can win in %d", leader.Name(), plies/2)
	case max(white, -white) < 5:
		return "0.0"
	}
	return fmt.Sprintf("%+.1f", float64(white)/100)
}

// ScoreFigures is ScoreWords where there is little room, as in +1.2 or #-3. It is empty once the game is won.
func ScoreFigures(white engine.Score) string {
	switch plies, forced := white.Forced(); {
	case !forced:
		return ScoreWords(white)
	case plies <= 1:
		return ""
	case white < 0:
		return fmt.Sprintf("#-%d", plies/2)
	default:
		return fmt.Sprintf("#%d", plies/2)
	}
}

// FaultWords names the fault and what was better, as write has it. It is empty if the action is sound.
func (v Verdict) FaultWords(write func(*lockstep.Ply) string) string {
	if v.Fault == Sound {
		return ""
	}
	var line []string
	for _, ply := range v.Better {
		line = append(line, write(sandbox.ActionOf(ply)))
	}
	better := line[0]
	if len(line) > 1 {
		better = words.Say("%s, and then %s", better, strings.Join(line[1:], " "))
	}
	return [...]string{
		Inaccuracy: words.Say("An inaccuracy. Better was %s.", better),
		Mistake:    words.Say("A mistake. Better was %s.", better),
		Blunder:    words.Say("A blunder. Better was %s.", better),
	}[v.Fault]
}
