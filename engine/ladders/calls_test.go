package ladders

import (
	"testing"

	"rookery/engine"
)

func TestAirstrikesAreHeldByTheSideAndAddUp(t *testing.T) {
	drawn(t, Hunt, `
		0
		r . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		A . . . . . . .
		A . . . . . . .
		R . . . . . . K`, "").refuses("air@0", "White holds no airstrike").
		play("0a1:0a2 0h8:0h7 0a2:0a3 0a8:0a3").lists("strikes=2,0 airstrike=").
		play("air@0").lists("strikes=1,0").awaits(engine.TurnBlack)
}

func TestAnAirstrikeDestroysBothSidesOnRanksFourAndFiveOfOneUnlockedFloor(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . p
		p . . . . . # . | . . N . - . . r
		P . . . . . # . | Q # . p + . # .
		. . . . . . . . | P . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . K | . . . . . . . .`, "strikes=1,0 bank=0,4").
		offers("air@", "0 +1").refuses("air@-1", "floor -1 is locked").
		play("air@+1").shows("+1", "Pa3 ph6").shows("0", "Kh1 kh8 Pa4 pa5").lists("strikes= life=+1e4 rail=+1e5 bank=0,4")
}

func TestAnAirstrikeMayNotKillItsOwnKingWhateverHisShields(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		K . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .`, "strikes=1,0 bank=4,0").
		offers("air@", "+1").refuses("air@0", "kill your own king")
}

func TestAKingMayNotEnterRanksFourAndFiveWhileTheEnemyHoldsAnAirstrike(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . K . .
		. . . . . . . .
		. . . . . . . .`, "strikes=0,1").
		refuses("0f3:0e4", "holds an airstrike").offers("0f3:0g4:+1",
		"a3 b3 c3").refuses("0f3:0g4:+1a4", "holds an airstrike")
}

func TestCollectingAnAirstrikeChecksAKingOnAnyFloor(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . . | . . . . . . . .
		. p . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . k . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		A . . . . . . . | . . . . . . . .
		R . . . . . . K | . . . . . . . .`, "").
		play("0a1:0a2").offers("", "+1e5:+1d6 +1e5:+1e6 +1e5:+1f6")
}

func TestCollectingAnAirstrikeCanMate(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | R . . . . . . .
		. . . . . . # . | . . . . k . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		A . . . . . . . | . . . . . . . .
		R . . . . . . K | . . . . . . . .`, "bank=0,4").play("0a1:0a2").ends(engine.White, engine.Checkmate)
}

func TestAnAirstrikeMayAnswerACheckButNotUncoverOne(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # r
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "strikes=1,0").offers("air@", "0")
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . r
		. . . . . . . .
		. . . . . . # .
		. . . . . . # P
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "strikes=1,0").refuses("air@0", "leaves White's king in check")
}

func TestTankCallsBelongToTheirCollectorAndAreLostWithIt(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		. . . . . . . k
		. r . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		T . . . . . . .
		T . . . . . . .
		R . N . . . . K`, "").
		play("0a1:0a2 0h8:0h7 0a2:0a3 0b7:0b3").lists("calls=0a3:2 tank=").
		offers("tank@", "0a3").refuses("tank@0c1", "holds no tank call")
	s.play("tank@0a3").lists("calls=0a3:1").awaits(engine.TurnBlack)
	s.play("0h1:0h2 0b3:0a3").lists("calls=")
}

func TestInEscapeATankCallIsNotShared(t *testing.T) {
	drawn(t, Escape, `
		0
		. . . . . # . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		T . . . . . . .
		R . R . . # . K`, "").play("0a1:0a2 0h8:0h7").offers("tank@", "0a2")
}

func TestFourTanksDestroyEveryPieceThatTheyCrossAndNoPickup(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . r . . . k
		. . . p . . . .
		. . . * . . . .
		. . . P p . # .
		. . . . . . # .
		P + . N . . . p
		. . P . . . . .
		. . . B . . . K`, "calls=0d3:1").
		play("tank@0d3").shows("0", "Kh1 kh8 Nd3 pe5 Pc2").lists("calls= life=0b3 star=0d6 open=0")
}

func TestATankComesOutOfALadderKeepsItsDirectionAndUnlocksTheFloor(t *testing.T) {
	drawn(t, Hunt, `
		0                 (+1)
		. . . . . . . k | . r . . . . . .
		. . . . . . p . | . p . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # p . . . # .
		. . . . . . . . | . p . . . . . .
		. . . . . . N . | . . . . . . . .
		. . . . . . . K | . . . . . . . .`, "calls=0g2:1").
		play("tank@0g2").shows("0", "Kh1 kh8 Ng2 pg7").shows("+1", "pb3 pc4").lists("open=0,+1")
}

func TestOnAnEndFloorATankComesOutOfItsSidesLadder(t *testing.T) {
	s := drawn(t, Hunt, `
		0                 +1                (+2)
		. . . . . . . k | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . n . | . . . . . . . .
		. . . . . . # . | . . . . . . . . | . p . . . . p .
		. . . . . . # . | . # . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . N . | . # . . . . . .
		. . . . . . . K | . . . . . . . . | . . . . . . . .`, "calls=+1g2:1,+1g6:1")
	s.play("tank@+1g2").shows("+2", "pg5").shows("+1", "Ng2 ng6").lists("open=0,+1,+2")
	s.play("0h1:0h2 tank@+1g6").shows("+2", "pb5").shows("+1", "Ng2 ng6")
}

func TestOnFloorZeroATankComesOutOfTheLadderThatContinuesItsWay(t *testing.T) {
	// Unlike a piece, White's tank comes out on Black's half.
	s := drawn(t, Escape, `
		-1                0                 +1
		. . . . . . . . | . n . . . # . . | . . . . . . . .
		. . . . . . . . | k . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. # N . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . # N . . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | K . . . . . . . | . . . . . . . .
		. . . . . . . . | . N . . . # . . | . . . . . . . .`, "calls=-1c5:1,+1c4:1")
	s.play("tank@+1c4").shows("0", "Ka2 ka7 Nb1")
	s.play("tank@-1c5").shows("0", "Ka2 ka7 nb8")
}

func TestOneTankMayCrossSeveralFloors(t *testing.T) {
	drawn(t, Hunt, `
		0                 (+1)              (+2)
		. . . . . . . k | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . N . # p | p # . p . . # p | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | p # . . p . . .
		. . . . . . . K | . . . . . . . . | . . . . . . . .`, "calls=0e4:1").
		play("tank@0e4").shows("0", "Kh1 kh8 Ne4 ph4").shows("+1", "pa4 ph4").shows("+2", "pa2").lists("open=0,+1,+2")
}

func TestATankStopsBeforeASquareThatItHasCrossed(t *testing.T) {
	// Northward it goes by both ladders of +1 and both of +2, and would then be back on the outer one.
	drawn(t, Hunt, `
		0                 (+1)              (+2)
		. . . . . . . k | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . p . . . . . . | . p . . . . . .
		. . . . . . . . | . # . . . . . . | . # . . . . . .
		. . . . . . # . | . p . . . . . . | . . . . . . . .
		. . . . . . # . | . # . . . . . . | . p . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . N . | . . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . . . . . . | . . . . . . . .`, "calls=0g2:1").
		play("tank@0g2").shows("+1", "pb7").shows("+2", "pb7")
}

func TestAKingDiesUnderATankOnlyIfHeIsTheSolePieceCrossed(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		. . N . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . + . . . . .
		. P . . . . . .
		. . . . . . . K`, "calls=0c8:1 bank=0,4")
	s.play("tank@0c8").ends(engine.White, KingKilled)
	s.play("0b2:0c3 0h8:0g8 tank@0c8").shows("0", "Kh1 kg8 Nc8").lists("kings=3,3 bank=1,4").awaits(engine.TurnBlack)
}

func TestATankDrivesOnPastAKing(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . .
		N . . k . p . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "calls=0a7:1").play("tank@0a7").shows("0", "Kh1 kd7 Na7")
}

func TestACallThatCrossesBothKingsKillsNeither(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . N
		. . . . . . . .
		. . . . . . . K`, "calls=0h3:1").play("tank@0h3").shows("0", "Kh1 kh8 Nh3").lists("kings=3,3")
}

func TestACallingKingDoesNotCountAsCrossed(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "calls=0h1:1").play("tank@0h1").ends(engine.White, KingKilled)
}

func TestATankCallMayNotKillItsOwnKingOrUncoverHim(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . r
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. N . . . . . P
		. . . . . . . .
		N . . . . . . K`, "calls=0a1:1,0b3:1").
		offers("tank@", "").refuses("tank@0a1", "kill your own king").refuses("tank@0b3", "leaves White's king in check")
}

func TestATankDoesNotGoRoundFloorZerosLaddersTwice(t *testing.T) {
	// Southward it goes from the inner ladder to the top one, and from the bottom one would be back on the inner.
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . N . . . . . .
		. . . . . . # . | . p . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . p . | . p . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . K | . . . . . . . .`, "calls=+1b6:1").
		play("tank@+1b6").shows("+1", "Nb6 pb3").shows("0", "Kh1 kh8 pg3")
}
