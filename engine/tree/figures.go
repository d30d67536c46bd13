package tree

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"rookery/engine"
)

// Clock is the time that the mover has left, from [%clk].
func (c Comment) Clock() (left time.Duration, known bool) { return c.duration("clk") }

// Elapsed is the time that the move took, from [%emt].
func (c Comment) Elapsed() (spent time.Duration, known bool) { return c.duration("emt") }

func (c Comment) duration(name string) (total time.Duration, known bool) {
	values := c.values(name)
	if len(values) == 0 || strings.Count(values[0], ":") > 2 {
		return 0, false
	}
	for field := range strings.SplitSeq(values[0], ":") {
		n, ok := hundredths(field)
		if !ok {
			return 0, false
		}
		total = 60*total + time.Duration(n)*10*time.Millisecond
	}
	return total, true
}

// hundredths reads a decimal number that has no sign.
func hundredths(text string) (n int, ok bool) {
	whole, fraction, _ := strings.Cut(text, ".")
	units, err := strconv.ParseUint(whole, 10, 16)
	parts, fractionErr := strconv.ParseUint((fraction + "00")[:2], 10, 8)
	return int(100*units + parts), err == nil && fractionErr == nil
}

// Eval is White's score, from [%eval]. The plies to a forced win count the move that the comment is on.
func (c Comment) Eval() (white engine.Score, known bool) {
	values := c.values("eval")
	if len(values) == 0 {
		return 0, false
	}
	text, _, _ := strings.Cut(values[0], ",") // a depth may follow
	text, forced := strings.CutPrefix(text, "#")
	text, forBlack := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	n, known := hundredths(text)
	white = min(engine.Score(n), engine.Won/4)
	if forced {
		white = engine.Won - 2*engine.Score(n/100)
	}
	if forBlack {
		white = -white
	}
	return white, known
}

// WithEval writes what Eval reads. A game that is over has no score to write.
func (c Comment) WithEval(white engine.Score) Comment {
	sign, size := "", max(white, -white)
	if white < 0 {
		sign = "-"
	}
	switch plies, forced := white.Forced(); {
	case forced && plies <= 1:
		return c.with("eval", "")
	case forced:
		return c.with("eval", fmt.Sprintf("#%s%d", sign, plies/2))
	}
	return c.with("eval", fmt.Sprintf("%s%d.%02d", sign, size/100, size%100))
}
