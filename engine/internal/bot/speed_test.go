package bot

import (
	"testing"

	"rookery/engine/internal/search"

	"rookery/engine"
	"rookery/engine/internal/board"
)

func BenchmarkSearch(b *testing.B) {
	const nodes = 100_000
	p, _ := board.ParseFEN(board.Standard, "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/2PBPN2/PP1N1PPP/R1BQ1RK1 w - - 0 8")
	for b.Loop() {
		search.Best(RootOf(&p, nil), engine.Brief{Level: engine.MaxLevel, Nodes: nodes})
	}
	b.ReportMetric(float64(b.N)*nodes/b.Elapsed().Seconds(), "nodes/s")
}
