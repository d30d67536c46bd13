package review

import (
	"context"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
)

func played(t *testing.T, name, position, actions string) (games.Entry, *lockstep.Ply) {
	t.Helper()
	game, _ := games.Find(name)
	options, _ := game.Complete(nil)
	lanes, err := game.Rules().Start(engine.Setup{Options: options, Position: position})
	if err != nil {
		t.Fatal(err)
	}
	ply := &lockstep.Ply{Side: engine.Nobody, Step: engine.Step{Next: lanes[0]}}
	for typed := range strings.FieldsSeq(actions) {
		action, err := game.Parse(ply.Step.Next, sandbox.Mover(ply), typed)
		if err == nil {
			ply, err = sandbox.Branch(ply, action)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return game, ply
}

func TestVerdicts(t *testing.T) {
	const floors = "0:4k3/3ppp2/4q3/8/8/8/3PPP2/4K1N1 w ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 star=0f3"
	for _, c := range []struct {
		game, position, actions string
		fault                   Fault
		words                   string
	}{
		{"standard", "", "e4", Sound, "0."},
		{"standard", "4k3/8/8/8/8/8/PPP5/4K3 b", "Kd7", Sound, "+"},
		{"standard", "", "e4 e5 Qh5 Nc6 Bc4 Nf6", Blunder, "White can win in 1 A blunder. Better was "},
		{"standard", "", "f3 e5 g4 Qh4", Sound, "Black has won"},
		{"standard", "q3k3/8/8/3N4/8/8/5PPP/6K1 w", "h3", Blunder, "Better was Nc7+."},
		{"standard", "7k/R7/8/8/8/8/8/1R5K w", "Kg1", Sound, "White can win in 1"},
		{"kingofthehill", "r3k3/8/8/8/8/4K3/8/8 w", "Ke2", Blunder, "Better was K"},
		{"tavreli", "4k3/8/8/3q4/8/8/8/3RK3 w", "d1-a1", Blunder, "Better was "},
		{"flick", "w0K@0.5,0.5 w1Q@2.5,3.5 b0K@5.5,6.5 b1Q@1.5,2.5 life=10,10", "w1>@a8", Blunder, "Better was "},
		{"hunt", floors, "0g1:0f3 0e6:0f5 0f3*0f5", Sound, "+"},
	} {
		game, ply := played(t, c.game, c.position, c.actions)
		v, err := Judge(t.Context(), game, sandbox.ActionOf(ply))
		if words := v.ScoreWords() + " " + v.FaultWords(func(p *lockstep.Ply) string { return p.Step.Label }); err != nil ||
			v.Fault != c.fault || !strings.Contains(words, c.words) {
			t.Errorf("%s %s: %s, %q, %v", c.game, c.actions, v.Fault, words, err)
		}
	}
}

func TestSetupsAreNotJudgedAndACancelledVerdictIsAnError(t *testing.T) {
	if _, start := played(t, "flick", "", ""); sandbox.Mover(start) != engine.Nobody || Judgeable(start) {
		t.Error("a setup is open to review")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game, ply := played(t, "standard", "", "e4")
	if _, err := Judge(ctx, game, ply); err == nil {
		t.Error("no error")
	}
}
