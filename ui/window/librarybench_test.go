package window

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"rookery/ui/internal/openings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/rig"
	"rookery/ui/window/internal/explorer"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// A librarian is at a window whose home holds many imported games.
type librarian struct {
	*user
	position string
}

func newLibrarian(b *testing.B, size int) librarian {
	b.Helper()
	// Of the desk only its queue is used, so it needs no test.
	d, h := &desk{posted: make(chan func(), 10_000)}, rig.OpenHome(b, b.TempDir())
	u := &user{desk: d, shell: newShell(newWindow(), h, platform{post: d.post, stayAwake: func(bool) {}})}
	b.Cleanup(u.close)
	u.window.Resize(fyne.NewSize(1280, 800))
	path, position := rig.ClubGames(b, size, 80)
	file, err := os.Open(path)
	rig.Check(b, err)
	defer file.Close()
	importer := u.collection.NewImporter(func(err error) { b.Error(err) })
	defer importer.Close()
	rig.Check(b, importer.Import(b.Context(), path, file))
	return librarian{u, position}
}

// times an action until a count of games is on the page that was not there before it.
func (l librarian) times(b *testing.B, act func()) time.Duration {
	b.Helper()
	count := func() string {
		texts := all[*look.Text](l.user)
		if i := slices.IndexFunc(texts, func(t *look.Text) bool { return countOfGames.MatchString(t.Content) }); i >= 0 {
			return texts[i].Content
		}
		return ""
	}
	before, start := count(), time.Now()
	for act(); count() == before || count() == ""; {
		select {
		case f := <-l.posted:
			f()
		case <-time.After(patience):
			b.Fatal(l.words())
		}
	}
	return time.Since(start)
}

var countOfGames = regexp.MustCompile(`^\d+ games?`)

// BenchmarkLibrary times a press or a key until its answer is laid out, with 10,000 imported games and 100,000 by turns.
func BenchmarkLibrary(b *testing.B) {
	test.NewTempApp(b)
	sizes := []int{10_000, 100_000}
	librarians := []librarian{newLibrarian(b, sizes[0]), newLibrarian(b, sizes[1])}
	game, _ := games.Find("standard")
	start, err := game.Rules().Start(engine.Setup{})
	rig.Check(b, err)
	spans := map[string][]time.Duration{}
	for round := range 2 * 31 {
		l := librarians[round%2]
		measure := func(name string, act func()) {
			name = fmt.Sprintf("%s-%d-ms", name, sizes[round%2])
			spans[name] = append(spans[name], l.times(b, act))
		}
		e := explorer.New(l.thread, l.collection, func(engine.Action) {})
		l.pages.Open(nav.Page{Content: e.Box})
		measure("explorer", func() { e.Show(game, start[0], openings.Opening{}) })
		measure("history", func() { l.goTo(nav.History) })
		for _, search := range [][3]string{
			{"player", "Search by player", "ber 00123"}, {"opening", "Najdorf, or B90", "sicilian"},
			{"position", "Paste a FEN", l.position},
		} {
			measure(search[0], func() { l.fillsIn(search[1], search[2]) })
			l.times(b, func() { l.fillsIn(search[1], "") })
		}
	}
	for name, times := range spans {
		b.ReportMetric(rig.Median(times)/1000, name)
	}
	b.ReportMetric(0, "ns/op")
}
