package window

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/tree"
	"rookery/ui/internal/home"
	"rookery/ui/internal/study"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/nav"
)

// grow extends the main line at random, with a comment and a variation of four moves at every sixth move of it.
func grow(s *study.Study, moves int) {
	random := rand.New(rand.NewPCG(1, 2))
	step := func(from *study.Node) *study.Node {
		for state := from.Move.Ply.Step.Next; ; {
			legal := state.Legal(state.Turn().Side())
			action := legal[random.IntN(len(legal))]
			// A side with one move would leave no variation to play.
			if tried, _ := state.Apply(state.Turn().Side(), action); len(tried.Next.Legal(tried.Next.Turn().Side())) > 5 {
				n, _ := s.Play(from, action)
				return n
			}
		}
	}
	at := s.Roots[0].End()
	for range moves / 10 {
		for range 6 {
			at = step(at)
		}
		s.Annotate(at, tree.Notes{Comment: tree.Comment("A remark. [%cal Ge2e4]")})
		side := at
		for side == at {
			side = step(at.Parent())
		}
		for range 3 {
			side = step(side)
		}
	}
}

// BenchmarkTreeStep presses an arrow key on the analysis board, to and fro over the last 24 moves of the main line. It is
// all that the widgets' thread does for a step, but for the painting. Crazyhouse goes on for as long as is wanted.
func BenchmarkTreeStep(b *testing.B) {
	game, _ := games.Find("crazyhouse")
	// Both trees end in the same moves, since a position with full pockets costs more to draw.
	subject, _ := study.Position(game, engine.Setup{})
	long := study.Of(subject)
	grow(long, 4950)
	setups := map[int]engine.Setup{50: {Position: game.Position(long.End(0).Move.Ply.Step.Next)}}
	for _, moves := range []int{50, 5000} {
		b.Run(fmt.Sprint(moves), func(b *testing.B) {
			test.NewTempApp(b)
			h, err := home.Open(b.TempDir())
			if err != nil {
				b.Fatal(err)
			}
			subject, _ := study.Position(game, setups[moves])
			file, _ := study.Open(h.Dir, subject)
			grow(file.Study, moves-50)
			grow(file.Study, 50)
			if file.Changes()() != nil || h.Settings.Change(func(s *home.Settings) {
				s.Advice.On, s.Motion = false, false
			}) != nil {
				b.Fatal("the home cannot be written")
			}
			posted := make(chan func(), 100)
			s := newShell(newWindow(), h, platform{post: func(f func()) { posted <- f }, stayAwake: func(bool) {}})
			defer h.Close()
			defer s.close()
			s.pages.Show(nav.Play)
			s.window.Resize(fyne.NewSize(1280, 800))
			s.opener.Analyse(game, setups[moves])
			for guided := false; !guided; {
				(<-posted)()
				if s.stage.match != nil {
					_, guided = s.stage.match.Source.(match.Guide)
				}
			}
			m := s.stage.match
			m.BrowseToEnd()
			if len(m.Line)-1 != moves*6/10 {
				b.Fatalf("the main line has %d moves", len(m.Line)-1)
			}
			for i := 0; b.Loop(); i++ {
				m.TypedKey([]fyne.KeyName{fyne.KeyLeft, fyne.KeyRight}[i/24%2])
			}
		})
	}
}
