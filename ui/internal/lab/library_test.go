//go:build lab

package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/rig"
)

func lines(tb testing.TB, program string, args ...string) int {
	tb.Helper()
	out, err := exec.CommandContext(tb.Context(), program, args...).Output()
	check(tb, err)
	return bytes.Count(out, []byte("\n"))
}

func TestAnImportThatIsKilledAgainAndAgainLeavesALibraryThatAgreesWithItsFiles(t *testing.T) {
	const count = 30_000
	path, position := rig.ClubGames(t, count, 20)
	dir := t.TempDir()
	for round := range 8 {
		ctx, kill := context.WithTimeout(t.Context(), time.Duration(round+1)*170*time.Millisecond)
		_ = exec.CommandContext(ctx, built("rookery-cli"), "import", path, "--home", dir).Run() // it may finish first
		kill()
		if round%4 < 3 {
			continue
		}
		stored := 0
		for _, err := range imports.All(home.OpenLibrary(dir)) {
			check(t, err)
			stored++
		}
		if listed := lines(t, built("rookery-cli"), "history", "--json", "--home", dir); listed != stored {
			t.Fatalf("%d are listed, and %d stored", listed, stored)
		}
	}
	lines(t, built("rookery-cli"), "import", path, "--home", dir)
	if listed := lines(t, built("rookery-cli"), "history", "--json", "--home", dir); listed != count ||
		lines(t, built("rookery-cli"), "history", "--json", "--position", position, "--home", dir) == 0 {
		t.Errorf("%d are listed, or the position is not found", listed)
	}
}

// A shelf is a home with a file of games imported.
type shelf struct{ dir, path, position string }

func (s shelf) open() *collection.Collection {
	return collection.Open(home.OpenLibrary(s.dir), func() string { return "Ada" })
}

type noIndex struct{}

func (noIndex) Add(imports.Game, imports.Span, imports.TextKey) {}
func (noIndex) Stored(imports.File)                             {}

func (noIndex) Held(context.Context) (map[imports.TextKey]struct{}, error) {
	return map[imports.TextKey]struct{}{}, nil
}

// importing compares the terminal program with an importer that makes no index.
func (s shelf) importing(b *testing.B) {
	b.Helper()
	file, err := os.Open(s.path)
	check(b, err)
	defer file.Close()
	plain, start := imports.New(home.OpenLibrary(b.TempDir()), noIndex{}, func(err error) { b.Error(err) }), time.Now()
	check(b, plain.Import(b.Context(), s.path, file))
	plain.Close()
	baseline := time.Since(start).Seconds()
	seconds, peak := timeAndPeak(b, "import", s.path, "--home", s.dir)
	index, err := os.Stat(filepath.Join(s.dir, "library.db"))
	source, otherErr := file.Stat()
	check(b, errors.Join(err, otherErr))
	b.Logf("import of %.0f MB: %.1f s, and %.1f s with no index; %.0f MB at the peak; the index has %.0f MB",
		float64(source.Size())/1e6, seconds, baseline, peak, float64(index.Size())/1e6)
}

// questions each begin with opening the home, and give how much they found.
func (s shelf) questions(b *testing.B) map[string]func() int {
	b.Helper()
	page := func(q collection.Query) func() int {
		return func() int {
			c := s.open()
			_, err := c.Update(b.Context(), nil)
			found, otherErr := c.Search(b.Context(), q, 0, 100)
			check(b, errors.Join(err, otherErr))
			return found.Total
		}
	}
	terminal := func(args ...string) func() int {
		return func() int {
			return lines(b, built("rookery-cli"), append([]string{"history", "--json", "--home", s.dir}, args...)...)
		}
	}
	game, _ := games.Find("standard")
	start, err := game.Rules().Start(engine.Setup{})
	check(b, err)
	return map[string]func() int{
		"history": page(collection.Query{}), "player": page(collection.Query{Player: "ber 00123"}),
		"opening": page(collection.Query{Opening: "sicilian"}), "position": page(collection.Query{Position: s.position}),
		"terminal-player": terminal("--player", "ber 00123"), "terminal-position": terminal("--position", s.position),
		"explorer": func() int {
			moves, err := s.open().Explore(b.Context(), game, start[0])
			check(b, err)
			return len(moves)
		},
	}
}

func (s shelf) extracting(b *testing.B) (milliseconds float64) {
	b.Helper()
	b.Setenv("PATH", os.Getenv("PATH")+":/usr/games")
	criteria := filepath.Join(b.TempDir(), "criteria")
	check(b, os.WriteFile(criteria, fmt.Appendf(nil, "FEN %q\n", s.position), 0o600))
	var spans []time.Duration
	for range 3 {
		start := time.Now()
		out, err := exec.CommandContext(b.Context(), "pgn-extract", "--quiet", "-s", "-t", criteria, s.path).Output()
		spans = append(spans, time.Since(start))
		if ours := s.questions(b)["position"](); err != nil || bytes.Count(out, []byte("[Event ")) != ours {
			b.Fatalf("we find %d, and pgn-extract: %v\n%.2000s", ours, err, out)
		}
	}
	return rig.Median(spans) / 1000
}

// BenchmarkLibrary puts each question to a library of 10,000 imported games and to one of 100,000, by turns.
func BenchmarkLibrary(b *testing.B) {
	var questions [2]map[string]func() int
	for i, size := range []int{10_000, 100_000} {
		s := shelf{dir: b.TempDir()}
		s.path, s.position = rig.ClubGames(b, size, 80)
		s.importing(b)
		b.ReportMetric(s.extracting(b), fmt.Sprintf("pgn-extract-%d-ms", size))
		questions[i] = s.questions(b)
	}
	for name := range questions[0] {
		var spans [2][]time.Duration
		for round := range 2 * 51 {
			start := time.Now()
			if questions[round%2][name]() == 0 {
				b.Fatalf("%s finds nothing", name)
			}
			spans[round%2] = append(spans[round%2], time.Since(start))
		}
		b.ReportMetric(rig.Median(spans[0])/1000, name+"-10000-ms")
		b.ReportMetric(rig.Median(spans[1])/1000, name+"-100000-ms")
	}
	b.ReportMetric(0, "ns/op")
}
