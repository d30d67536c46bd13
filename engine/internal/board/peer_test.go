package board

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"rookery/engine/internal/outside"
)

// A peer is a running UCI engine.
type peer struct {
	*testing.B
	in  io.Writer
	out *bufio.Scanner
}

func startPeer(b *testing.B, program string) peer {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), outside.Program(b, program))
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = cmd.Wait() })
	return peer{b, in, bufio.NewScanner(out)}
}

// ask gives the rest of the first line that begins with the answer.
func (p peer) ask(question, answer string) string {
	_, _ = fmt.Fprintln(p.in, question)
	for p.out.Scan() {
		if rest, found := strings.CutPrefix(p.out.Text(), answer); found {
			return rest
		}
	}
	p.Fatalf("no answer to %s", question)
	return ""
}

// BenchmarkPerft takes turns with Stockfish in standard chess, and with Fairy-Stockfish in the variants.
// A peer whose count differs plays other rules, so it gives no ratio.
func BenchmarkPerft(b *testing.B) {
	for _, c := range []struct {
		name    string
		variant Variant
		option  string // Fairy-Stockfish's name for it
		fen     string
		depth   int
	}{
		{"standard", Standard, "", StartFEN, 6},
		{"kiwipete", Standard, "", kiwipete, 5},
		{"chess960", Chess960, "fischerandom", "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 5},
		{"antichess", Antichess, "antichess", Antichess.StartFEN(), 5},
		{"atomic", Atomic, "atomic", StartFEN, 5},
		{
			"crazyhouse", Crazyhouse, "crazyhouse",
			"r1bqk2r/pppp1ppp/2n1p3/4P3/1b1Pn3/2NB1N2/PPP2PPP/R1BQK2R[] b KQkq - 0 1", 4,
		},
		{"horde", Horde, "horde", Horde.StartFEN(), 6},
		{"kingofthehill", KingOfTheHill, "kingofthehill", kiwipete, 4},
		{"racingkings", RacingKings, "racingkings", RacingKings.StartFEN(), 5},
		{"threecheck", ThreeCheck, "3check", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 1+1 0 1", 4},
	} {
		b.Run(c.name, func(b *testing.B) {
			program, setup := "stockfish", ""
			if c.option != "" {
				program, setup = "fairy-stockfish", "setoption name UCI_Variant value "+c.option+"\n"
			}
			p, other := mustParseIn(b, c.variant, c.fen), startPeer(b, program)
			other.ask(setup+"position fen "+c.fen+"\nisready", "readyok")
			var ours, theirs []time.Duration
			var paths uint64
			var counted string
			for b.Loop() {
				start := time.Now()
				paths = p.Perft(c.depth)
				between := time.Now()
				counted = other.ask(fmt.Sprint("go perft ", c.depth), "Nodes searched: ")
				ours, theirs = append(ours, between.Sub(start)), append(theirs, time.Since(between))
			}
			rate := func(times []time.Duration) float64 {
				slices.Sort(times)
				return float64(paths) / 1e6 / times[len(times)/2].Seconds()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(rate(ours), "Mnodes/s")
			if counted != strconv.FormatUint(paths, 10) {
				b.Logf("%s counts %s paths, not %d", program, counted, paths)
				return
			}
			b.ReportMetric(rate(theirs), "peer-Mnodes/s")
			b.ReportMetric(rate(ours)/rate(theirs), "ratio")
		})
	}
}
