package ladders

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"rookery/engine"
)

var (
	balanceLevel   = flag.Uint("balance.level", 0, "measure the balance with the computer at this level")
	balanceLayouts = flag.Int("balance.layouts", Layouts, "how many of the layouts the balance is measured on")
)

var modes = []Mode{Escape, Hunt, Siege, Flag, Classic}

// selfPlay plays a match, a turn on each lane in rotation, and gives its outcome and how many turns a side each lane
// that ended took.
func selfPlay(tb testing.TB, mode Mode, layout int, level engine.Level) (outcome engine.Outcome, turns []int) {
	tb.Helper()
	rules, random := Rules{mode}, rand.NewPCG(uint64(layout), uint64(mode))
	lanes, err := rules.Start(engine.Setup{Options: engine.Options{"layout": strconv.Itoa(layout)}})
	outcomes := make([]engine.Outcome, len(lanes))
	for i := 0; err == nil && !rules.Combine(outcomes).Over(); i = (i + 1) % len(lanes) {
		if g := lanes[i].(*Game); !g.outcome.Over() {
			var step engine.Step
			if step, err = g.Apply(g.Mover(),
				g.Choose(engine.Brief{Side: g.Mover(), Level: level, Seed: random.Uint64()})); err == nil {
				if lanes[i], outcomes[i] = step.Next, step.Next.Outcome(); outcomes[i].Over() {
					turns = append(turns, g.MoveNumber())
				}
			}
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return rules.Combine(outcomes), turns
}

// make balance runs this. It takes minutes.
func TestBalance(t *testing.T) {
	if *balanceLevel == 0 {
		t.Skip("-balance.level is not given")
	}
	for _, mode := range modes {
		t.Run(mode.String(), func(t *testing.T) {
			t.Parallel()
			var wins [3]int
			var lengths []int
			reasons, games := map[engine.Reason]int{}, *balanceLayouts
			for layout := 1; layout <= games; layout++ {
				outcome, turns := selfPlay(t, mode, layout, engine.Level(*balanceLevel))
				wins[outcome.Winner]++
				reasons[outcome.Reason]++
				lengths = append(lengths, turns...)
			}
			slices.Sort(lengths)
			white := float64(100*wins[engine.White]+50*wins[engine.Nobody]) / float64(games)
			drawn := float64(100*wins[engine.Nobody]) / float64(games)
			median, decided := lengths[len(lengths)/2], games-wins[engine.Nobody]
			own := reasons[GateReached] + reasons[KeepHeld] + reasons[FlagCaptured]
			ways := ""
			for _, reason := range slices.Sorted(maps.Keys(reasons)) {
				ways += fmt.Sprintf(" %s %d", reason, reasons[reason])
			}
			t.Logf("White %.1f%%, drawn %.1f%%, median %d turns, own way %d of %d;%s",
				white, drawn, median, own, decided, ways)
			if white < 40 || white > 60 || drawn > 30 || median < 20 || median > 120 ||
				mode != Hunt && mode != Classic && 4*own < decided {
				t.Error("the mode is out of balance")
			}
		})
	}
}
