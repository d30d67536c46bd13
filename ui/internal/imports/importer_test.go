package imports_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"rookery/ui/internal/collection"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/rig"
)

func importText(t *testing.T, dir, text string) (im *imports.Importer, causes []error) {
	t.Helper()
	im = collection.Open(home.OpenLibrary(dir), func() string {
		return ""
	}).NewImporter(func(err error) { causes = append(causes, err) })
	defer im.Close()
	if err := im.Import(t.Context(), "games.pgn", strings.NewReader(text)); err != nil {
		t.Error(err)
	}
	return im, causes
}

func listed(dir string) (games int, problems []error) {
	for _, err := range imports.All(home.OpenLibrary(dir)) {
		games++
		if err != nil {
			games, problems = games-1, append(problems, err)
		}
	}
	return games, problems
}

func TestImportsAtOnceStoreEachGameOnceAcrossSeveralBatches(t *testing.T) {
	const games = 1200
	var text strings.Builder
	for round := range games {
		fmt.Fprintf(&text, "[Round \"%d\"] e4 {%s} *\n", round, strings.Repeat("x", 4000))
	}
	dir := t.TempDir()
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() { importText(t, dir, text.String()) })
	}
	group.Wait()
	files, _ := filepath.Glob(filepath.Join(dir, "imports", "*.pgn"))
	if got, problems := listed(dir); got != games || problems != nil || len(files) != 2 {
		t.Errorf("%d games in %d files, and %v", got, len(files), problems)
	}
}

func TestAGameThatCouldNotBeReadBackIsNotStored(t *testing.T) {
	dir := t.TempDir()
	im, causes := importText(t, dir, "[Event \""+strings.Repeat(`\a`, 6000)+"\"] e4 *\n[Event \"b\"] d4 *")
	if got, problems := listed(dir); got != 1 || problems != nil || im.Refused != 1 ||
		!strings.Contains(causes[0].Error(), "past the limits") {
		t.Errorf("%d games, %v, %v", got, problems, causes)
	}
}

func TestADamagedFileOfImportsLosesOnlyItsDamagedGame(t *testing.T) {
	const text = "[Event \"a\"] e4 e5 *\n[Event \"b\"] d4 d5 *"
	dir := t.TempDir()
	importText(t, dir, text)
	files, _ := filepath.Glob(filepath.Join(dir, "imports", "*.pgn"))
	data, _ := os.ReadFile(files[0])
	if err := os.WriteFile(files[0], []byte(strings.Replace(string(data), "e5", "e9", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, problems := listed(dir); got != 1 || len(problems) != 1 || !strings.Contains(problems[0].Error(), files[0]) {
		t.Errorf("%d games, and %v", got, problems)
	}
	if im, _ := importText(t, dir, text); im.Added != 1 || im.Known != 1 {
		t.Errorf("%s", im.Words())
	}
}

// The stored text and its ids are what 0.1.0 made of the given text.
func TestWhatTheFirstReleaseImportedKeepsItsIDsAndIsKnown(t *testing.T) {
	given, _ := os.ReadFile("testdata/imports/given.pgn")
	ids, _ := os.ReadFile("testdata/imports/ids.txt")
	dir := t.TempDir()
	rig.Check(t, os.CopyFS(dir, os.DirFS("testdata/imports/home")))
	var got []string
	var exported strings.Builder
	for g, err := range imports.All(home.OpenLibrary(dir)) {
		rig.Check(t, err)
		got = append(got, g.ID.String())
		exported.WriteString(g.String())
	}
	if len(got) == 0 || !slices.Equal(got, strings.Fields(string(ids))) {
		t.Errorf("the ids are %q", got)
	}
	for _, text := range []string{string(given), exported.String()} {
		if im, causes := importText(t, dir, text); im.Added != 0 || im.Known != len(got) || causes != nil {
			t.Errorf("%s: %v", im.Words(), causes)
		}
	}
}

func TestAWordThatIsNotUnicodeIsSpeltInEachLikelyEncoding(t *testing.T) {
	var words []string
	for _, s := range imports.Spellings(t.Context(),
		strings.NewReader(strings.Repeat("1. e4 {Zoë} *\n", 20_000)+"[White \"\xd2\xe0\xeb\xfc, M\"]")) {
		words = append(words, s.Word)
		if !s.Encoding.Named() {
			t.Errorf("%s is unknown", s.Title)
		}
	}
	if len(words) != len(imports.LikelyEncodings) || words[0] != "Òàëü" || words[2] != "Таль" {
		t.Errorf("%q", words)
	}
	record, err := os.ReadFile("../../term/testdata/released/0.1.0/records/standard.record")
	rig.Check(t, err)
	for _, text := range []string{"1. e4 {Zoë} *", string(record), "\x1f\x8b\xe9"} {
		if spellings := imports.Spellings(t.Context(), strings.NewReader(text)); spellings != nil {
			t.Errorf("%.20q gives %v", text, spellings)
		}
	}
}
