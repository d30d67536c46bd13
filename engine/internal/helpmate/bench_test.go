package helpmate

import (
	"math"
	"slices"
	"testing"
	"time"

	"rookery/engine/internal/board"
	"rookery/engine/internal/outside"
)

func gamePositions(b *testing.B) (questions []question) {
	b.Helper()
	type game struct {
		Variant string
		Start   string `json:"start_fen"`
		SAN     []string
	}
	for _, g := range outside.JSON[game](b, "generated/games.jsonl") {
		if g.Variant != "standard" {
			continue
		}
		p := *parse(b, g.Start)
		for _, text := range g.SAN {
			m, err := p.ParseMove(text, p.Moves())
			if err != nil {
				b.Fatal(err)
			}
			p.PlayUnchecked(m)
			questions = append(questions, question{p: new(p)})
		}
	}
	return questions
}

// spread reports the median and the worst time over the questions. Each question counts with its
// best round, so that a pause of the machine does not pass for a slow position.
// A batch of calls is timed as one where a single call is as short as reading the clock.
func spread(b *testing.B, questions []question, batch int, ask func(question)) {
	b.Helper()
	times := slices.Repeat([]time.Duration{math.MaxInt64}, len(questions))
	for b.Loop() {
		for i, q := range questions {
			start := time.Now()
			for range batch {
				ask(q)
			}
			times[i] = min(times[i], time.Since(start)/time.Duration(batch))
		}
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2]), "median-ns")
	b.ReportMetric(float64(times[len(times)-1]), "worst-ns")
}

func compare(b *testing.B, name string, questions []question, batch int, ask func(question)) {
	b.Helper()
	var moves board.MoveList
	b.Run(name, func(b *testing.B) { spread(b, questions, batch, ask) })
	b.Run(name+"-generate", func(b *testing.B) { spread(b, questions, 16, func(q question) { q.p.Generate(&moves) }) })
}

func BenchmarkDead(b *testing.B) {
	dead := func(q question) { Dead(q.p) }
	compare(b, "games", gamePositions(b), 8, dead)
	compare(b, "hard", hardQuestions(b), 1, dead)
}

func BenchmarkDeep(b *testing.B) {
	deep := func(q question) { Impossible(q.p, q.winner, Deep) }
	compare(b, "games", gamePositions(b), 1, deep)
	compare(b, "unfair", unfairTimeouts(b), 1, deep)
	compare(b, "hard", hardQuestions(b), 1, deep)
}
