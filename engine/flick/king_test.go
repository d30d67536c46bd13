package flick

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rookery/engine"
)

func TestAKingMovesToAnyOtherCentreInHisHalfWhereHeTouchesNothing(t *testing.T) {
	// The black pawn lies between two squares, and spoils both.
	g := from(t, "w0K@4.5,0.5 w1R@0.5,0.5 b0K@4.5,7.5 b1P@3,2.5")
	legal := g.Legal(engine.White)
	for typed, want := range map[string]string{
		"K@e1": "already stands", "K@a1": "would touch the rook w1",
		"K@c3": "would touch the pawn b1", "K@d3": "would touch",
		"K@e5": "only within his own half", "K@e9": "not a square",
	} {
		_, err := g.Apply(engine.White, engine.Action(typed))
		wantError(t, typed, err, want)
		if slices.Contains(legal, engine.Action(typed)) {
			t.Errorf("%s is listed", typed)
		}
	}
	if len(legal) != 28 || g.Legal(engine.Black) != nil {
		t.Errorf("%v", legal)
	}
	for _, action := range legal {
		if after := play(t, g, string(action)); KingMoveAction(SquareUnder(after.at[0])) != action ||
			after.turn != engine.TurnBlack {
			t.Errorf("%s gives %s", action, after.Position())
		}
	}
}

func TestAKingWhoHasBeenShovedOrFiredCanComeHome(t *testing.T) {
	for _, position := range []string{"w0K@4.6,0.5 b0K@4.5,7.5", "w0K@2,6 b0K@4.5,7.5"} {
		if got := from(t, position).Legal(engine.White); len(got) != 32 {
			t.Errorf("%s: %v", position, got)
		}
	}
}

func TestTwelveUneventfulTurnsInARowDraw(t *testing.T) {
	g := stand("Pa2 Ke1 ke8")
	wander := func(turns int) {
		for range turns {
			g = play(t, g, string(g.Legal(g.turn.Side())[0]))
		}
	}
	wander(10)
	g = play(t, g, "w0>0")
	wander(11)
	if g.Outcome().Over() || g.TurnsToDraw() != 1 {
		t.Fatalf("after a shot and eleven turns: %s", g.Position())
	}
	wander(1)
	if g.Outcome() != engine.Draw(TwelveTurns) || g.Turn() != engine.TurnOver || g.Legal(engine.White) != nil {
		t.Errorf("%s", g.Position())
	}
}

func TestAKingIsExposedToAnyClearStraightLaneOfAPieceThatMayBeFired(t *testing.T) {
	for position, want := range map[string]bool{
		"w0P@4,1 w1K@1,1 b0K@4,7":                         true,
		"w0P@4,1 w1K@1,1 b0K@4,7 b1P@4,3":                 false,
		"w0P@4,1 w1K@1,1 b0K@4,7 b1P@4.3,5":               true, // past the guard's edge
		"w0P@4,1 w1K@1,1 b0K@4,7 b1P@4.5,4 b2P@3.5,4":     false,
		"w0P@4,1 w1K@1,1 b0K@4,7 b1P@4.665,4 b2P@3.535,4": true, // a hundredth of a square to spare
		"w0R@2.1421483662,1.3384247478 w1K@1,1 b0K@3.5,7.5 b1P@4.5,7.5 b2P@2.5,7.5 b3P@4.5,6.5 b4P@2.5,6.5 b5P@2.5,4.5 b6N@4.5,5.5": true, // two angles wide
		"w0K@1,1 b0K@4,7": true,
		"w0K@1,1 b0K@4,7 w1P@4,1 b1P@4,3 turn=black": false, // the king may not be fired
	} {
		if got := from(t, position).Exposed(engine.Black); got != want {
			t.Errorf("%s: %v", position, got)
		}
	}
}

func TestTheWarningMissesNoLaneThatASweepFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := crowd(t)
		king := g.Piece(g.King(engine.Black))
		want := slices.ContainsFunc(g.shooters(engine.White), func(striker Piece) bool {
			middle, spread := sector(striker, king)
			for off := Angle(0); off <= 2*spread; off += 3 {
				if g.Preview(Aim{striker.ID, middle - spread + off}).Target.Piece == king.ID {
					return true
				}
			}
			return false
		})
		// The warning itself simulates each lane that it finds, so it can err only by missing one.
		if want && !g.Exposed(engine.Black) {
			t.Fatalf("no warning in %s", g.Position())
		}
	})
}

// Two guards who touch the king leave no lane that clears either, but he may still show between them.
func TestTheWarningFindsAKingWhoShowsOnlyBetweenTwoGuardsThatTouchHim(t *testing.T) {
	found := 0
	for turn := range 400 {
		g := stand("Pb2 Kh1 ke6 pa8 pb8")
		king, toward := g.at[armySize], float64(turn%20)/40-2.55
		for i, off := range []float64{-1, 1} {
			sin, cos := math.Sincos(toward + off*(0.82+float64(turn/20)/100))
			g.at[armySize+1+i] = Point{X: king.X + Length(0.641*cos*float64(Span)), Y: king.Y + Length(0.641*sin*float64(Span))}
		}
		middle, spread := sector(g.Piece(0), g.Piece(armySize))
		want := false
		for off := Angle(0); off <= 2*spread && !want; off++ {
			want = g.Preview(Aim{0, middle - spread + off}).Target.Piece == armySize
		}
		if g.Exposed(engine.Black) != want {
			t.Fatalf("the warning is wrong in %s", g.Position())
		}
		if want {
			found++
		}
	}
	if found < 50 || found > 350 {
		t.Errorf("%d of the positions have a lane", found)
	}
}

func TestEachThreatIsAPiecesHardestLaneAndTheHardestComesFirst(t *testing.T) {
	var got []string
	for _, threat := range stand("Pa4 Qe4 Rh1 Kc1 ke8 pf6").Threats(engine.Black) {
		got = append(got, fmt.Sprint(threat.Aim.Striker, " ", threat.Target.Damage))
	}
	if want := []string{"w1 47", "w0 30"}; !slices.Equal(got, want) {
		t.Errorf("%v", got)
	}
}
