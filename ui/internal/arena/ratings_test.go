package arena

import (
	"flag"
	"fmt"
	"math"
	"strconv"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/uci"
	"rookery/ui/internal/uci/ucitest"
)

var ratingsScale = flag.Int("ratings.scale", 1, "multiplies the number of games on the ladder")

// A rung is a match between a level and the one below, or Stockfish at a rating.
type rung struct {
	level  engine.Level
	anchor int // 0 for the level below
	pairs  int
	tally
}

// ratings are those of the levels, from level 1.
type ratings [engine.MaxLevel + 1]float64

func (r *ratings) opponent(m rung) float64 {
	if m.anchor != 0 {
		return float64(m.anchor)
	}
	return r[m.level-1]
}

// fit finds the likeliest ratings. Each match counts one more draw, so that a clean sweep has a finite gap.
func fit(ladder []rung) (r ratings) {
	for level := range r {
		r[level] = 1500
	}
	for range 100_000 {
		for _, m := range ladder {
			surprise := m.share()*m.games() + 0.5 - (m.games()+1)*shareAt(r[m.level]-r.opponent(m))
			r[m.level] += surprise / 20
			if m.anchor == 0 {
				r[m.level-1] -= surprise / 20
			}
		}
	}
	return r
}

// doubts are half the width of the 95% ranges, from fitting the ladder to results drawn anew from the ratings.
func doubts(ladder []rung, fitted ratings) (reach ratings) {
	const trials = 40
	random := seeded(0)
	for range trials {
		var drawn []rung
		for _, m := range ladder {
			again := rung{level: m.level, anchor: m.anchor}
			for range int(m.games()) {
				if random.Float64() < shareAt(fitted[m.level]-fitted.opponent(m)) {
					again.won++
				} else {
					again.lost++
				}
			}
			drawn = append(drawn, again)
		}
		for level, rating := range fit(drawn) {
			off := rating - fitted[level]
			reach[level] += off * off / trials
		}
	}
	for level := range reach {
		reach[level] = 1.96 * math.Sqrt(reach[level])
	}
	return reach
}

// make bench-levels runs this. Stockfish picks its move at a depth that grows with its rating, and gets the time to reach it.
func BenchmarkRatings(b *testing.B) {
	game, _ := games.Find("standard")
	var ladder []rung
	for i, m := range []rung{
		{level: 2, pairs: 100}, {level: 3, pairs: 100}, {level: 4, pairs: 80}, {level: 5, pairs: 50}, {level: 6, pairs: 30},
		{level: 7, pairs: 15}, {level: 8, pairs: 8},
		{level: 3, anchor: 1350, pairs: 20}, {level: 4, anchor: 1600, pairs: 20}, {level: 5, anchor: 1900, pairs: 20},
		{level: 6, anchor: 2200, pairs: 15}, {level: 7, anchor: 2500, pairs: 10},
	} {
		b.Run(fmt.Sprint(m.level, "-", m.anchor), func(b *testing.B) {
			own, other := levelSeat(game, m.level, seeded(2*i+1)), levelSeat(game, m.level-1, seeded(2*i))
			if m.anchor != 0 {
				each := time.Duration(max(40, (m.anchor-2000)/2)) * time.Millisecond
				other = outsideSeat(b, game, ucitest.Real(b, "stockfish"),
					uci.Options{"UCI_LimitStrength": "true", "UCI_Elo": strconv.Itoa(m.anchor)}, each)
			}
			for number := range m.pairs * *ratingsScale {
				// The weak throw won games away, so nobody resigns to them.
				m.playPair(b, opening(b, game, number), m.level > 4 && m.anchor == 0, own, other)
			}
			m.report(b)
			ladder = append(ladder, m)
		})
	}
	fitted := fit(ladder)
	reach := doubts(ladder, fitted)
	for level := engine.Level(1); level <= engine.MaxLevel; level++ {
		fmt.Printf("level %d: %.0f ± %.0f, and is said to be %d\n", level, fitted[level], reach[level], level.Rating())
	}
}

func TestALadderIsFittedToItsAnchor(t *testing.T) {
	threeToOne := tally{won: 749, drawn: 0, lost: 249}
	got := fit([]rung{{level: 2, tally: threeToOne}, {level: 2, anchor: 1000, tally: threeToOne}})
	if math.Abs(got[2]-1191) > 2 || math.Abs(got[1]-1000) > 2 {
		t.Errorf("%.0f", got)
	}
}
