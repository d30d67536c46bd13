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
	balanceMatches = flag.Int("balance.matches", 3*Layouts, "how many matches of each mode are played, on the layouts in turn")
)

var modes = []Mode{Escape, Hunt, Siege, Flag, Classic}

// ownWay is the ending for which each mode is played.
var ownWay = [...]engine.Reason{
	Escape: GateReached, Hunt: KingKilled, Siege: KeepHeld, Flag: FlagCaptured, Classic: ThreeBoards,
}

// A playedMatch is what the balance asks of one match.
type playedMatch struct {
	outcome engine.Outcome
	turns   []int // a side, on each lane that ended
	tanks   bool  // some drove
}

// selfPlay plays a match, a turn on each lane in rotation.
func selfPlay(tb testing.TB, mode Mode, number int, level engine.Level) (m playedMatch) {
	tb.Helper()
	layout := 1 + (number-1)%Layouts
	rules, random := mode.Rules(), rand.NewPCG(uint64(number), uint64(mode))
	lanes, err := rules.Start(engine.Setup{Options: engine.Options{"layout": strconv.Itoa(layout)}})
	if err != nil {
		tb.Fatal(err)
	}
	outcomes := make([]engine.Outcome, len(lanes))
	for i := 0; !m.outcome.Over(); i = (i + 1) % len(lanes) {
		g := lanes[i].(*Game)
		if g.outcome.Over() {
			continue
		}
		step, err := g.Apply(g.Mover(), g.Choose(engine.Brief{Side: g.Mover(), Level: level, Seed: random.Uint64()}))
		if err != nil {
			tb.Fatal(err)
		}
		lanes[i], outcomes[i] = step.Next, step.Next.Outcome()
		if outcomes[i].Over() {
			m.turns = append(m.turns, g.MoveNumber())
		}
		_, drove := step.Events[0].(Drive)
		m.outcome, m.tanks = rules.Combine(outcomes), m.tanks || drove
	}
	return m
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
			reasons, games, withTanks := map[engine.Reason]int{}, *balanceMatches, 0
			for number := 1; number <= games; number++ {
				m := selfPlay(t, mode, number, engine.Level(*balanceLevel))
				wins[m.outcome.Winner]++
				reasons[m.outcome.Reason]++
				lengths = append(lengths, m.turns...)
				if m.tanks {
					withTanks++
				}
			}
			slices.Sort(lengths)
			share := func(count int) float64 { return float64(100*count) / float64(games) }
			white, drawn := share(wins[engine.White])+share(wins[engine.Nobody])/2, share(wins[engine.Nobody])
			median, own, tanks := lengths[len(lengths)/2], share(reasons[ownWay[mode]]), share(withTanks)
			if mode == Hunt {
				// Its goal is the king, however he falls.
				own += share(reasons[engine.Checkmate])
			}
			ways := ""
			for _, reason := range slices.Sorted(maps.Keys(reasons)) {
				ways += fmt.Sprintf(" %s %d", reason, reasons[reason])
			}
			t.Logf("White %.1f%%, drawn %.1f%%, median %d turns, own way %.1f%%, tanks %.1f%%;%s",
				white, drawn, median, own, tanks, ways)
			if white < 40 || white > 60 || drawn > 30 || median < 20 || median > 120 || own < 50 || tanks < 25 {
				t.Error("the mode is out of balance")
			}
		})
	}
}
