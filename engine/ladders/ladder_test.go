package ladders

import "testing"

func TestEachLadderLeadsWhiteToExitsOnWhitesHalf(t *testing.T) {
	drawn(t, Hunt, `
		-2                -1                0                 +1                +2
		. . . . . . . . | . . . . . . . . | . . . . . . . k | . . . . . . . . | . . . . . . . .
		. # . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . R . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . R . . # . | . . . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . # . | . # . R . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . .
		. R . . . . # . | . . . . . . . . | . . . . . . R . | . . . . . . . . | . # . . . . R .
		. . . . . . . . | . . . . . . . . | . . . . . . . K | . . . . . . . . | . . . . . . . .`, "").
		offers("0g2:0g4:+1", "a3 b3 c3 a4 c4").
		offers("0g6:0g5:-1", "a4 b4 c4").
		offers("+1d4:+1b4:0", "f4 h4").
		offers("-1d5:-1b5:0", "f3 g3 h3 f4 h4").
		offers("+1d4:+1g4:+2", "a1 b1 c1 a2 c2 a3 b3 c3").
		offers("-1d5:-1g5:-2", "f1 g1 h1 f2 h2 f3 g3 h3").
		offers("+2g2:+2b2:+1", "f3 g3 h3 f4 h4").offers("+2g2:+2g7:+1", "f3 g3 h3 f4 h4").
		offers("-2b2:-2g2:-1", "f4 g4 h4").offers("-2b2:-2b7:-1", "f4 g4 h4")
}

func TestEachLadderLeadsBlackToExitsOnBlacksHalf(t *testing.T) {
	drawn(t, Hunt, `
		-2                -1                0                 +1                +2
		. . . . . . . . | . . . . . . . . | . . . . . . . k | . . . . . . . . | . . . . . . . .
		. # . . . . r . | . . . . . . . . | . . . . . . r . | . . . . . . . . | . r . . . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . r . . # . | . . . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . # . | . # . r . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . r . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . . | . . . . . . . . | . . . . . . . . | . # . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . K | . . . . . . . . | . . . . . . . .`, "b").
		offers("0g3:0g4:+1", "a5 b5 c5").
		offers("0g7:0g5:-1", "a5 c5 a6 b6 c6").
		offers("+1d4:+1b4:0", "f5 h5 f6 g6 h6").
		offers("-1d5:-1b5:0", "f5 h5").
		offers("+1d4:+1g4:+2", "f6 g6 h6 f7 h7 f8 g8 h8").
		offers("-1d5:-1g5:-2", "a6 b6 c6 a7 c7 a8 b8 c8").
		offers("+2b7:+2b2:+1", "f5 g5 h5").offers("+2b7:+2g7:+1", "f5 g5 h5").
		offers("-2g7:-2g2:-1", "f5 h5 f6 g6 h6").offers("-2g7:-2b7:-1", "f5 h5 f6 g6 h6")
}

func TestAnExitIsEmptyAndItsPickupIsCollected(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | n N + . . . . .
		. . . . . . R . | . . . . . . . .
		. . . . . . . K | . . . . . . . .`, "").
		offers("0g2:0g4:+1", "c3 a4 c4").
		refuses("0g2:0g4:+1a3", "an exit is an empty square").refuses("0g2:0g4:+1b5", "on your own half").
		refuses("0g2:0g4:+1d4", "beside +1b4").refuses("0g2:0g4:+1b4",
		"beside +1b4").refuses("0g2:0g3:+1c3", "0g3 is not a ladder").
		play("0g2:0g4:+1c3").shows("0", "Kh1 kh8").shows("+1", "na3 Nb3 Rc3").lists("bank=1,0 life=")
}

func TestALadderWithNoExitCannotBeTaken(t *testing.T) {
	drawn(t, Hunt, `
		(-1)              0
		. . . . . . . . | . . . . . . . k
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . R .
		. # . . . . # . | . . . . . . # .
		P P n . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . K`, "").
		offers("0g6:0g5", "").refuses("0g6:0g5:-1c4", "no empty exit")
}

func TestAPieceEnteringFloorZeroArrivesBesideTheLadderThatContinuesItsWay(t *testing.T) {
	drawn(t, Hunt, `
		-1                0                 +1
		. . . . . . . . | . . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. # . R . . # . | . . . . . # . . | . . . . . . . .
		. . . . . . . . | . # . . . . . . | . # . R . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . K | . . . . . . . .`, "").
		offers("+1d4:+1b4:0", "e4 f4 g4").offers("-1d5:-1b5:0", "a3 b3 c3 a4 c4")
}

func TestAPieceArrivesBesideTheOtherLadderIfThatOneDoesNotTouchItsHalf(t *testing.T) {
	drawn(t, Escape, `
		-1                0                 +1
		. . . . . . . . | k . . . . # . . | . . . . . . . .
		. r . . . . . . | . . . . . . . . | . r . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. # . R . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . # . R . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | K . . . . # . . | . . . . . . . .`, "").
		offers("+1d4:+1b4:0", "e1 g1 e2 f2 g2").offers("-1d5:-1b5:0", "e1 g1 e2 f2 g2").
		play("0a1:0a2").
		offers("+1b7:+1b4:0", "e8 g8 e7 f7 g7").offers("-1b7:-1b5:0", "e8 g8 e7 f7 g7")
}

func TestFullExitsDoNotSendAPieceToTheOtherLadder(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . P # P | . # . R . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . K | . . . . . . . .`, "").
		offers("+1d4:+1b4", "").refuses("+1d4:+1b4:0g3", "no empty exit on your half beside 0g5")
}

func TestNoPieceStopsOnALadderOrSlidesOverOne(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . R . # .
		. . . . . N . .
		. . . . B . . .
		. . . . . . . K`, "").
		offers("0e4:0g4", ":+1a3 :+1b3 :+1c3 :+1a4 :+1c4").refuses("0e4:0g4", "incomplete").
		refuses("0e4:0h4", "no piece passes over a ladder").
		play("0f3:0h4 0h8:0h7").shows("0", "Kh1 kh7 Re4 Be2 Nh4").
		refuses("0e2:0h5", "no piece passes over a ladder")
}

func TestADoubleStepMayEndOnALadderButNotPassOne(t *testing.T) {
	s := drawn(t, Hunt, `
		0                 +2
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . p # . | . . . . . . . .
		. . . . . . . . | . # . . . . . .
		. . . . . . P . | . P . . . . . .
		. . . . . . . K | . . . . . . . .`, "").
		refuses("+2b2:+2b4", "no piece passes over a ladder")
	s.play("0g2:0g4:+1a3").shows("+1", "Pa3").offers("0f4:0", "f3")
}

func TestAPawnStepsStraightOrDiagonallyOntoALadder(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # P
		. . . . . . # .
		. . . . . P P .
		. . . . . . . .
		. . . . . . . K`, "").
		offers("0f3:0g4:+1", "a3 b3 c3 a4 c4").offers("0g3:0g4:+1", "a3 b3 c3 a4 c4").offers("0h5:0", "h6")
}

func TestAPawnThatTakesALadderDoesNotPromote(t *testing.T) {
	drawn(t, Escape, `
		0
		. . . . . # . k
		. . . . . P . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . # . K`, "").
		offers("0f7:0f8:-1", "a4 b4 c4").refuses("0f7:0f8:-1a4=Q", "does not promote").
		play("0f7:0f8:-1a4").shows("-1", "Pa4")
}

func TestATripRecordsBothEndsOfItsLink(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1                +2
		. . . . . . . k | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . # . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . R . | . . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . . . . . . | . . . . . . . .`, "").
		play("0g2:0g4:+1c4 0h8:0h7").lists("used=+1c4:0g4:+1b4").
		offers("+1c4:+1b4", "").refuses("+1c4:+1b4:0f4",
		"may not step on it again").refuses("+1c4:+1a4", "passes over a ladder").
		play("+1c4:+1g4:+2c2 0h7:0h8").lists("used=+2c2:0g4:+1b4:+1g4:+2b2").
		refuses("+2c2:+2b2:+1f4", "may not step on it again").
		play("+2c2:+2c7 0h8:0h7 +2c7:+2g7:+1f4 0h7:0h8").
		refuses("+1f4:+1g4:+2a1", "may not step on it again")
}

func TestOnFloorZeroTheRecordTakesTheLadderThatLeadsBack(t *testing.T) {
	s := drawn(t, Hunt, `
		-1                0                 +1
		. . . . . . . . | . . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. # . Q . . # . | . . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . # . | . # . Q . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . K | . . . . . . . .`, "")
	s.play("+1d4:+1b4:0f4 0h8:0h7").lists("used=0f4:0g4:+1b4").
		offers("0f4:0g4", "").offers("0f4:0g5:-1", "a4 b4 c4")
	s.play("-1d5:-1b5:0f4 0h8:0h7").lists("used=0f4:-1b5:0g5").
		offers("0f4:0g5", "").offers("0f4:0g4:+1", "a3 b3 c3 a4 c4")
}

func TestARecordBelongsToOnePieceAndSurvivesPromotion(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . P . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . K | . R . . . . . .`, "used=+1b7:0g4:+1b4").
		play("+1b7:+1b8=Q 0h8:0h7").
		refuses("+1b8:+1b4:0f4", "this queen has used").offers("+1b1:+1b4:0", "f4 h4")
}

func TestAKingKeepsNoRecord(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . K # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .`, "").
		play("0f4:0g4:+1a3 0h8:0h7 +1a3:+1b4:0f4 0h7:0h8 0f4:0g4:+1a3").shows("+1", "Ka3").lists("used=")
}

func TestNoPieceAttacksThroughALadder(t *testing.T) {
	// The rook on a4 looks along the rank, and the queen at the ladder whose exits are beside the king.
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . q . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		r . . . . . # K | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		P . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .`, "").
		offers("0h4:0h", "3 5").offers("0a2:0", "a3")
}

func TestAKingMayNotExitOntoASquareThatHisArrivalMakesAttacked(t *testing.T) {
	drawn(t, Hunt, `
		0                 (+1)
		. . . . . . . k | r . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . p . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . K . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .`, "").
		offers("0f3:0g4:+1", "b3 c3").refuses("0f3:0g4:+1a3", "may not exit onto an attacked square")
}

func TestAKingMayNotExitBesideTheOtherKing(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . K . . | . . . k . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .`, "").
		offers("0f3:0g4:+1", "a3 b3 a4").refuses("0f3:0g4:+1c4", "may not exit onto an attacked square")
}

func TestAKingLeavesCheckByALadderAtWhichAnEnemyAims(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . r . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		r . . . . . # .
		. . . . . K . .
		. . . . . . . .
		. . . . . . . .`, "").offers("0f3:0g4:+1", "a3 b3 c3 a4 c4")
}

func TestAPinnedPieceMayNotLeaveByALadder(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . r
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . N
		. . . . . . . K`, "").
		offers("0h2", "").refuses("0h2:0g4:+1a3", "leaves White's king in check")
}

func TestAPieceFromAnotherFloorMayBlockACheckOnItsExit(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . r | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . R . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . K | . . . . . . . .`, "").offers("+1", "d4:+1b4:0h4")
}
