package review

import (
	"math"

	"rookery/engine"
	"rookery/ui/internal/words"
)

// A Tally sums up each side's actions.
type Tally [2]struct {
	faults  [Blunder + 1]int
	actions int
	loss    float64
}

// Add counts one.
func (t *Tally) Add(side engine.Side, v Verdict) {
	t[side].faults[v.Fault]++
	t[side].actions++
	t[side].loss += v.Loss
}

// Count is how many of a side's actions have a fault.
func (t *Tally) Count(side engine.Side, f Fault) int { return t[side].faults[f] }

// Accuracy is 100 for a side that gave nothing away, and halves with each tenth of its result that an action lost on average.
func (t *Tally) Accuracy(side engine.Side) int {
	const halving = 0.1
	return int(math.Round(100 * math.Exp2(-t[side].loss/float64(max(1, t[side].actions))/halving)))
}

// Words gives a side's faults, the worst first, and its accuracy.
func (t *Tally) Words(side engine.Side) string {
	faults := t[side].faults
	return words.Say("%s: %s, %s, %s; accuracy %d%%", side.Name(),
		words.Count(faults[Blunder], "%d blunder", "%d blunders"),
		words.Count(faults[Mistake], "%d mistake", "%d mistakes"),
		words.Count(faults[Inaccuracy], "%d inaccuracy", "%d inaccuracies"), t.Accuracy(side))
}
