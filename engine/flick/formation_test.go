package flick

import (
	"strings"
	"testing"

	"rookery/engine"
)

const (
	whiteClassic = "setup:Ra1,Bc1,Qd1,Ke1,Bf1,Rh1,Pa2,Pb2,Pc2,Pd2,Pe2,Pf2,Pg2,Ph2,Na4,Nh4"
	blackClassic = "setup:Na5,Nh5,Pa7,Pb7,Pc7,Pd7,Pe7,Pf7,Pg7,Ph7,Ra8,Bc8,Qd8,Ke8,Bf8,Rh8"
)

func TestTheFirstFormationIsChessWithTheKnightsOnTheFrontCorners(t *testing.T) {
	if white, black := Formations(engine.White)[0].Action(),
		Formations(engine.Black)[0].Action(); white != whiteClassic || black != blackClassic {
		t.Errorf("%s\n%s", white, black)
	}
	g := play(t, start(t, engine.Setup{}), whiteClassic, blackClassic)
	if want := from(t, "r1bqkb1r/pppppppp/8/n6n/N6N/8/PPPPPPPP/R1BQKB1R w - - 0 1"); engine.StateHash(g) !=
		engine.StateHash(want) || g.King(engine.White) != 3 {
		t.Errorf("%s", g.Position())
	}
}

func TestTheReadyMadeFormationsAreLegalDifferentNamedAndShelterTheKing(t *testing.T) {
	names := map[string]bool{}
	for side := range engine.Nobody {
		for _, f := range Formations(side) {
			names[f.Name()] = true
			for _, text := range []string{string(f.Action()), "SETUP " + strings.ToUpper(f.Name()), f.Name()} {
				if got, err := ParseFormation(side, text); got != f || err != nil {
					t.Errorf("%s: %v", text, err)
				}
			}
		}
	}
	if len(names) < 12 || len(names) != len(readyMade) {
		t.Errorf("%v", names)
	}
	for white := range names {
		for black := range names {
			if g := play(t, start(t, engine.Setup{}), white, black); g.Exposed(engine.White) || g.Exposed(engine.Black) {
				t.Errorf("a king is exposed in %s against %s", white, black)
			}
		}
	}
}

func TestAHiddenSetupTakesEitherSideFirstAndAnOpenOneWhite(t *testing.T) {
	hidden, open := start(t, engine.Setup{}), start(t, engine.Setup{Options: engine.Options{"setup": "open"}})
	blackFirst, err := hidden.Apply(engine.Black, blackClassic)
	if err != nil || hidden.Turn() != engine.TurnBoth || open.Turn() != engine.TurnWhite {
		t.Fatal(err, hidden.Turn(), open.Turn())
	}
	_, err = open.Apply(engine.Black, blackClassic)
	wantError(t, "Black first", err, "White's turn")
	_, err = blackFirst.Next.Apply(engine.Black, blackClassic)
	wantError(t, "Black twice", err, "White's turn")
	want := engine.StateHash(play(t, blackFirst.Next.(*Game), whiteClassic))
	for _, g := range []*Game{hidden, open} {
		half := play(t, g, whiteClassic)
		whole := play(t, half, blackClassic)
		if half.Turn() != engine.TurnBlack || engine.SetupTime(half) != setupTime || half.Legal(engine.Black) != nil ||
			whole.Turn() != engine.TurnWhite || engine.SetupTime(whole) != 0 || engine.StateHash(whole) != want {
			t.Errorf("%s, then %s", half.Position(), whole.Position())
		}
	}
}

func TestASetupThatBreaksARuleIsRefusedByName(t *testing.T) {
	g := start(t, engine.Setup{})
	for _, c := range []struct{ old, changed, want string }{
		{"Nh4", "Nh5", "h5 is not in White's own half"},
		{"Nh4", "Na4", "one to a square"},
		{",Nh4", "", "2 of the knight and not 1"},
		{"Nh4", "Nh4,Pg4", "8 of the pawn and not 9"},
		{"Ra1", "Qa1", "2 of the rook"},
		{"Ra1,Bc1,Qd1,Ke1", "Ka1,Bc1,Qd1,Re1", "king stays on e1"},
		{"Nh4", "Xh4", `"xh4" is not a piece and a square`},
		{"Na4,Nh4", "Nh4,Na4", "must be written " + whiteClassic},
		{whiteClassic, "setup:", "all 16 pieces"},
		{whiteClassic, "w3>0", "before both armies are set up"},
		{whiteClassic, blackClassic, "own half"},
	} {
		_, err := g.Apply(engine.White, engine.Action(strings.Replace(whiteClassic, c.old, c.changed, 1)))
		wantError(t, c.changed, err, c.want)
	}
}

func TestAPieceIsDraggedToAnEmptySquareOfItsHalf(t *testing.T) {
	f := Formations(engine.White)[0]
	for move, want := range map[[2]Square]string{
		{4, 20}: "king stays", {0, 8}: "taken", {0, 32}: "own half", {1, 20}: "no piece",
	} {
		got, err := f.Move(move[0], move[1])
		wantError(t, want, err, want)
		if got != f {
			t.Errorf("%v changed it", move)
		}
	}
	if moved, err := f.Move(0, 27); err != nil || moved.Name() != "" ||
		!strings.HasSuffix(string(moved.Action()), "Na4,Rd4,Nh4") {
		t.Errorf("%s, %v", moved.Action(), err)
	}
}
