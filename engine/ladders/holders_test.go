package ladders

import (
	"testing"

	"rookery/engine"
)

func TestInEscapeACategorySharesALaserAndItsShots(t *testing.T) {
	drawn(t, Escape, `
		0                 +1
		. . . . . # . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . p . . . . . | . . . . . . . .
		. . . . . . . . | . . . p . . . .
		p . . . . . . . | . # . . . . # .
		. . - . . . . . | . . . . . . . .
		. . . . . . . . | . . . N . . . .
		R N . . . # . K | . . . . . . . .`, "").
		play("0b1:0c3 0h8:0h7").lists("lasers=N:rail:3").refuses("0a1*0a4", "the rook holds no laser").
		play("+1d2*+1d5 0h7:0h8 0c3*0c6").lists("lasers=N:rail:1")
}

func TestInEscapeALoadedCategoryCollectsNoOtherLaser(t *testing.T) {
	s := drawn(t, Escape, `
		0
		. . . . . # . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . * . . . . .
		. . . . N . . .
		. N R . . # . K`, "lasers=N:rail:1")
	s.play("0e2:0c3").lists("lasers=N:rail:1 star=0c3")
	s.play("0c1:0c3").lists("lasers=N:rail:1,R:star:3 star=")
}

func TestInEscapeALaserIsLostWithItsCategorysLastPiece(t *testing.T) {
	drawn(t, Escape, `
		0
		r . . . . # . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		N N . . . . . .
		. . . . . . . .
		. . . . . # . K`, "b lasers=N:rail:2").
		play("0a8:0a3").lists("lasers=N:rail:2").play("0h1:0h2 0a3:0b3").lists("lasers=")
}

func TestInEscapeAPieceOnALockedFloorKeepsItsCategorysLaser(t *testing.T) {
	drawn(t, Escape, `
		(-1)              0
		. . . . . . . . | r . . . . # . k
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. # . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | N . . . . . . .
		. . . . . . . . | . . . . . . . .
		. N . . . . . . | . . . . . # . K`, "b lasers=N:rail:2").play("0a8:0a3").lists("lasers=N:rail:2")
}

func TestInEscapeThePawnsLaserIsLostWhenTheLastOnePromotes(t *testing.T) {
	drawn(t, Escape, `
		0
		. . . . . # . k
		P P . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . # . K`, "lasers=P:rail:2").
		play("0a7:0a8=N").lists("lasers=P:rail:2").play("0h8:0h7 0b7:0b8=N").lists("lasers=")
}

func TestOutsideEscapeALaserGoesWithItsPiece(t *testing.T) {
	for _, mode := range []Mode{Hunt, Siege, Flag} {
		s := drawn(t, mode, `
			0
			. . . . . . . k
			P . . . . . . .
			. . . . . . . .
			. . . . . . # .
			. . . p . . # .
			. . . . . . . .
			. . . P . . R .
			. . . . . . . K`, "lasers=0a7:rail:2,0g2:star:1").refuses("0d2*0d4", "the pawn holds no laser")
		s.play("0a7:0a8=N").lists("lasers=0g2:star:1,0a8:rail:2")
		s.play("0g2:0g4:+1a3").lists("lasers=0a7:rail:2,+1a3:star:1")
	}
}

func TestOnlyInHuntDoesAKillerTakeTheVictimsLaser(t *testing.T) {
	for mode, want := range map[Mode][2]string{
		Hunt: {"0a4:star:2", "0a1:star:2"}, Siege: {"0a4:rail:5", "0a1:rail:4"}, Flag: {"0a4:rail:5", "0a1:rail:4"},
	} {
		s := drawn(t, mode, `
			0
			. . . . . . . k
			. . . . . . . .
			. . . . . . . .
			. . . . . . # .
			n . . . . . # .
			. . . . . . . .
			. . . . . . . .
			R . . . . . . K`, "lasers=0a1:rail:5,0a4:star:2")
		s.play("0a1:0a4").lists("lasers=" + want[0])
		s.play("0a1*0a4").lists("lasers=" + want[1])
	}
}

func TestInHuntKillingAnUnarmedPieceLeavesTheKillersLaser(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		n . . . . . # .
		. . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "lasers=0a1:rail:5")
	s.play("0a1:0a4").lists("lasers=0a4:rail:5")
	s.play("0a1*0a4").lists("lasers=0a1:rail:4")
}

func TestInHuntACaptureInPassingTakesTheLaser(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . p . . # .
		. . . . . . . .
		. . P . . . . .
		. . . . . . . K`, "lasers=0c2:prism:2").play("0c2:0c4 0d4:0c3").lists("lasers=0c3:prism:2")
}

func TestInHuntAKingsBeamTakesTheNearestArmedVictimsLaser(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		p . . . . . # .
		p . . . . . . .
		p . . . . . . .
		K . . . . . . .`, "lasers=0a1:rail:1,0a3:prism:2,0a4:star:5").
		play("0a1*0a2").shows("0", "Ka1 kh8").lists("lasers=0a1:prism:2")
}

func TestInHuntAWoundedKingKeepsHisLaser(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # N
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "lasers=0h5:rail:3,0h8:star:1").play("0h5*0h8").lists("lasers=0h5:rail:2,0h8:star:1")
}

func TestInHuntTanksAndAirstrikesTakeNothing(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		n . . . . . # .
		. . . . . . . .
		N . . . . . . .
		. . . . . . . K`, "lasers=0a4:star:2 calls=0a2:1 strikes=1,0")
	s.play("tank@0a2").shows("0", "Kh1 kh8 Na2").lists("lasers=")
	s.play("air@0").shows("0", "Kh1 kh8 Na2").lists("lasers=")
}

func TestAMysteryLasersTypeIsDrawnOnceItIsCollected(t *testing.T) {
	before := drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . ? . . . . .
		. . . . . . # .
		. . . . . . # .
		? . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "", "ammo=2")
	if _, err := before.g.Resolve(engine.Seed{}); err == nil {
		t.Error("a type was drawn before the laser was collected")
	}
	s := before.play("0a1:0a3").awaits(engine.TurnChance).offers("",
		"").refuses("0h8:0h7", "until the mystery laser is drawn")
	drawnTypes := map[string]int{}
	for n := range 255 {
		first, err := s.g.Resolve(engine.Seed{byte(n)})
		again, _ := s.g.Resolve(engine.Seed{byte(n)})
		if err != nil || engine.StateHash(first.Next) != engine.StateHash(again.Next) {
			t.Fatalf("seed %d does not decide the draw: %v", n, err)
		}
		drawnTypes[scene{t, first.Next.(*Game)}.awaits(engine.TurnBlack).lists("mystery=0c6").items("lasers")[0]]++
	}
	// A fair draw gives each type 85 times, give or take 8.
	for _, want := range []string{"0a3:rail:2", "0a3:prism:2", "0a3:star:2"} {
		if drawnTypes[want] < 55 || len(drawnTypes) != 3 {
			t.Errorf("the draws were %v", drawnTypes)
		}
	}
}

func TestAMysteryLaserThatIsLeftLyingIsNotDrawn(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		? . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "lasers=0a1:rail:1").play("0a1:0a3").awaits(engine.TurnBlack).lists("mystery=0a3")
}
