package boardwords

import (
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/sandbox"
)

func TestAnActionIsWrittenWithItsPiecesAndToldInWords(t *testing.T) {
	const (
		floors = "0:4k3/3ppp2/4q3/8/8/5N2/1P1PPP2/4K3 w ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 "
		kings  = "w1K@0.5,0.5 b0K@4.5,7.5 "
	)
	for _, c := range []struct{ game, position, actions, written, told string }{
		{"standard", "", "Nf3", "Nf3", ""},
		{"hunt", floors, "b2b4c3", "P ladder c3 (+1)", "White's pawn climbs up to floor +1. Floor +1 unlocks."},
		{"hunt", floors, "b2b4c3 e6e5 +1c3c4", "Pc4 (+1)", "Floor +1: White's pawn moves to c4."},
		{"hunt", floors, "f3d4 d7d6 d4e6", "N×Qe6", "White's knight takes the queen on e6."},
		{"hunt", floors + "lasers=0e2:rail:1", "*e6", "P rail Qe6", "White's pawn shoots the queen on e6."},
		{"tavreli", "4k3/8/8/3q4/8/8/8/3RK3 w", "d1-d5", "R×Qd5", "White's champion buries the prince on d5."},
		{"tavreli", "4k3/8/8/8/8/8/8/N2RK3 w", "d1-a1", "R/Na1", "White's champion climbs onto the rider on a1."},
		{
			"tavreli", "6k1/8/8/3(Rn)4/8/8/8/4K3 w", "d5(1)-d1",
			"R(1)d1", "White's champion moves to d1. That uncovers Black's rider on d5.",
		},
		{"flick", kings + "w0Q@4.5,3.5", "w0>@e8", "Qe4 −47", "White's queen hits. Black's king loses 47."},
		{
			"flick", kings + "w0Q@4.5,3.5 b1P@4.5,6.5", "w0>@e8",
			"Qe4 ×P −13", "White's queen fells 1 piece. Black's king loses 13, and his guards soak up ",
		},
		{"flick", kings, "K@c2", "Kc2", "White's king moves to c2."},
	} {
		game, _ := games.Find(c.game)
		options, _ := game.Complete(nil)
		box, err := sandbox.Start(game, engine.Setup{Options: options, Position: c.position})
		if err != nil {
			t.Fatal(err)
		}
		for typed := range strings.FieldsSeq(c.actions) {
			lane, action, err := box.Read(typed)
			if err != nil || box.Apply(lane, action) != nil {
				t.Fatalf("%s: %v", typed, err)
			}
		}
		ply := box.Lanes[0]
		if written, told := Written(ply).String(), Told(ply, false); written != c.written || !strings.HasPrefix(told, c.told) {
			t.Errorf("%s %s: %q, %q", c.game, c.actions, written, told)
		}
	}
}
