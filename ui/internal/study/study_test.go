package study

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/pgn"
	"rookery/engine/tree"
	"rookery/lockstep"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
)

// must is for what no test is about.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func imported(text string) Subject {
	for g, err := range pgn.Read(strings.NewReader(text)) {
		ply := &lockstep.Ply{Step: engine.Step{Next: must(must(g, err).Recount())}}
		for _, action := range g.Actions() {
			ply = must(sandbox.Branch(ply, action))
		}
		view := lockstep.View{ID: lockstep.MatchID{1}, Lanes: []lockstep.LaneView{{Ply: ply}}}
		view.Terms.Conditions.Game = g.Rules()
		return Subject{view, g.String()}
	}
	panic("no game in " + text)
}

func movetext(s *Study) string {
	_, moves, _ := strings.Cut(must(s.PGN()), "\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

// outline has all that must outlast a file or PGN.
func outline(s *Study) string {
	var text strings.Builder
	for _, root := range s.Roots {
		for n := range root.All() {
			notes := n.Notes()
			fmt.Fprintf(&text, "%d/%d %s %.4s %v %q %q\n", n.Move.Half, len(n.Children()), n.Move.Action().Action,
				engine.StateHash(n.Move.Ply.Step.Next), notes.Glyphs, notes.Lead, notes.Comment)
		}
	}
	return text.String()
}

func anyAction(t *rapid.T, game games.Entry, state engine.Game) engine.Action {
	side := state.Turn().First()
	if game.Family == games.Flick {
		return game.Choose(state, engine.Brief{Side: side, Seed: rapid.Uint64().Draw(t, "seed")})
	}
	return rapid.SampledFrom(state.Legal(side)).Draw(t, "action")
}

var anyComment = rapid.Custom(func(t *rapid.T) tree.Comment {
	command := rapid.SampledFrom([]string{"", "[%clk 0:01:02.5]", "[%eval #-3]", "[%cal Ga1b2,Rh8h1] [%csl Yd4]", "[%own x]"})
	text := rapid.StringOf(rapid.SampledFrom([]rune("[]{}()\"\\%; \nж1.")))
	return tree.Comment(command.Draw(t, "command")).WithText(text.Draw(t, "text"))
})

// edit makes one change, and gives the place to go on from.
func edit(t *rapid.T, s *Study, n *Node) *Node {
	if rapid.IntRange(0, 2).Draw(t, "stays") == 0 {
		n = rapid.SampledFrom(slices.Collect(rapid.SampledFrom(s.Roots).Draw(t, "lane").All())).Draw(t, "node")
	}
	notes := n.Notes()
	switch state := n.Move.Ply.Step.Next; rapid.IntRange(0, 11).Draw(t, "edit") {
	case 7:
		return s.Delete(n)
	case 8:
		s.Promote(n)
	case 9:
		s.MakeMain(n)
	case 10:
		notes.Comment = anyComment.Draw(t, "comment")
	case 11:
		if n.Parent() != nil {
			notes = notes.Toggle(tree.Glyph(rapid.IntRange(1, 255).Draw(t, "glyph")))
		}
	default:
		if !state.Outcome().Over() {
			return must(s.Play(n, anyAction(t, s.Game, state)))
		}
	}
	s.Annotate(n, notes)
	return n
}

func TestAnyEditsOfAnyGameOutlastTheFileAndPGNAndCanBeUndone(t *testing.T) {
	for _, game := range games.All() {
		t.Run(game.Name, func(t *testing.T) {
			subject := must(Position(game, engine.Setup{}))
			rapid.Check(t, func(t *rapid.T) {
				s := Of(subject)
				history, at := []string{outline(s)}, s.Roots[0]
				for range rapid.IntRange(0, 30).Draw(t, "edits") {
					at = edit(t, s, at)
					if len(s.undo) == len(history) {
						history = append(history, outline(s))
					}
				}
				want := outline(s)
				if got := outline(must(s.document().open(subject))); got != want {
					t.Fatalf("the file has\n%s\nand not\n%s", got, want)
				}
				if pgn.Holds(at.Move.Ply.Step.Next) {
					if got := outline(Of(imported(must(s.PGN())))); got != want {
						t.Fatalf("%s is\n%s\nand not\n%s", must(s.PGN()), got, want)
					}
				}
				for _, want := range slices.Backward(history) {
					if got := outline(s); got != want {
						t.Fatalf("undone, it is\n%s\nand not\n%s", got, want)
					}
					s.Undo()
				}
			})
		})
	}
}

func save(t *testing.T, f *File) {
	t.Helper()
	if err := f.Changes()(); err != nil {
		t.Fatal(err)
	}
}

func TestTheGamesOwnMovesStayItsOwnWhateverIsMadeTheMainLine(t *testing.T) {
	home, subject := t.TempDir(), imported("1. e4 e5 ( 1... e5 2. f4 ) 2. Nf3 1-0")
	f := must(Open(home, subject))
	if f.Changes() != nil {
		t.Error("looking has changed it")
	}
	e5 := f.Course(0)[2]
	if f.CanDelete(e5) || f.Delete(e5) != e5 || f.CanDelete(f.Roots[0]) {
		t.Error("the game can be deleted")
	}
	f.MakeMain(must(f.Play(e5.Parent(), "c7c5")))
	save(t, f)
	f = must(Open(home, subject))
	if got := movetext(f.Study); got != "1. e4 c5 ( 1... e5 2. Nf3 ) ( 1... e5 2. f4 ) *" {
		t.Error(got)
	}
	if end := f.End(0); end.Move.Ply != subject.View.Lanes[0].Ply || f.Departure(f.Roots[0].End()) != f.Course(0)[1] {
		t.Errorf("the game ends with %s", end.Move.Ply.Step.Label)
	}
}

func TestAReviewIsKeptAndWrittenWhereTheAnnotatorSaidNothing(t *testing.T) {
	home, subject := t.TempDir(), imported("1. f3 $5 { [%eval 9.9] } e5 2. g4 Qh4# 0-1")
	f := must(Open(home, subject))
	course := f.Course(0)
	for _, n := range []*Node{course[1], course[3]} {
		better := sandbox.Follow(n.Parent().Move.Ply, []engine.Action{"e2e4", "a7a6"})
		f.Judged(n.Move.Ply, review.Verdict{Score: 2 - engine.Won, Loss: 0.5, Fault: review.Blunder, Better: better})
	}
	f.AddBetterLines()
	f.AddBetterLines()
	save(t, f)
	f = must(Open(home, subject))
	const want = "1. f3 $5 { [%eval 9.9] } ( 1. e4 a6 ) 1... e5 2. g4 $4 { [%eval #-1] } ( 2. e4 a6 ) 2... Qh4# 0-1"
	if tally, judged, all := f.Tally(); movetext(f.Study) != want || judged != 2 || all != 4 ||
		tally.Count(engine.White, review.Blunder) != 2 {
		t.Errorf("%d of %d are judged in %s", judged, all, movetext(f.Study))
	}
}

func TestTheTimeOfEachMoveFollowsFromTheClocks(t *testing.T) {
	const moves = "1. e4 {[%clk 0:01:00]} e5 {[%clk 0:01:00]} 2. f4 {[%clk 0:00:52]} d5 {[%clk 0:01:01] [%emt 0:00:07]} *"
	for tag, want := range map[string][]float64{`[TimeControl "60+2"]`: {0, 0, 0, 10, 7}, "": {0, 0, 0, 8, 7}} {
		s := Of(imported(tag + "\n" + moves))
		for i, n := range s.Course(0) {
			if n.Move.Spent.Seconds() != want[i] || !s.Timed || n.Move.Clocks[engine.Black] < time.Minute {
				t.Errorf("%s: move %d took %v, and left %v", tag, i, n.Move.Spent, n.Move.Clocks)
			}
		}
	}
}

func TestADamagedFileIsKeptAsideAndALaterOneIsLeftAlone(t *testing.T) {
	const start = `{"version":1,"game":"standard","lanes":[[{},`
	subject := imported("1. e4 *")
	for text, damaged := range map[string]bool{
		"": true, start: true, start + `{"action":"e2e5"}]]}`: true, start + `{"after":1,"action":"e2e4"}]]}`: true,
		start + `{"action":"e2e4","verdict":{"loss":0.9}}]]}`: true, `{"version":1,"game":"atomic","lanes":[[]]}`: true,
		`{"version":2}`: false,
	} {
		home := t.TempDir()
		path := pathOf(home, subject.View.ID)
		if os.Mkdir(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
		f, err := Open(home, subject)
		must(f.Play(f.End(0), "e7e5"))
		paths, _ := filepath.Glob(pathOf(home, subject.View.ID) + "*")
		if err == nil || len(paths) != 1 || (paths[0] != path) != damaged || string(must(os.ReadFile(paths[0]))) != text ||
			(f.Changes() != nil) != damaged {
			t.Errorf("%s: %v, with the files %q", text, err, paths)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(`{"version":1,"game":"standard","lanes":[[{"comment":"a"},{"action":"e2e4","played":true,"glyphs":[1],` +
		`"verdict":{"score":5,"loss":0.3,"better":["d2d4"]},"puzzle":"failed"},{"after":1,"action":"c7c5","lead":"b"}]]}`)
	subject := imported("1. e4 e5 *")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse("", []byte(text), subject)
		if err != nil {
			return
		}
		if again := must(s.document().open(subject)); outline(again) != outline(s) ||
			s.End(0).Move.Ply != subject.View.Lanes[0].Ply {
			t.Fatalf("%s\nis saved as\n%s", outline(s), outline(again))
		}
		s.AddBetterLines()
		must(s.PGN())
	})
}
