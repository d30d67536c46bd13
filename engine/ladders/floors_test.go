package ladders

import (
	"testing"

	"rookery/engine"
)

func TestALockedFloorsPiecesDoNothing(t *testing.T) {
	drawn(t, Hunt, `
		(-1)              0
		. . . . . . . . | . . . . . . . k
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. # . . . . # . | . . . . . . # .
		. . . . . . . . | . . . . . . # .
		n . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		R . . . . . . . | . . . . . . . K`, "lasers=-1a1:rail:1 calls=-1a1:1").
		offers("-1", "").offers("tank", "").
		refuses("-1a1:-1a2", "floor -1 is locked").refuses("-1a1*-1a3",
		"floor -1 is locked").refuses("tank@-1a1", "floor -1 is locked")
}

func TestAFloorUnlocksForBothSidesAndForGood(t *testing.T) {
	drawn(t, Hunt, `
		0                 (+1)
		. . . . . . . k | . . . . . . . r
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . K . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .`, "").lists("open=0").
		play("0f3:0g4:+1a3").lists("open=0,+1").
		play("+1h8:+1h7 +1a3:+1b4:0f4").lists("open=0,+1").
		play("+1h7:+1h6").shows("+1", "rh6")
}

func TestATurnIsOneActionOnAnyUnlockedFloor(t *testing.T) {
	s := drawn(t, Hunt, `
		-1                0                 +2
		. . . . . . . . | . . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. # . . . . # . | . . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . # . | . . . . . . . .
		P . . . . . . . | . . . . . . . . | . . . P . . . .
		. . . . . . . . | . . . . . . . . | . # . . . . . .
		. . . . . . . . | . . . . . . . K | . . . . . . . .`, "").
		offers("", "-1a3:-1a4 0h1:0g1 0h1:0g2 0h1:0h2 +2d3:+2d4").
		refuses("-1a3:0a4", "only by a ladder").
		play("-1a3:-1a4").awaits(engine.TurnBlack).refuses("+2d3:+2d4", "Black has no")
	if _, err := s.g.Apply(engine.White, "+2d3:+2d4"); err == nil || err.Error() != "it is Black's turn" {
		t.Errorf("White's second action: %v", err)
	}
}

func TestPawnsAdvanceStepTwiceAndPromoteOnEveryFloor(t *testing.T) {
	s := drawn(t, Hunt, `
		-2                0                 +1
		. . . . . . . . | . . . . . . . k | . . . . . . . .
		. # . . P . . . | . . . . . . . . | p . . . . . . .
		. . . . . . . . | . . . . . . . . | . . p . . . . .
		. . . . . . . . | . . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . # . | . # . . . . # .
		. . P . . . . . | . . . . . . . . | . . . . . . . .
		P . . . . . # . | . . . . . . . . | . . . . p . . .
		. . . P . . . . | . . . . . . . K | . . . . . . . .`, "").
		offers("-2a2:-2", "a3 a4").offers("-2c3:-2", "c4").offers("-2d1:-2", "d2").
		offers("-2e7:-2e8", "=Q =R =B =N").refuses("-2e7:-2e8=K", "to a queen, rook, bishop or knight").
		refuses("-2c3:-2c2", "does not move that way")
	s.play("-2e7:-2e8=N").shows("-2", "Pa2 Pc3 Pd1 Ne8").
		offers("+1a7:+1", "a6 a5").offers("+1c6:+1", "c5").
		play("+1e2:+1e1=Q").shows("+1", "pa7 pc6 qe1")
}

func TestEnPassantWorksWithinAFloorAndOnTheNextTurnOnly(t *testing.T) {
	s := drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . p . . # . | . # . p . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . P . . .
		. . . . . . . K | . . . . . . . .`, "").play("+1e2:+1e4").
		offers("+1d4:+1", "d3 e3").offers("0d4:0", "d3")
	s.play("+1d4:+1e3").shows("+1", "pe3")
	s.play("0h8:0h7 0h1:0h2").offers("+1d4:+1", "d3")
}

func TestOnlyAPieceOnTheKingsFloorGivesCheck(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . r . . k | . . . r . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		P . . . . . . . | . . . . . . . .
		. . . K . . . . | . . . . . . . .`, "").
		offers("0d1:0", "c1 c2 d2").refuses("0d1:0e1", "leaves White's king in check").
		play("0a2:0a3").awaits(engine.TurnBlack)
}

func TestACheckCannotBeAnsweredOnAnotherFloor(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | R . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		r . . . . . . K | . . . . . . . .`, "").
		offers("", "0h1:0g2 0h1:0h2").refuses("+1a8:+1a1", "leaves White's king in check")
}

func TestLasersAndTanksGiveNoCheck(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # n
		. . . . . . . .
		P . . . . . . .
		. . . . . . . K`, "lasers=0h4:rail:3 calls=0h4:1 kings=1,1").
		offers("0h1:0", "g1 h2").offers("0a2:0", "a3 a4")
}

func TestAPickupBlocksNothingAndIsTakenOnlyByEndingThere(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		n . . . . . . .
		. . . . . . # .
		T . . . . . # .
		+ . + . . . . .
		. . P . . . . .
		R . . . . . . K`, "lasers=0a1:rail:1")
	s.play("0a1:0a6").lists("life=0a3,0c3 tank=0a4 bank= calls=")
	s.play("0c2:0c4").lists("life=0a3,0c3 bank=")
	s.play("0a1:0a3").lists("life=0c3 bank=1,0")
}

func TestAPickupDoesNotScreenAKing(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . P . . . . .
		r . . + . . . K`, "").offers("", "0h1:0g2 0h1:0h2")
}

func TestAPawnStepsStraightDiagonallyOrTwiceOntoAPickup(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . + . . . # .
		. + . . + . . .
		. . P + P . . .
		. . . . . . . K`, "").
		offers("0c2:0", "b3 c3 c4").refuses("0c2:0d3", "diagonally only onto an enemy, a ladder or a pickup")
	s.play("0c2:0b3").lists("bank=1,0 life=0d2,0e3,0c4")
	s.play("0c2:0c4").lists("bank=1,0 life=0d2,0b3,0e3")
	s.play("0e2:0e3").lists("bank=1,0 life=0d2,0b3,0c4")
}

func TestAPawnThatTakesAPickupOnTheEnPassantSquareCapturesToo(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . p . . # .
		. . + . . . . .
		. . P . . . . .
		. . . . . . . K`, "").
		play("0c2:0c4 0d4:0c3").shows("0", "Kh1 kh8 pc3").lists("bank=0,1 life=")
}

func TestACaptureInPassingMayNotUncoverTheKing(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. p . . . . . .
		. . . . . . . .
		K . P . r . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .`, "b").play("0b7:0b5").offers("0c5:0", "c6").refuses("0c5:0b6", "leaves White's king in check")
}
