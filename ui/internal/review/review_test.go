package review

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"rookery/engine/chess"
	"rookery/engine/tavreli"
	"rookery/ui/internal/uci/ucitest"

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

func judge(ctx context.Context, r *Reviewer, plies ...*lockstep.Ply) (map[*lockstep.Ply]Verdict, error) {
	verdicts := map[*lockstep.Ply]Verdict{}
	return verdicts, r.Judge(ctx, plies, func(ply *lockstep.Ply, v Verdict) { verdicts[ply] = v })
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
		{"standard", "q3k3/8/8/3N4/8/8/5PPP/6K1 w", "h3", Blunder, "Better was Nc7+, and then K"},
		{"standard", "7k/R7/8/8/8/8/8/1R5K w", "Kg1", Sound, "White can win in 1"},
		{"kingofthehill", "r3k3/8/8/8/8/4K3/8/8 w", "Ke2", Blunder, "Better was K"},
		{"tavreli", "4k3/8/8/3q4/8/8/8/3RK3 w", "d1-a1", Blunder, "Better was "},
		{"flick", "w0K@0.5,0.5 w1Q@2.5,3.5 b0K@5.5,6.5 b1Q@1.5,2.5 life=10,10", "w1>@a8", Blunder, "Better was "},
		{"hunt", floors, "0g1:0f3 0e6:0f5 0f3*0f5", Sound, "+"},
	} {
		game, ply := played(t, c.game, c.position, c.actions)
		verdicts, err := judge(t.Context(), New(game, ""), ply)
		v := verdicts[sandbox.ActionOf(ply)]
		if words := ScoreWords(v.Score) + " " + v.FaultWords(func(p *lockstep.Ply) string { return p.Step.Label }); err != nil ||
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
	if _, err := judge(ctx, New(game, ""), ply); err == nil {
		t.Error("no error")
	}
}

// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const opera = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5 Nbd7 O-O-O Rd8 " +
	"Rxd7 Rxd7 Rd1 Qe6 Bxd7 Nxd7 Qb8 Nxb8 Rd8"

func TestTheOperaGameIsBlacksFault(t *testing.T) {
	for _, program := range []string{"", "stockfish"} {
		t.Run(program, func(t *testing.T) {
			if program != "" {
				program = ucitest.Real(t, program)
			}
			game, last := played(t, "standard", "", opera)
			r, line := New(game, program), last.Line()
			defer r.Close()
			verdicts, err := judge(t.Context(), r, line...)
			if err != nil || len(verdicts) != 33 || r.outside != nil != (program != "") {
				t.Fatal(len(verdicts), err)
			}
			var tally Tally
			for ply, v := range verdicts {
				tally.Add(ply.Side, v)
				if ply.Side == engine.White && v.Fault >= Mistake {
					t.Errorf("%s is a %v", ply.Step.Label, v.Fault)
				}
			}
			if b5 := verdicts[line[18]]; b5.Score < 150 || ScoreWords(verdicts[line[30]].Score) != "White can win in 2" ||
				tally.Accuracy(engine.White) <= tally.Accuracy(engine.Black) {
				t.Errorf("b5 is %+v and Nxd7 %+v; %s", b5, verdicts[line[30]], tally.Words(engine.Black))
			}
		})
	}
}

func TestAQuietMateInThreeIsSeenAtAGlance(t *testing.T) {
	// The search alone is given next to nothing.
	defer func(usual int64) { nodesAt[glance] = usual }(nodesAt[glance])
	nodesAt[glance] = 10
	game, ply := played(t, "standard", "7k/8/8/8/5K2/8/8/R7 w", "Kf5 Kg8")
	verdicts, err := judge(t.Context(), New(game, ""), ply)
	if words := ScoreWords(verdicts[ply].Score); err != nil || words != "White can win in 3" {
		t.Errorf("%s, %v", words, err)
	}
}

func TestAnImportedGameKeepsItsRepetitions(t *testing.T) {
	for name, shuffle := range map[string]string{"standard": "d1d2 b8c6 d2d1 c6b8 ", "tavreli": "d1-d2 b8-c6 d2-d1 c6-b8 "} {
		game, _ := games.Find(name)
		var start engine.Game
		start, _ = chess.Rules{}.Recount("1n4k1/8/8/8/8/8/PPP5/RK1Q4 w")
		if name == "tavreli" {
			start, _ = tavreli.Rules{}.Recount("1n4k1/8/8/8/8/8/PPP5/RK1Q4 w")
		}
		ply := &lockstep.Ply{Side: engine.Nobody, Step: engine.Step{Next: start}}
		for _, action := range strings.Fields(shuffle + shuffle)[:7] {
			ply, _ = sandbox.Branch(ply, engine.Action(action))
		}
		verdicts, err := judge(t.Context(), New(game, ""), ply.Line()...)
		if once := verdicts[ply.Line()[3]]; err != nil || once.Fault != Sound || verdicts[ply].Fault != Blunder {
			t.Errorf("%s: %+v, and then %+v, %v", name, once, verdicts[ply], err)
		}
	}
}

func TestOurComputerJudgesWhatAnOutsideEngineLacksOrFailsAt(t *testing.T) {
	for name, want := range map[string]string{"atomic": "<nil>", "tavreli": "<nil>", "standard": "Fake gives no score"} {
		game, ply := played(t, name, "", "e2e4")
		r := New(game, ucitest.Fake(t, "echo bestmove e7e5"))
		_, fault := judge(t.Context(), r, ply)
		verdicts, err := judge(t.Context(), r, ply)
		if !strings.Contains(fmt.Sprint(fault), want) || err != nil || len(verdicts) != 1 {
			t.Errorf("%s: %v, and then %v", name, fault, err)
		}
	}
}

func TestAccuracyHalvesWithEachTenthLost(t *testing.T) {
	var tally Tally
	tally.Add(engine.Black, Verdict{})
	tally.Add(engine.Black, Verdict{Loss: 0.2, Fault: Mistake})
	if words := tally.Words(engine.Black); tally.Accuracy(engine.White) != 100 ||
		words != "Black: 0 blunders, 1 mistake, 0 inaccuracies; accuracy 50%" {
		t.Error(words)
	}
}

func TestAnActionIsJudgedOnceWhetherOrNotItsChanceTurnCame(t *testing.T) {
	const floors = "0:4k3/8/8/8/8/8/7P/4K3 w ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 mystery=0h3"
	game, drawn := played(t, "hunt", floors, "h2h3")
	for _, last := range []*lockstep.Ply{drawn, drawn.Previous} {
		verdicts, err := judge(t.Context(), New(game, ""), last.Line()...)
		if _, judged := verdicts[drawn.Previous]; err != nil || !judged || len(verdicts) != 1 {
			t.Errorf("%v, %v", verdicts, err)
		}
	}
}
