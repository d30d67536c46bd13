package collection_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rookery/lockstep/archive"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/table"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// open is the home as a program of its own sees it.
func open(h *home.Home) *collection.Collection {
	return collection.Open(home.OpenLibrary(h.Dir), func() string { return "Ada" })
}

func add(tb testing.TB, c *collection.Collection, text string) *imports.Importer {
	tb.Helper()
	im := c.NewImporter(func(err error) { tb.Error(err) })
	defer im.Close()
	if err := im.Import(tb.Context(), "games.pgn", strings.NewReader(text)); err != nil {
		tb.Error(err)
	}
	return im
}

func each(tb testing.TB, c *collection.Collection, q collection.Query) (found []collection.Entry) {
	tb.Helper()
	for e, err := range c.Each(tb.Context(), q) {
		if err != nil {
			tb.Error(err)
		}
		found = append(found, e)
	}
	return found
}

func idsOf(entries []collection.Entry) (ids []lockstep.MatchID) {
	for _, e := range entries {
		ids = append(ids, e.ID)
	}
	return ids
}

func everything(tb testing.TB, c *collection.Collection) []collection.Entry {
	tb.Helper()
	return each(tb, c, collection.Query{})
}

func numberedGames(from, count int) (text string) {
	for i := range count {
		text += fmt.Sprintf("[Round \"%d\"] e4 *\n", from+i)
	}
	return text
}

func localMatch(t *testing.T, h *home.Home) *table.Table {
	t.Helper()
	tbl := rig.OpenLocal(t, h, table.Player{})
	rig.Act(t, tbl, engine.White, "e2e4")
	return tbl
}

func releasedHome(t *testing.T) *home.Home {
	t.Helper()
	dir := t.TempDir()
	rig.Check(t, os.CopyFS(dir, os.DirFS("../../term/testdata/released/0.1.0/home")))
	return rig.OpenHome(t, dir)
}

func TestNamesAreFoundWithoutTheirCaseAndAccentsAndNeverAcrossTwo(t *testing.T) {
	c := open(rig.OpenHome(t, t.TempDir()))
	add(t, c, "[White \"Réti, R\"] [Black \"O’Kelly\"] d4 Nf6 c4 g6 Nc3 d5 *\n[White \"ΟΔΥΣΣΕΥΣ\"] e4 e6 *")
	for _, want := range []struct {
		player, opening string
		found           int
	}{
		{"RETI", "", 1}, {"  re\u0301ti,  r ", "", 1}, {"o'k", "", 1}, {"οδυσσευς", "", 1}, {"r o", "", 0}, {"r\to", "", 0},
		{"", "grunfeld defence", 1}, {"", "d80", 1}, {"", "80", 0}, {"", "C00 French Defense", 1}, {"", "defense", 2},
	} {
		if found := each(t, c, collection.Query{Player: want.player, Opening: want.opening}); len(found) != want.found {
			t.Errorf("%+v finds %d", want, len(found))
		}
	}
}

func TestEveryReleasedMatchIsFoundByItsPositionsAndExplored(t *testing.T) {
	h := releasedHome(t)
	c, seen := open(h), map[string]bool{}
	for _, e := range each(t, c, collection.Query{Source: collection.PlayedHere}) {
		record, _, err := h.Library.Record(e.ID)
		rig.Check(t, err)
		view := record.View()
		game, _ := games.Find(view.Terms.Conditions.Game)
		lane := slices.MaxFunc(view.Lanes, func(a, b lockstep.LaneView) int { return len(a.Ply.Line()) - len(b.Ply.Line()) })
		ply := lane.Ply.Line()[min(3, len(lane.Ply.Line())-1)]
		if ply.Previous == nil {
			continue
		}
		seen[game.Name] = true
		moves, err := c.Explore(t.Context(), game, ply.Previous.Step.Next)
		if !slices.ContainsFunc(moves, func(m collection.Move) bool { return m.Action == ply.Action }) {
			t.Errorf("%s: %v lack %s: %v", game.Name, moves, ply.Action, err)
		}
		position := game.Position(ply.Previous.Step.Next)
		if game.Lanes != nil {
			position = game.PositionOf(view.Starts())
		}
		if !slices.Contains(idsOf(each(t, c, collection.Query{Position: position})), e.ID) {
			t.Errorf("%s is not found by %s", game.Name, position)
		}
	}
	if len(seen) != len(games.All()) {
		t.Errorf("only %v were tried", seen)
	}
}

func TestAnotherProgramIndexesNothingAgainAndADamagedIndexIsMadeAnew(t *testing.T) {
	h, random := releasedHome(t), rand.New(rand.NewPCG(5, 6))
	addRandomGames(t, h, random, 100)
	want, path := idsOf(everything(t, open(h))), filepath.Join(h.Dir, "library.db")
	_, err := open(h).Update(t.Context(), func(float64) { t.Error("something is indexed again") })
	rig.Check(t, err)
	for _, spoil := range []func([]byte) []byte{
		func([]byte) []byte { return nil },
		func([]byte) []byte { return []byte("not a database") },
		func(data []byte) []byte { return data[:len(data)/8] },
		func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("Adam"), []byte("Eve!")) },
		func(data []byte) []byte { return append(data[:4*os.Getpagesize()], make([]byte, len(data))...) },
	} {
		running := open(h)
		everything(t, running)
		data, err := os.ReadFile(path)
		rig.Check(t, errors.Join(err, os.WriteFile(path, spoil(data), 0o600)))
		for _, c := range []*collection.Collection{running, open(h)} {
			found := everything(t, c)
			if !slices.Equal(idsOf(found), want) || strings.Contains(fmt.Sprint(found), "Eve!") {
				t.Fatalf("%d of %d are listed", len(found), len(want))
			}
		}
	}
}

func TestWithNoRoomForAnIndexTheHistoryIsStillListed(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	rig.Check(t, os.MkdirAll(filepath.Join(h.Dir, "library.db", "in the way"), 0o700))
	add(t, open(h), numberedGames(0, 3))
	localMatch(t, h).Close()
	if found := each(t, open(h), collection.Query{Opening: "king's pawn"}); len(found) != 4 {
		t.Errorf("%d are found", len(found))
	}
}

func TestProgramsImportAndSearchSideBySide(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	var programs sync.WaitGroup
	for program := range 3 {
		programs.Go(func() {
			c := open(h)
			for round := range 3 {
				add(t, c, numberedGames(100*program+10*round, 10))
				if found := everything(t, c); len(found) < 10*(round+1) {
					t.Errorf("%d are listed", len(found))
				}
			}
		})
	}
	programs.Wait()
	if found := everything(t, open(h)); len(found) != 90 {
		t.Errorf("%d are listed", len(found))
	}
}

func TestTheExplorerFollowsAMatchThatIsUnderWay(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	c, tbl := open(h), localMatch(t, h)
	defer tbl.Close()
	rig.Check(t, os.Chtimes(filepath.Join(h.Dir, "matches"), time.Time{}, time.Now().Add(-time.Hour)))
	game, _ := games.Find("standard")
	state := tbl.View().States()[0]
	before, _ := c.Explore(t.Context(), game, state)
	rig.Act(t, tbl, engine.Black, "c7c5")
	after, err := c.Explore(t.Context(), game, state)
	if before != nil || !slices.Equal(after, []collection.Move{{Action: "c7c5", Label: "c5", Games: 1}}) {
		t.Errorf("%v, then %v, %v", before, after, err)
	}
}

func TestDeletedGamesComeBackWithTheirIDsAndTextUntilTheyArePurged(t *testing.T) {
	h := releasedHome(t)
	c := open(h)
	texts := func() map[lockstep.MatchID]string {
		all := map[lockstep.MatchID]string{}
		for _, e := range everything(t, c) {
			text, err := c.PGN(e)
			if (err == nil) != e.FitsPGN() {
				t.Errorf("%+v: %v", e, err)
			}
			all[e.ID] = string(text)
		}
		return all
	}
	before, all := texts(), everything(t, c)
	rig.WantError(t, c.Delete(t.Context(), all, nil), "only imported and local games")
	deletable := slices.DeleteFunc(everything(t, c), func(e collection.Entry) bool { return !e.Deletable() })
	if len(deletable) == len(all) || deletable[0].Match == nil || deletable[len(deletable)-1].Match != nil {
		t.Fatalf("%d of %d can be deleted", len(deletable), len(all))
	}
	rig.Check(t, c.Delete(t.Context(), deletable, nil))
	if left := everything(t, c); len(left) != len(all)-len(deletable) {
		t.Fatalf("%d are left", len(left))
	}
	rig.Check(t, c.Restore(t.Context(), everything(t, c.Deleted()), nil))
	if fmt.Sprint(texts()) != fmt.Sprint(before) || everything(t, c.Deleted()) != nil {
		t.Fatal("what has come back is not what was deleted")
	}
	rig.Check(t, errors.Join(c.Delete(t.Context(), each(t, c, collection.Query{Source: collection.Imported}), nil),
		c.Purge(t.Context())))
	if _, err := os.Stat(filepath.Join(h.Dir, "deleted")); err == nil || everything(t, c.Deleted()) != nil {
		t.Error("something deleted is left")
	}
}

func TestAnAnalysisGoesWithItsGameOnlyWhenThatIsGoneForGood(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	c := open(h)
	add(t, c, numberedGames(0, 3))
	all := everything(t, c)
	for _, e := range all {
		rig.Check(t, archive.WriteFile(filepath.Join(h.Dir, "studies", e.ID.String()+".json"), []byte("{}")))
	}
	kept := func() (counts []int) {
		for _, e := range all {
			counts = append(counts, len(rig.Studies(h.Dir, e.ID)))
		}
		return counts
	}
	rig.Check(t, c.Delete(t.Context(), all[:2], nil))
	add(t, c, numberedGames(0, 1))
	if !slices.Equal(kept(), []int{1, 1, 1}) {
		t.Fatalf("after a deletion: %v", kept())
	}
	rig.Check(t, c.Purge(t.Context()))
	if !slices.Equal(kept(), []int{1, 0, 1}) {
		t.Errorf("after the purge: %v", kept())
	}
}

func TestAGameThatIsImportedAgainIsNotRestoredBesideItself(t *testing.T) {
	c := open(rig.OpenHome(t, t.TempDir()))
	record, err := os.ReadFile("../../term/testdata/released/0.1.0/records/flick.record")
	rig.Check(t, err)
	for _, text := range []string{numberedGames(0, 1), string(record)} {
		add(t, c, text)
		rig.Check(t, c.Delete(t.Context(), everything(t, c), nil))
	}
	if add(t, c, numberedGames(0, 1)).Added+add(t, c, string(record)).Added != 2 {
		t.Fatal("a deleted game counts as known")
	}
	rig.Check(t, c.Restore(t.Context(), everything(t, c.Deleted()), nil))
	if held, deleted := everything(t, c), everything(t, c.Deleted()); len(held) != 2 || deleted != nil {
		t.Errorf("%d are held, and %d deleted", len(held), len(deleted))
	}
}

func TestInAFileThatWasEditedGamesAreStillOpenedAndDeletedAndADamagedOneIsKept(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	c := open(h)
	add(t, c, "[Event \"a\"] e4 e5 *\n[Event \"b\"] d4 *\n[Event \"c\"] c4 *")
	files, _ := filepath.Glob(filepath.Join(h.Dir, "imports", "*.pgn"))
	data, _ := os.ReadFile(files[0])
	edited := "1. Nf3 *\n\n1. Nc3 *\n\n" + strings.Replace(string(data), "e5", "e9", 1)
	rig.Check(t, os.WriteFile(files[0], []byte(strings.ReplaceAll(edited, "\n", "\r\n")), 0o600))
	found := everything(t, c)
	if text, err := c.PGN(found[2]); len(found) != 4 || !bytes.HasSuffix(text, []byte("\n1. d4 *\n\n")) {
		t.Fatalf("%d games, and %q, %v", len(found), text, err)
	}
	rig.WantError(t, c.Delete(t.Context(), found[:1], nil), "cannot be cut out of")
	rig.Check(t, c.Delete(t.Context(), found[2:3], nil))
	faults, err := c.Update(t.Context(), nil)
	if left := everything(t, c); err != nil || len(faults.Games) != 1 || len(left) != 3 || left[2].ID != found[3].ID {
		t.Errorf("%d are left, with %v, %v", len(left), faults, err)
	}
}

type cancelling struct{ cancel func() }

func (c cancelling) Read([]byte) (int, error) {
	c.cancel()
	return 0, io.EOF
}

func TestACancelledImportKeepsWhatItHadReadAndTheNextAddsTheRest(t *testing.T) {
	c := open(rig.OpenHome(t, t.TempDir()))
	var text strings.Builder
	for round := range 4000 {
		fmt.Fprintf(&text, "[Round \"%d\"] e4 {%s} *\n", round, strings.Repeat("x", 3000))
	}
	ctx, cancel := context.WithCancel(t.Context())
	half := text.Len() / 2
	im := c.NewImporter(func(err error) { t.Error(err) })
	err := im.Import(ctx, "games.pgn",
		io.MultiReader(strings.NewReader(text.String()[:half]), cancelling{cancel}, strings.NewReader(text.String()[half:])))
	im.Close()
	if listed := len(everything(t, c)); !errors.Is(err, context.Canceled) || listed != im.Added || listed == 0 || listed > 2000 {
		t.Fatalf("%s, %d listed, and %v", im.Words(), listed, err)
	}
	if again := add(t, c, text.String()); again.Known != im.Added || len(everything(t, c)) != 4000 {
		t.Error(again.Words())
	}
}

func TestAnIDIsFoundByItsStart(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	c := open(h)
	add(t, c, numberedGames(0, 100))
	localMatch(t, h).Close()
	for _, e := range everything(t, c) {
		if found, err := c.Find(t.Context(), " "+strings.ToUpper(e.ID.String()[:9])); found.ID != e.ID {
			t.Fatal(err)
		}
	}
	for prefix, want := range map[string]string{"": "has no match", "xy": "has no match", "a": "give more of the id"} {
		_, err := c.Find(t.Context(), prefix)
		rig.WantError(t, err, want)
	}
}
