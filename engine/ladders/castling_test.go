package ladders

import "testing"

func TestCastlingIsAsInChess(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		r . . . k . . r
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		R . . . K . . R`, "w KQkq")
	s.play("0e1:0g1 0e8:0c8").shows("0", "Ra1 Rf1 Kg1 kc8 rd8 rh8")
	s.play("0e1:0c1 0e8:0g8").shows("0", "Kc1 Rd1 Rh1 ra8 rf8 kg8")
	s.play("0e1:0g1").refuses("0e8:0g8", "out of check or through it")
	s.play("0h1:0h2 0h8:0h7 0h2:0h1 0h7:0h8").refuses("0e1:0g1", "have not moved").offers("0e1:0c1", ".")
	s.play("0e1:0e2 0e8:0e7 0e2:0e1 0e7:0e8").refuses("0e1:0c1", "have not moved")
}

func TestThereIsNoCastlingOffFloorZero(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . K . . R`, "w K").offers("+1e1:+1", "d1 d2 e2 f2 f1")
}

func TestInEscapeTheCastlingRookTravels(t *testing.T) {
	// The rook on f7 aims at the ladder, which is never attacked.
	s := drawn(t, Escape, `
		0                 (+1)
		. . . . k # . r | . . . . . . . .
		. . . . . r . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . # .
		. . . . . . . . | . . + . . . . .
		. . . . . . . . | . . . . . . . .
		R . . . K # . R | . . . . . . . .`, "w KQk").
		offers("0e1:0g1", ":+1a3 :+1b3 :+1c3 :+1a4 :+1c4").offers("0e1:0c1", ".").
		play("0e1:0g1:+1c3").shows("+1", "Rc3").lists("open=0,+1 bank=1,0 used=+1c3:0f1:+1b4")
	s.offers("0e8:0g8:-1", "a5 c5 a6 b6 c6").
		play("0e8:0g8:-1a6").shows("0", "Ra1 Kg1 kg8 rf7").shows("-1", "ra6")
}

func TestInEscapeThereIsNoKingsideCastlingWithoutAnExit(t *testing.T) {
	drawn(t, Escape, `
		0                 (+1)
		. . . . k # . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | n # n . . . # .
		. . . . . . . . | n n n . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . K # . R | . . . . . . . .`, "w K").
		offers("0e1:0g1", "").refuses("0e1:0g1", "no empty exit")
}

func TestInEscapeAKingStillMayNotCastleIntoCheck(t *testing.T) {
	drawn(t, Escape, `
		0
		. . . . k # . .
		. . . . . . r .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . K # . R`, "w K").
		offers("0e1:0g1", "").refuses("0e1:0g1:+1a3", "leaves White's king in check")
}

func TestASummonedRookCannotCastle(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . k . . .
		. . . . . . . .
		. . . . . . . .
		. . . b . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . K . . R`, "b K bank=1,0").
		play("0d5:0h1 0e1:0e2 0h1:0d5 0e2:0e1 0e8:0e7 R@0h1 0e7:0e8").refuses("0e1:0g1", "have not moved")
}

func TestARookSummonedInPlaceOfOneThatWasShotCannotCastle(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . k . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # p
		. . . . . . . .
		. . . . . . . .
		. . . . K . . R`, "b K bank=1,0 lasers=0h4:rail:1").
		play("0h4*0h1 R@0h1 0e8:0e7").refuses("0e1:0g1", "have not moved")
}

func TestACornerOfAnotherFloorHasNoBearingOnCastling(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . k . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . K . . R | . . . . . . . R`, "w K").play("+1h1:+1h2 0e8:0e7").offers("0e1:0g1", ".")
}
