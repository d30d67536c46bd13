package pgn

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/outside"
	"rookery/engine/tree"
)

// outsideFiles gives the text of each PGN file by its name.
func outsideFiles(tb testing.TB) map[string]string {
	tb.Helper()
	folder, files := os.DirFS(outside.Path(tb, "pgn")), map[string]string{}
	names, _ := fs.Glob(folder, "*/*.pgn")
	for _, name := range names {
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			tb.Fatal(err)
		}
		files[name] = string(data)
	}
	return files
}

func TestOutsideFilesEndWhereAnotherReaderSays(t *testing.T) {
	type game struct {
		Plies    int
		Position string
	}
	type row struct {
		File  string
		Games []game
	}
	files := outsideFiles(t)
	for _, r := range outside.JSON[row](t, "pgn/expected.jsonl") {
		games, errs := readAll(files[r.File])
		var got []game
		for _, g := range games {
			got = append(got, game{g.Plies(), g.End()})
		}
		if errs != nil || !slices.Equal(got, r.Games) {
			t.Errorf("%s: %v, and %d games of %d: %.300v", r.File, errs, len(got), len(r.Games), got)
		}
	}
}

func TestEveryOutsideFileIsReadOrRefusedForItsReasonAndWritesClean(t *testing.T) {
	refused := map[string]string{
		"scalachess-fixtures/unclosedQuote.pgn":    "the moves end with 0-1, but the tag Result says 1-0",
		"scalachess-fixtures/invalidVariant.pgn":   `the variant "starwars"`,
		"scalachess-fixtures/festivalFigueira.pgn": "move 57: Re1 is illegal",
	}
	for name, text := range outsideFiles(t) {
		games, errs := readAll(text)
		if want, bad := refused[name]; bad != (errs != nil) ||
			bad && !strings.Contains(errs[0].Error(), want) || !bad && len(games) == 0 {
			t.Errorf("%s: %d games, and %v", name, len(games), errs)
		}
		for _, g := range games {
			wantRoundTrip(t, g)
		}
	}
}

// orthodoxGames is the clean text of every standard and Chess960 game in the outside files.
func orthodoxGames(tb testing.TB) (text []byte) {
	tb.Helper()
	files := outsideFiles(tb)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		games, _ := readAll(files[name])
		for _, g := range games {
			if g.start.chess.Variant() <= chess.Chess960 {
				text = g.Append(text)
			}
		}
	}
	return text
}

func extract(tb testing.TB, path string, output io.Writer) {
	tb.Helper()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), outside.Program(tb, "pgn-extract"), "--quiet", path)
	cmd.Stdout, cmd.Stderr = output, &complaints
	if err := cmd.Run(); err != nil || complaints.Len() > 0 {
		tb.Fatalf("%v\n%.2000s", err, &complaints)
	}
}

func saved(tb testing.TB, text []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "games.pgn")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func TestPGNExtractReadsOurOutputBackUnchanged(t *testing.T) {
	text := orthodoxGames(t)
	text = append(text, hostile(t).String()...)
	var echoed strings.Builder
	extract(t, saved(t, text), &echoed)
	ours, _ := readAll(string(text))
	theirs, errs := readAll(echoed.String())
	if errs != nil || len(theirs) != len(ours) ||
		!slices.ContainsFunc(ours, func(g *Game) bool { return g.start.chess.Variant() == chess.Chess960 }) {
		t.Fatalf("%d games of %d, and %v", len(theirs), len(ours), errs)
	}
	// It writes tags in an order of its own.
	for i := range ours {
		for _, g := range []*Game{ours[i], theirs[i]} {
			slices.SortFunc(g.tags, func(a, b Tag) int { return strings.Compare(a.Name, b.Name) })
		}
		if ours[i].String() != theirs[i].String() {
			t.Fatalf("%.1500s\ncame back as\n%.1500s", ours[i], theirs[i])
		}
	}
}

// BenchmarkClean reads a file, checks every move and writes it clean, by turns with pgn-extract doing the same.
func BenchmarkClean(b *testing.B) {
	annotated := orthodoxGames(b)
	var bare []byte
	games, _ := readAll(string(annotated))
	for _, g := range games {
		for n := g.main.start(); n != nil; n = n.Next() {
			n.SetNotes(tree.Notes{})
			for len(n.Children()) > 1 {
				n.Children()[1].Detach()
			}
		}
		if g.Plies() >= 40 {
			bare = g.Append(bare)
		}
	}
	for name, text := range map[string][]byte{"annotated": annotated, "long and bare": bare} {
		b.Run(name, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			const size = 20 << 20
			text = bytes.Repeat(text, size/len(text))
			path := saved(b, text)
			var ours, theirs []time.Duration
			for b.Loop() {
				start := time.Now()
				clean(b, path)
				between := time.Now()
				extract(b, path, nil)
				ours, theirs = append(ours, between.Sub(start)), append(theirs, time.Since(between))
			}
			rate := func(times []time.Duration) float64 {
				slices.Sort(times)
				return float64(len(text)) / 1e6 / times[len(times)/2].Seconds()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(rate(ours), "MB/s")
			b.ReportMetric(rate(theirs), "peer-MB/s")
			b.ReportMetric(rate(ours)/rate(theirs), "ratio")
		})
	}
}

func clean(b *testing.B, path string) {
	b.Helper()
	file, err := os.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	var text []byte
	for g, err := range Read(file) {
		if err != nil {
			b.Fatal(err)
		}
		text = g.Append(text[:0])
	}
}

func TestTavreliGamesAreReadAsBareNumberedListsAndWrittenClean(t *testing.T) {
	type row struct {
		Written []string
		Actions []engine.Action
	}
	for _, r := range outside.JSON[row](t, "tavreli/games.jsonl") {
		var text strings.Builder
		for i, written := range r.Written {
			if i%2 == 0 {
				fmt.Fprintf(&text, "\n%d.", i/2+1)
			}
			text.WriteString(" " + written)
		}
		g := one(t, text.String())
		wantRoundTrip(t, g)
		if g.Rules() != "tavreli" || !slices.Equal(g.Actions(), r.Actions) {
			t.Errorf("%s", g)
		}
	}
}
