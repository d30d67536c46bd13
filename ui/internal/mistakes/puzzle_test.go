package mistakes

import (
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/study"
)

// reviewed has two blunders of White's, which both leave the queen on h4.
func reviewed(t *testing.T) *study.Study {
	t.Helper()
	game, _ := games.Find("standard")
	subject, _ := study.Position(game, engine.Setup{})
	s := study.Of(subject)
	at := s.Roots[0]
	for _, action := range []engine.Action{"e2e4", "e7e5", "g2g3", "d8h4", "f1c4", "f8c5", "a2a3"} {
		at, _ = s.Play(at, action)
	}
	if err := review.New(game, "").Judge(t.Context(), s.Lines()[0], s.Judged); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAFailedPuzzleComesBackInTheRoundAndFirstInTheNext(t *testing.T) {
	s := reviewed(t)
	found := In(s, engine.White)
	if len(found) != 2 {
		t.Fatalf("White has %d mistakes", len(found))
	}
	r := NewRound(s, found)
	r.Solve()
	r.Next(false)
	r.Miss()
	r.Solve()
	r.Next(false)
	if r.Current() != found[1] || !r.Again() {
		t.Fatal("the one that was missed does not come back")
	}
	r.Solve()
	r.Next(false)
	if r.Current() != nil || r.Clean != 1 || found[0].Move.Recall != study.Solved || found[1].Move.Recall != study.Failed {
		t.Fatalf("%d were clean: %q and %q", r.Clean, found[0].Move.Recall, found[1].Move.Recall)
	}
	r = NewRound(s, found)
	r.Solve()
	if r.Current() != found[1] || found[1].Move.Recall != study.Solved {
		t.Errorf("the next round begins with %s", r.Current().Move.Ply.Step.Label)
	}
}

func TestAnySoundMoveIsRight(t *testing.T) {
	s := reviewed(t)
	blunder := In(s, engine.Black)[0] // 2... Qh4, where most moves are sound
	for action, want := range map[engine.Action]bool{"d8h4": false, "f8a3": false, "b8c6": true, "g8f6": true} {
		tried := sandbox.Follow(blunder.Parent().Move.Ply, []engine.Action{action})
		if right, err := Check(s.Game, blunder, tried[0])(t.Context()); err != nil || right != want {
			t.Errorf("%s: right is %v: %v", action, right, err)
		}
	}
}
