//go:build lab

package lab

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/pgn"
)

// writeGames fills a file with random games of up to 80 plies, no two with the same Round.
func writeGames(b *testing.B, megabytes int) string {
	b.Helper()
	var texts []string
	for seed := range uint64(500) {
		state, err := chess.Rules{}.Recount(chess.Standard.StartFEN())
		check(b, err)
		g, err := pgn.New(state, []pgn.Tag{{Name: "Round", Value: "%d"}})
		check(b, err)
		for ply := uint64(0); ply < 80 && !state.Outcome().Over(); ply++ {
			action := state.Choose(engine.Brief{Seed: seed<<8 + ply})
			step, err := state.Apply(state.Mover(), action)
			check(b, errors.Join(err, g.Play(action, "")))
			state = step.Next.(*chess.Game)
		}
		texts = append(texts, g.String())
	}
	file, err := os.Create(filepath.Join(b.TempDir(), "games.pgn"))
	check(b, err)
	out := bufio.NewWriter(file)
	for round, size := 0, 0; size < megabytes*1e6; round++ {
		n, _ := fmt.Fprintf(out, texts[round%len(texts)], round) // a failure shows at the flush
		size += n
	}
	check(b, errors.Join(out.Flush(), file.Close()))
	return file.Name()
}

// timeAndPeak runs the terminal program.
func timeAndPeak(b *testing.B, args ...string) (seconds, megabytes float64) {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), built("rookery-cli"), args...)
	start := time.Now()
	check(b, cmd.Start())
	for peak := peakResident.of(cmd.Process.Pid); peak > 0; peak = peakResident.of(cmd.Process.Pid) {
		megabytes = peak
		time.Sleep(10 * time.Millisecond)
	}
	check(b, cmd.Wait())
	return time.Since(start).Seconds(), megabytes
}

// BenchmarkHugePGN runs the terminal program on a file, and on one a tenth of its size as the baseline.
func BenchmarkHugePGN(b *testing.B) {
	small, huge := writeGames(b, 50), writeGames(b, 500)
	for _, command := range []string{"pgn", "import"} {
		b.Run(command, func(b *testing.B) {
			for b.Loop() {
				baseline, baselinePeak := timeAndPeak(b, command, small, "--home", b.TempDir())
				seconds, peak := timeAndPeak(b, command, huge, "--home", b.TempDir())
				for unit, value := range map[string]float64{
					"s": seconds, "baseline-s": baseline, "ratio": seconds / baseline,
					"MB": peak, "baseline-MB": baselinePeak, "ns/op": 0,
				} {
					b.ReportMetric(value, unit)
				}
			}
		})
	}
}
