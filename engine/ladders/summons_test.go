package ladders

import (
	"testing"

	"rookery/engine"
)

func TestEachSummonsCostsItsLivesAndTheTurn(t *testing.T) {
	for action, left := range map[string]string{
		"pawns": "2", "R@0a1": "2", "B@0b1": "2", "N@0a2": "2", "flagpawns": "1", "Q@0a3": "0",
	} {
		drawn(t, Flag, `
			0
			. . . . . . . k
			. . . . . . . .
			. . . . . . . .
			. . . . . . # .
			. . . . . . # .
			. . . . . . . .
			. . . . . . . .
			. . . . . . . K`, "bank=3,1").play(action).lists("bank=" + left + ",1").awaits(engine.TurnBlack)
	}
}

func TestASummonsNeedsItsLives(t *testing.T) {
	drawn(t, Flag, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . +
		. . . . . . . K`, "bank=0,3").
		refuses("pawns", "costs 1").refuses("R@0a1", "costs 1").
		play("0h1:0h2 0h8:0h7").offers("pawns", ".").refuses("flagpawns", "costs 2")
	drawn(t, Flag, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "bank=2,0").offers("Q@", "").refuses("Q@0a1", "costs 3").
		refuses("K@0a1", "a summons brings").refuses("P@0a2", "a summons brings")
}

func TestPawnsTakeTheNearestSquaresAndTiesGoToTheHomeRankThenTheLowerFile(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . k . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . K . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .`, "bank=2,2").
		play("pawns pawns").shows("+1", "Kd3 Pd2 Pc3 Pe3 kd6 pd7 pc6 pe6").
		play("pawns pawns").shows("+1", "Kd3 Pd2 Pc3 Pe3 Pd4 Pc2 Pe2 kd6 pd7 pc6 pe6 pd5 pc7 pe7")
}

func TestOfTwoSquaresOnOneRankPawnsTakeTheLowerFile(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . .
		. . . k . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . K . . . .
		. . . . . . . .`, "bank=1,1 life=0d3,0d6").
		play("pawns pawns").shows("0", "Kd2 Pc2 Pe2 Pc3 kd7 pc7 pe7 pc6")
}

func TestNearestIsByStraightLineDistance(t *testing.T) {
	// From a1, c3 is at the square root of 8, a4 at 3, and d2 and b4 at the root of 10.
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		P P . . . . . .
		P P P . . . . .
		K . . . . . . .`, "bank=1,0").
		play("pawns").shows("0", "Ka1 Pa2 Pb2 Pc2 Pa3 Pb3 Pc3 Pa4 Pd2 kh8")
}

func TestPawnsAreNotPutOnAPieceLadderPickupObjectiveOrBackRank(t *testing.T) {
	drawn(t, Escape, `
		+2
		. . . . . . . k
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . + N
		. . . . . # K O
		. . . . . . . .`, "bank=1,0").
		play("pawns").shows("+2", "Kg2 Nh3 Pf3 Pe2 Pg4 kh8").lists("life=+2g3 bank=")
}

func TestPawnsNeedThreeFreeSquares(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		. . . . . . . k
		p p p p p p p p
		p p p p p p p p
		+ + + + + . # .
		+ + + + + + # +
		P P P P P P P P
		P P P P P P P P
		K . . . . . . .`, "bank=1,0").
		offers("pawns", "").refuses("pawns", "not three free squares")
	s.play("0a3:0a4 0h8:0g8").offers("pawns", ".")
}

func TestAnOfficerIsSummonedToAFreeSquareOfTheFirstTwoRanks(t *testing.T) {
	s := drawn(t, Flag, `
		-2                0
		. . . . . . . . | . . . . . . . k
		. # . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . .
		. P . O . . # . | . . . . . . . .
		+ . n . . . . . | . . . . . . . K`, "bank=1,1").
		refuses("R@0a3", "first two ranks").refuses("R@+1a1", "floor +1 is locked")
	for _, role := range []string{"R", "B", "N"} {
		s.offers(role+"@-2", "b1 d1 e1 f1 g1 h1 a2 c2 e2 f2 h2")
	}
	for _, taken := range []string{"a1", "b2", "c1", "d2", "g2"} {
		s.refuses("N@-2"+taken, "no piece, ladder, pickup or objective")
	}
	s.play("B@-2h1").shows("-2", "Bh1 Pb2 nc1").
		offers("R@-2", "a8 b8 c8 d8 e8 f8 g8 h8 a7 c7 d7 e7 f7 g7 h7")
}

func TestAnOfficerIsSummonedWithinTwoFloorsOfTheKing(t *testing.T) {
	drawn(t, Hunt, `
		-2                -1                +1                +2
		. . . . . . . . | . . . . . . . . | . . . . . . . k | . . . . . . . .
		. # . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . # . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . . | . . . . . . . . | . # . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . K | . . . . . . . .`, "bank=1,0").
		offers("R@-1a", "1 2").offers("R@0a", "1 2").offers("R@+1a", "1 2").offers("R@+2a", "1 2").
		offers("R@-2", "").refuses("R@-2a1", "within two floors")
}

func TestAQueenIsSummonedToTheFirstThreeRanksOfTheKingsFloor(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . + . . . . . .
		. . . . . . . . | . . . . . . . K`, "bank=3,3").
		offers("Q@+1a", "1 2 3").offers("Q@+1b", "1 3").offers("Q@0", "").
		refuses("Q@0a1", "on the king's floor").refuses("Q@+1a4", "first three ranks").
		play("Q@+1a3").shows("+1", "Kh1 Qa3").offers("Q@0a", "6 7 8")
}

func TestFlagPawnsStandAroundTheEnemyFlagsHomeAndWaitOnALockedFloor(t *testing.T) {
	drawn(t, Flag, `
		(-2)              0                 +1                (+2)
		. . . . . . . . | . . . . . . . k | . . . . . . . . | . . . . . . . .
		. # . . . . . . | . . . . . . . . | . . . . . . . . | . . p O . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . # . | . # . R . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . O . . # . | . . . . . . . . | . . . . . . . . | . # . . . . . .
		. . . . . . . . | . . . . . . . K | . . . . . . . . | . . . . . . . .`, "bank=2,2").
		play("flagpawns flagpawns").shows("+2", "pc7 Pd6 Pe7 Pc6").shows("-2", "pd3 pc2 pe2").lists("open=0,+1 bank=").
		refuses("+2e7:+2e8=Q", "floor +2 is locked").
		play("+1d4:+1g4:+2a1 0h8:0h7").offers("+2e7:+2e8", "=Q =R =B =N")
}

func TestOnlyFlagHasFlagPawns(t *testing.T) {
	for _, mode := range []Mode{Escape, Hunt, Siege} {
		drawn(t, mode, `
			0
			. . . . . . . k
			. . . . . . . .
			. . . . . . . .
			. . . . . . # .
			. . . . . . # .
			. . . . . . . .
			. . . . . . . .
			. . . . . . . K`, "bank=3,0").offers("flagpawns", "").refuses("flagpawns", "only Capture the Flag")
	}
}

func TestInCheckASummonsMustBlock(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . r . . K`, "bank=1,0").
		offers("N@", "0f1 0g1").refuses("pawns", "leaves White's king in check")
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . r
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "bank=1,0").offers("N@", "0h2").offers("pawns", ".")
}
