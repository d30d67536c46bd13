package ladders

import (
	"fmt"
	"testing"

	"rookery/engine"
)

const (
	fiveFloors = " ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 open=-2,-1,0,+1,+2 "
	twoCamps   = " 0:4k3/3ppp2/8/8/8/8/3PPP2/4K3 "
)

func given(t *testing.T, mode Mode, position string) *Game {
	t.Helper()
	lanes, err := mode.Rules().Start(engine.Setup{Position: position})
	if err != nil {
		t.Fatal(err)
	}
	return lanes[len(lanes)/2].(*Game)
}

func TestALossInOneIsSeenInEveryMode(t *testing.T) {
	for _, c := range []struct {
		mode           Mode
		position, want string
	}{
		{Escape, "0:4K3/8/8/8/8/8/8/8 -2:8/3k4/8/8/8/8/8/8 w" + fiveFloors + "goals=+2e2,-2e7", "{gate -2d7 -2e7}"},
		{Escape, "0:4K3/8/8/8/8/8/8/8 -2:8/k7/8/8/8/8/8/8 w" + fiveFloors + "goals=+2e2,-2e7", ""},
		{Escape, "0:r3K3/8/8/8/8/8/8/8 -2:8/3k4/8/8/8/8/8/8 w" + fiveFloors + "goals=+2e2,-2e7", "{gate -2d7 -2e7}"},
		{Hunt, "0:4k3/8/8/8/8/4n3/8/4K3 w" + fiveFloors + "lasers=0e3:rail:1 kings=1,3", "{king_killed 0e3 0e1}"},
		{Hunt, "0:4k3/8/8/8/8/4n3/8/4K3 w" + fiveFloors + "lasers=0e3:rail:1 kings=1,3 bank=2,0", ""},
		{Hunt, "0:4k3/8/8/8/8/4r3/8/4K3 w" + fiveFloors, ""},
		{Siege, "-2:8/8/8/8/8/4r3/8/8" + twoCamps + "w" + fiveFloors + "goals=+2e5,-2e3 siege=0,2", "{keep -2e3 -}"},
		{Siege, "-2:8/8/8/8/8/4r3/8/8" + twoCamps + "w" + fiveFloors + "goals=+2e5,-2e3 siege=0,1", ""},
		{Flag, "-2:8/8/8/8/8/8/7r/8" + twoCamps + "w" + fiveFloors + "goals=+2g8,-2g1 carriers=-2h2", "{flag -2h2 -2c2}"},
		{Classic, "r3k3/8/8/8/8/8/5PPP/6K1 w", "{checkmate 0a8 0a1}"},
	} {
		threat, exists := given(t, c.mode, c.position).Threat()
		if got := fmt.Sprint(threat); exists != (c.want != "") || exists && got != c.want {
			t.Errorf("%v, %s: %s", c.mode, c.position, got)
		}
	}
}

func TestALaserReachesToTheFirstPieceButAKingsPastEnemies(t *testing.T) {
	g := given(t, Hunt, "0:k7/8/P7/8/8/8/R1n4p/1N5K w"+fiveFloors+"lasers=0a2:rail:1,0a8:rail:1")
	for from, want := range map[Square]string{
		Ground.At(8): "[0a1 0b2 0c2 0a3 0a4 0a5]", Ground.At(56): "[0a4 0a5 0a6 0a7 0b8 0c8 0d8 0e8]", Ground.At(1): "[]",
	} {
		if got := fmt.Sprint(g.LaserReach(from)); got != want {
			t.Errorf("from %v: %s", from, got)
		}
	}
}

func TestARouteLeadsFromTheKingByTwoLaddersToTheGoal(t *testing.T) {
	g := given(t, Siege, twoCamps+"w"+fiveFloors+"goals=+2e5,-2e3")
	for side, want := range []string{"[{0e1 0b4} {+1b4 +1g4} {+2g2 +2e5}]", "[{0e8 0b5} {-1b5 -1g5} {-2g7 -2e3}]"} {
		if got := fmt.Sprint(g.Route(engine.Side(side))); got != want {
			t.Errorf("side %d: %s", side, got)
		}
	}
}

func TestTanksArriveBesideTheGroundOnceEachSideHasMadeThreeMoves(t *testing.T) {
	g := given(t, Hunt, "+1:8/8/8/8/8/3p4/8/8"+twoCamps+"b - - 0 3"+fiveFloors+"late-tank=+1d3,-1d6")
	step, err := g.Apply(engine.Black, "0e7:0e6")
	if got := fmt.Sprint(step.Events[1:]); err != nil || got != "[{-1d6 tank} {+1d4 tank}]" {
		t.Errorf("%s, %v", got, err)
	}
}
