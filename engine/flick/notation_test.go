package flick

import (
	"strings"
	"testing"

	"rookery/engine"
)

func classic(t failer) *Game { return play(t, start(t, engine.Setup{}), whiteClassic, blackClassic) }

func TestActionsAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]engine.Action{
		"w2>16384": "w2>16384", " W2 > 016384\r": "w2>16384", "w2>90°": "w2>16384",
		"w2>22.5 DEG": "w2>4096", "w2>359.9999deg": "w2>0",
		"w2>@d8": "w2>16384", "w2>b12": "w2>16384", "w2>w3": "w2>0", "w2>65535": "w2>65535", "k @ C3": "K@c3",
	} {
		if got, err := classic(t).Parse(engine.White, typed); got != want {
			t.Errorf("%q: %s, %v", typed, got, err)
		}
	}
	loose := "Setup: nh4 na4, a2 b2 c2 d2 e2 f2 g2 h2; ra1,bc1,qd1,ke1,bf1,rh1,"
	if got, err := start(t, engine.Setup{}).Parse(engine.White, loose); got != whiteClassic {
		t.Errorf("%s, %v", got, err)
	}
}

func TestARefusedShotNamesTheRule(t *testing.T) {
	g := play(t, classic(t), "w14>0", "K@e6")
	for action, want := range map[engine.Action]string{
		"b3>0":       "b3 is Black's piece, and it is White's turn",
		"w14>0":      "a piece that has fallen or been fired cannot be fired",
		"w3>0":       "may be fired only when he is his side's last piece",
		"w2>65536":   "out of range: it is a whole number from 0 to 65535",
		"w2>-1":      "out of range",
		"w2>1.5":     "out of range",
		"w2>":        "out of range",
		"w2>360deg":  "degrees run from 0",
		"w2>e8":      "write @e8",
		"w2>w2":      "its own centre",
		"w2>w14":     "cannot be aimed at",
		"w16>0":      "numbered w0 to w15",
		"W2>0":       "must be written w2>0",
		"e2e4":       "neither a shot, such as w3>16384, nor a king move, such as K@c1",
		whiteClassic: "already set up",
	} {
		_, err := g.Apply(engine.White, action)
		wantError(t, string(action), err, want)
	}
	_, err := g.Apply(engine.Black, "b3>0")
	wantError(t, "out of turn", err, "it is White's turn")
	_, err = play(t, from(t, "w0K@4,1 b0K@4,5"), "w0>b0").Apply(engine.Black, "b0>0")
	wantError(t, "after the end", err, "the game is over")
}

func TestAFENMayHavePiecesAnywhereAndNumbersThemInSquareOrder(t *testing.T) {
	const want = "w0P@0.5,0.5 w1K@7.5,0.5 w2Q@6.5,7.5 b0P@1.5,0.5 b1K@7.5,7.5 turn=white life=100,100 quiet=0"
	for _, fen := range []string{
		"6Qk/8/8/8/8/8/8/Pp5K w - - 0 1", "6Qk/8/8/8/8/8/8/Pp5K",
		"\ufeff“6Qk/8/8/8/8/8/8/Pp5K W KQkq –”\r\n", `"` + want + "\"\n",
	} {
		if got := from(t, fen).Position(); got != want {
			t.Errorf("%q: %s", fen, got)
		}
	}
	if got := from(t, "7k/8/8/8/8/8/8/K7 b").Turn(); got != engine.TurnBlack {
		t.Errorf("%v", got)
	}
}

func TestABadPositionNamesItsFault(t *testing.T) {
	for position, want := range map[string]string{
		"8/8/8/8/8/8/8/K7 w":              "Black has 0 kings",
		"k7/8/8/8/8/PPPPPPPP/PPPPPPPP/K7": "White has more than 16 pieces",
		"k7/8/K7":                         "3 ranks",
		" ":                               "ranks",
		"w0K@1,1 b0K@1.5,1.5":             "w0 is already there",
		"w0K@1,1 w0P@3,3 b0K@5,5":         "w0 is already there",
		"w0K@0.3,1 b0K@5,5":               "inside the rim",
		"w0K@1,1 w1K@3,3 b0K@5,5":         "White has 2 kings",
		"w0K@1,1 b0K@5,5 life=0,1":        "from 1 to 100",
		"w0K@1,1 b0K@5,5 quiet=12":        "from 0 to 11",
		"w0K@1,1 b0K@5,5 turn=over":       "white or black",
		"w0K@1,1 b0K@5,5 ammo=1":          "the fields are",
		"w0K@1 b0K@5,5":                   "written like",
	} {
		_, err := Rules{Guarded}.Start(engine.Setup{Position: position})
		wantError(t, position, err, want)
	}
}

func FuzzAction(f *testing.F) {
	for _, seed := range []string{whiteClassic, "fortress", "w2>16384", "w2>22.5deg", "w2>@e8", "w2>b3", "K@c3", "a2-a3"} {
		f.Add(seed)
	}
	boards := []*Game{start(f, engine.Setup{}), classic(f)}
	f.Fuzz(func(t *testing.T, typed string) {
		if from, to, ok := ParseShift(typed); ok {
			moved, _ := Formations(engine.White)[0].Move(from, to)
			play(t, boards[0], string(moved.Action()))
		}
		for _, g := range boards {
			if action, err := g.Parse(engine.White, typed); err == nil {
				if _, err := g.Apply(engine.White, action); err != nil {
					t.Fatalf("%q reads as %s, but: %v", typed, action, err)
				}
			} else if strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Fatalf("the error is %q", err)
			}
		}
	})
}

func FuzzPosition(f *testing.F) {
	f.Add("6Qk/8/8/8/8/8/8/Pp5K w - - 0 1", uint16(8192))
	f.Add(play(f, classic(f), "w14>9000").Position(), uint16(50_000))
	f.Fuzz(func(t *testing.T, position string, angle uint16) {
		lanes, err := Rules{Guarded}.Start(engine.Setup{Position: position})
		if err != nil || position == "" {
			return
		}
		g := lanes[0].(*Game)
		after := play(t, g, string(Aim{g.shooters(g.turn.Side())[0].ID, Angle(angle)}.Action()))
		for _, g := range []*Game{g, after} {
			if g.turn != engine.TurnOver && *from(t, g.Position()) != *g {
				t.Fatalf("%s reads as another state", g.Position())
			}
		}
	})
}
