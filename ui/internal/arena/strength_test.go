package arena

import (
	"context"
	"flag"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/analysis"
	"rookery/ui/internal/uci/ucitest"
)

var (
	strengthGames = flag.Int("strength.games", 100, "how many games each pairing with an outside engine has")
	strengthTime  = flag.Duration("strength.time", 100*time.Millisecond, "both sides' time for a move")
)

// tableSize is the usual one of all these engines.
const tableSize engine.Megabytes = 16

func searcherSeat(tb testing.TB, game games.Entry, each time.Duration) seat {
	tb.Helper()
	return func(*lockstep.Ply) contender {
		searcher := analysis.New(game, tableSize, 1)
		return func(ply *lockstep.Ply) (engine.Action, engine.Score) {
			ctx, cancel := context.WithTimeout(tb.Context(), each)
			defer cancel()
			best := searcher.Analyse(ctx, ply.Step.Next, engine.Question{})[0]
			return best.Line[0], best.Score
		}
	}
}

// make bench-strength runs this. Atomic is left out, because Debian's Fairy-Stockfish gets its rules wrong.
func BenchmarkStrength(b *testing.B) {
	b.Run("standard", func(b *testing.B) { against(b, "standard", "ethereal-chess") })
	for _, name := range []string{
		"threecheck", "racingkings", "antichess", "crazyhouse", "kingofthehill", "horde", "chess960",
	} {
		b.Run(name, func(b *testing.B) { against(b, name, "fairy-stockfish") })
	}
}

func against(b *testing.B, name, program string) {
	b.Helper()
	game, _ := games.Find(name)
	own, other := searcherSeat(b, game, *strengthTime), outsideSeat(b, game, ucitest.Real(b, program), nil, *strengthTime)
	var results tally
	var ours, theirs stopwatch
	for number := range *strengthGames / 2 {
		results.playPair(b, opening(b, game, number), true, ours.times(own), theirs.times(other))
	}
	results.report(b)
	b.ReportMetric(ours.mean(), "our-ms/move")
	b.ReportMetric(theirs.mean(), "their-ms/move")
}

// A stopwatch shows whether both sides had the same time.
type stopwatch struct {
	spent time.Duration
	moves int
}

func (w *stopwatch) mean() float64 { return 1000 * w.spent.Seconds() / float64(w.moves) }

func (w *stopwatch) times(s seat) seat {
	return func(start *lockstep.Ply) contender {
		player := s(start)
		return func(ply *lockstep.Ply) (engine.Action, engine.Score) {
			defer func(began time.Time) { w.spent, w.moves = w.spent+time.Since(began), w.moves+1 }(time.Now())
			return player(ply)
		}
	}
}

// BenchmarkThreads counts positions a second over the first moves of a game, with one thread and with two in turn.
func BenchmarkThreads(b *testing.B) {
	const positions, each = 20, 250 * time.Millisecond
	game, _ := games.Find("standard")
	searchers := []*analysis.Searcher{analysis.New(game, tableSize, 1), analysis.New(game, tableSize, 2)}
	var nodes [2]float64
	var spent [2]time.Duration
	ply, player := opening(b, game, 0), builtIn(game, 6, seeded(0))
	for range positions {
		for i, searcher := range searchers {
			ctx, cancel := context.WithTimeout(b.Context(), each)
			began := time.Now()
			nodes[i] += float64(searcher.Analyse(ctx, ply.Step.Next, engine.Question{})[0].Nodes)
			spent[i] += time.Since(began)
			cancel()
		}
		action, _ := player(ply)
		ply = advance(b, ply, action)
	}
	one, two := nodes[0]/spent[0].Seconds(), nodes[1]/spent[1].Seconds()
	for unit, value := range map[string]float64{"ns/op": 0, "one-nodes/s": one, "two-nodes/s": two, "times": two / one} {
		b.ReportMetric(value, unit)
	}
}
