package ladders

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
)

func TestTheComputerUsesLaddersLasersAndSummonsesAndBeatsRandomPlayInEveryMode(t *testing.T) {
	kinds, trips := map[Kind]int{}, 0
	for _, mode := range modes {
		for layout := 1; layout <= 12; layout++ {
			lanes, _ := mode.Rules().Start(engine.Setup{Options: engine.Options{"layout": strconv.Itoa(layout)}})
			g, strong, random := lanes[0].(*Game), engine.Side(layout%2), rand.NewPCG(uint64(layout), 0)
			for !g.outcome.Over() {
				brief := engine.Brief{Side: g.Mover(), Seed: random.Uint64()}
				if g.Mover() == strong {
					brief.Level = 2
				}
				action := g.Choose(brief)
				if a := g.plays[slices.Index(g.Legal(g.Mover()), action)]; brief.Level > 0 {
					kinds[a.Kind]++
					if a.Exit != NoSquare {
						trips++
					}
				}
				g = advance(t, g, action)
			}
			if g.outcome.Winner != strong {
				t.Errorf("%v, layout %d: %v", mode, layout, g.outcome)
			}
		}
	}
	if kinds[Shoot] == 0 || kinds[Summon] == 0 || trips == 0 {
		t.Errorf("it made %d trips, and played the kinds %v", trips, kinds)
	}
}

func TestTheComputerTakesItsModesWinStopsTheOpponentsAndMakesItsCalls(t *testing.T) {
	const ladders = " ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 open=-2,-1,0,+1,+2 "
	const kings = " 0:4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 "
	for _, c := range []struct {
		mode     Mode
		position string
		want     engine.Action
	}{
		{Escape, "+2:8/8/8/8/8/q7/1K6/8 0:4k3/8/8/8/8/8/8/8 w" + ladders + "goals=+2a1,-2a8", "+2b2:+2a1"},
		{
			Flag, "+2:8/8/8/8/8/8/8/2R4q +1:8/8/8/8/8/P1P5/8/8" + kings + "w" + ladders +
				"goals=+2g7,-2g2 carriers=+2c1 used=+2c1:+2g2", "+2c1:+2c7",
		},
		{
			Flag, "+2:8/8/8/8/8/8/8/2R4r -1:q7/8/8/8/8/8/8/Q7" + kings + "b" +
				ladders + "goals=+2g7,-2g2 carriers=+2c1", "+2h1:+2c1",
		},
		{
			Siege, "+2:4r3/8/4P3/8/8/8/8/8 -1:q7/8/8/8/8/8/8/Q7" + kings + "b" + ladders + "goals=+2e5,-2e3 siege=2,0",
			"+2e8:+2e6",
		},
		{Hunt, "0:4k3/8/4N3/8/8/q7/8/R3K3 w" + ladders + "kings=3,1 lasers=0e6:star:1", "0e6*0e8"},
		{Hunt, "0:4k3/2rp4/8/8/8/r1N3q1/8/4K3 w" + ladders + "calls=0c3:1", "tank@0c3"},
		{Hunt, "+1:8/8/8/r2q4/7r/8/8/8" + kings + "w" + ladders + "strikes=1,0", "air@+1"},
	} {
		lanes, err := c.mode.Rules().Start(engine.Setup{Position: c.position})
		if err != nil {
			t.Fatal(err)
		}
		g := lanes[0].(*Game)
		for level := engine.Level(2); level <= 4; level++ {
			if got := g.Choose(engine.Brief{Side: g.Mover(), Level: level}); got[:min(len(got), len(c.want))] != c.want {
				t.Errorf("%v, level %d: %s, want %s", c.mode, level, got, c.want)
			}
		}
	}
}

func medianAndWorst(spans []time.Duration) (median, worst float64) {
	slices.Sort(spans)
	return spans[len(spans)/2].Seconds(), spans[len(spans)-1].Seconds()
}

func timed(spans *[]time.Duration, work func()) {
	began := time.Now()
	work()
	*spans = append(*spans, time.Since(began))
}

// The states are those of games at level 1. Generating the actions and writing them out are both timed.
func BenchmarkLegal(b *testing.B) {
	var ours, standard []time.Duration
	for b.Loop() {
		for layout := 1; layout <= 10; layout++ {
			for _, mode := range modes {
				for g := newGame(mode.Rules().layout(layout).usualStart()[0], nil); !g.outcome.Over(); {
					timed(&ours, func() { newGame(&g.position, nil).Legal(g.Mover()) })
					g = advance(b, g, g.Choose(engine.Brief{Side: g.Mover(), Level: 1, Seed: uint64(g.position.plies)}))
				}
			}
			lanes, _ := chess.Rules{}.Start(engine.Setup{})
			for g := lanes[0].(*chess.Game); !g.Outcome().Over(); {
				timed(&standard, func() { g.Legal(g.Mover()) })
				step, _ := g.Apply(g.Mover(), g.Choose(engine.Brief{Side: g.Mover(), Level: 1, Seed: uint64(layout)}))
				g = step.Next.(*chess.Game)
			}
		}
	}
	median, _ := medianAndWorst(ours)
	baseline, _ := medianAndWorst(standard)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median*1e6, "median-µs")
	b.ReportMetric(ours[len(ours)*99/100].Seconds()*1e6, "p99-µs")
	b.ReportMetric(baseline*1e6, "chess-µs")
}

func BenchmarkStart(b *testing.B) {
	var ours, standard []time.Duration
	for b.Loop() {
		for i := range len(modes) * Layouts {
			setup := engine.Setup{Options: engine.Options{"layout": strconv.Itoa(1 + i%Layouts)}}
			timed(&ours, func() { _, _ = modes[i/Layouts].Rules().Start(setup) })
			timed(&standard, func() { _, _ = chess.Rules{}.Start(setup) })
		}
	}
	median, worst := medianAndWorst(ours)
	baseline, _ := medianAndWorst(standard)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median*1e6, "median-µs")
	b.ReportMetric(worst*1e6, "worst-µs")
	b.ReportMetric(baseline*1e6, "chess-µs")
}

// Each round plays eight more layouts.
func BenchmarkLevelTwoGame(b *testing.B) {
	for _, mode := range modes {
		b.Run(mode.String(), func(b *testing.B) {
			var ours, standard []time.Duration
			for b.Loop() {
				for range 8 {
					layout := 1 + len(ours)%Layouts
					timed(&ours, func() { selfPlay(b, mode, layout, 2) })
					timed(&standard, func() {
						lanes, _ := chess.Rules{}.Start(engine.Setup{})
						for g, random := lanes[0].(*chess.Game), rand.NewPCG(uint64(layout), 0); !g.Outcome().Over(); {
							step, _ := g.Apply(g.Mover(),
								g.Choose(engine.Brief{Side: g.Mover(), Level: 2, Seed: random.Uint64()}))
							g = step.Next.(*chess.Game)
						}
					})
				}
			}
			median, worst := medianAndWorst(ours)
			baseline, _ := medianAndWorst(standard)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median*1e3, "median-ms")
			b.ReportMetric(worst*1e3, "worst-ms")
			b.ReportMetric(baseline*1e3, "chess-ms")
		})
	}
}
