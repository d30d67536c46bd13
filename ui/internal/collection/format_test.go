package collection

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/ui/internal/cache"
	"rookery/ui/internal/home"
)

// An upgrade keeps the index, so whatever changes what is in it must also change its format.
func TestTheIndexOfTheReleasedHomeIsPinnedToItsFormat(t *testing.T) {
	const pinned = "1 9609b4c5050110bb"
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../term/testdata/released/0.1.0/home")); err != nil {
		t.Fatal(err)
	}
	list, _ := os.ReadFile("../openings/lichess.tsv")
	if got := fmt.Sprintf("%s %.8x", format, sha256.Sum256(append(list, dump(t, dir, nil)...))); got != pinned {
		t.Errorf("raise the format, and then pin it here; it is now %q", got)
	}
}

func openAt(dir string) *Collection { return Open(home.OpenLibrary(dir), func() string { return "" }) }

// dump gives every value of a home's index.
func dump(t *testing.T, dir string, progress Progress) (values []byte) {
	t.Helper()
	c := openAt(dir)
	_, err := c.Update(t.Context(), progress)
	if err := errors.Join(err, c.cache.View(func(tx cache.Tx) {
		for _, bucket := range tx.Buckets() {
			for _, key := range tx.Keys(bucket) {
				values = append(values, tx.Get(bucket, key)...)
			}
		}
	})); err != nil {
		t.Fatal(err)
	}
	return values
}

func TestAnImportIndexesItsGamesAsAReadingOfItsFilesDoes(t *testing.T) {
	paths, _ := filepath.Glob("../../../engine/pgn/testdata/*.pgn")
	dir, odd := t.TempDir(), `[Zulu "z"] [Variant "Atomic"] [Alpha "a"] [White ""] [FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"] Ra7 {a { b} *`
	im := openAt(dir).NewImporter(func(error) {})
	err := im.Import(t.Context(), "odd", strings.NewReader(odd))
	for _, path := range append(paths, "../imports/testdata/imports/given.pgn") {
		text, _ := os.ReadFile(path)
		err = errors.Join(err, im.Import(t.Context(), path, bytes.NewReader(text)))
	}
	im.Close()
	imported := dump(t, dir, func(float64) { t.Error("the import has left something unindexed") })
	if err := errors.Join(err, os.Remove(filepath.Join(dir, "library.db"))); err != nil || im.Added < len(paths) {
		t.Fatal(im.Words(), err)
	}
	if !bytes.Equal(dump(t, dir, nil), imported) {
		t.Error("the two indexes differ")
	}
}

func TestDatesAreReadAsPeopleAndPGNWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"2024-03-15": "2024-03-15 2024-03-16", " 2024/3/5 ": "2024-03-05 2024-03-06", "2024.02": "2024-02-01 2024-03-01",
		"2024": "2024-01-01 2025-01-01", "1851.??.??": "1851-01-01 1852-01-01", "2024.12.00": "2024-12-01 2025-01-01",
		"2024-03-15T10:00:00Z": "2024-03-15 2024-03-16", "2024-03-15 10:00": "2024-03-15 2024-03-16",
		"01/02/2024": "", "2023-02-29": "", "2024-13": "", "????.??.??": "", "2024.??.15": "", "24": "", "": "", "today": "",
	} {
		var got string
		if days, err := ParseDays(text); err == nil {
			got = days.First.Format("2006-01-02 ") + days.After.Format("2006-01-02")
		}
		if got != want {
			t.Errorf("%q is %q", text, got)
		}
	}
}

func FuzzDays(f *testing.F) {
	for _, text := range []string{"2024-03-15", "1851.??.??", "0001", "2024/3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		days, err := ParseDays(text)
		if err != nil {
			return
		}
		if day, err := ParseDays(days.First.Format("2006-01-02")); err != nil || day.First != days.First ||
			days.First.IsZero() || days.After.Before(day.After) {
			t.Errorf("%q is %v", text, days)
		}
	})
}

// FuzzChunks reads the bytes as a chunk, and then as postings that must all be found again.
func FuzzChunks(f *testing.F) {
	f.Add(slices.Repeat([]byte("a chunk of postings"), 40))
	f.Add(encodeChunk([]posting{{0, 300, 70_000}, {0, 300, 2}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		for g := range groupsAt(data, 0) {
			if g.count() > 0 && g.number(g.count()-1) >= 1<<(8*numberSize) {
				t.Fatal(g)
			}
		}
		var postings []posting
		missing := map[posting]bool{}
		for i := 0; i+2 < len(data); i++ {
			p := posting{placeOf(0, engine.PositionKey(data[i])), uint32(data[i+1]) * 9, uint32(data[i+2]) * 999}
			postings, missing[p] = append(postings, p), true
		}
		chunks := chunksOf(postings)
		for key := range engine.PositionKey(256) {
			at := placeOf(0, key)
			for g := range groupsAt(chunks[at.chunk(len(chunks))], at) {
				for i := range g.count() {
					p := posting{at, uint32(g.action)*scores + uint32(g.score), uint32(g.number(i))}
					if !missing[p] {
						t.Fatalf("%v was not stored, or comes twice", p)
					}
					delete(missing, p)
				}
			}
		}
		if len(missing) > 0 {
			t.Errorf("%d are lost", len(missing))
		}
	})
}
