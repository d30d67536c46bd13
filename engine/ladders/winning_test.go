package ladders

import (
	"testing"

	"rookery/engine"
)

func TestCheckmateWinsWhateverShieldsAndKingLivesRemain(t *testing.T) {
	for _, mode := range []Mode{Escape, Hunt, Siege, Flag} {
		drawn(t, mode, `
			0
			. . . . . . . k
			Q . . . . . . .
			. . . . . . K .
			. . . . . . # .
			. . . . . . # .
			. . . . . . . .
			. . . . . . . .
			. . . . . . . .`, "bank=0,4 kings=1,5").play("0a7:0h7").ends(engine.White, engine.Checkmate)
	}
}

func TestAMateThatASummonsOrALadderAnswersIsNoMate(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . p p
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "").play("0a1:0a8").ends(engine.White, engine.Checkmate)
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . p p
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "bank=0,1").play("0a1:0a8").offers("N@0", "b8 c8 d8 e8 f8 g8")
	drawn(t, Hunt, `
		0
		. . . . . . # k
		. . . . . . p p
		. . . N . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "").play("0d6:0f7").offers("0h8:0g8:-1", "a5 c5 a6 b6 c6")
}

func TestNoLegalActionAndNoCheckIsStalemate(t *testing.T) {
	s := drawn(t, Hunt, `
		0                 (+1)
		. . . . . . . k | r . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . Q . K | . . . . . . . .`, "")
	s.play("0f1:0f7").ends(engine.Nobody, engine.Stalemate)
	for _, rest := range []string{"open=+1", "bank=0,1", "strikes=0,1", "calls=0h8:1"} {
		drawn(t, Hunt, `
			0                 (+1)
			. . . . . . . k | r . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . # . | . . . . . . . .
			. . . . . . # . | . # . . . . # .
			. . . . . . . . | . . . . . . . .
			. . . . . . . P | . . . . . . . .
			. . . . . Q . K | . . . . . . . .`, rest).play("0f1:0f7").awaits(engine.TurnBlack)
	}
}

func TestInEscapeAKingWinsAtHisGateEvenIfItIsAttacked(t *testing.T) {
	s := drawn(t, Escape, `
		-2                0                 +2
		. . . . . . k . | . . . . . # . . | . . . . . . . .
		. # . . . . . O | . . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . R
		. . . . . . . . | . . . . . . . . | r . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . . | . # . . . . . O
		. . . . . . . . | . . . . . # . . | . . . . . . K .`, "").play("+2h5:+2h4")
	s.play("-2g8:-2h7").ends(engine.Black, GateReached)
	s.play("+2a4:+2a3 +2g1:+2h2").ends(engine.White, GateReached)
	drawn(t, Escape, `
		+2
		k . . . . . . .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . r
		. . . . . . . .
		. . . . . . . .
		. # . . . . . O
		. . . . . . K .`, "").play("+2g1:+2h2").ends(engine.White, GateReached)
}

func TestInEscapeOnlyItsOwnKingWinsAtAGate(t *testing.T) {
	drawn(t, Escape, `
		+2
		. . . . . . . .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . k .
		. # . . . . . O
		. . . K . . . R`, "").
		play("+2h1:+2h2").awaits(engine.TurnBlack).play("+2g3:+2h2").awaits(engine.TurnWhite)
}

func TestInSiegeAPieceInTheKeepAtTheStartOfThreeTurnsInARowWins(t *testing.T) {
	drawn(t, Siege, `
		0                 +2
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . O p . # .
		. . . . . . . . | . . . O O . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . R . . . .`, "").
		play("+2d1:+2d6").lists("siege=").
		play("0h8:0h7").lists("siege=1,0").
		play("0h1:0h2 0h7:0h8").lists("siege=2,0").
		play("0h2:0h1").awaits(engine.TurnBlack).
		play("0h8:0h7").ends(engine.White, KeepHeld)
}

func TestInSiegeBlackWinsOnMinusTwoAndADefenderCountsForNothing(t *testing.T) {
	drawn(t, Siege, `
		-2                0                 +2
		. . . . . . . . | . . . . . . . k | . . . . . . . .
		. # . . . . . . | . . . . . . . . | . . . O O . # .
		. . . . . . . . | . . . . . . . . | . . . n O . . .
		. . . . . . . . | . . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . # . | . . . . . . . .
		. . . O n . . . | . . . . . . . . | . . . . . . . .
		. . . N O . # . | . . . . . . . . | . # . . . . . .
		. . . . . . . . | . . . . . . . K | . . . . . . . .`, "").
		play("0h1:0h2 0h8:0h7 0h2:0h1 0h7:0h8").lists("siege=0,2").play("0h1:0h2").ends(engine.Black, KeepHeld)
}

func TestInSiegeTheCountRestartsWhenATurnStartsWithNobodyInTheKeep(t *testing.T) {
	s := drawn(t, Siege, `
		0                 +2
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . O O . # .
		. . . . . . . . | r . . R O . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . . . . . .`, "siege=2,0")
	s.play("0h1:0h2 +2a6:+2d6").lists("siege=").awaits(engine.TurnWhite)
	s.play("+2d6:+2d5 0h8:0h7 +2d5:+2d7 0h7:0h8").lists("siege=1,0")
}

func TestInSiegeAnotherPieceMayKeepTheCountGoing(t *testing.T) {
	drawn(t, Siege, `
		0                 +2
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . O O . # .
		. . . . . . . . | r . . R O . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . . R . . .`, "siege=2,0").play("+2e1:+2e7 +2a6:+2d6").ends(engine.White, KeepHeld)
}

func TestInSiegeAMateJustBeforeTheThirdTurnWinsButACheckDoesNot(t *testing.T) {
	s := drawn(t, Siege, `
		0                 +2
		r . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . O O . # .
		. . . . . . . . | . . . R O . . .
		. . . . . . # . | . . . . . . . .
		. . . . n . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . P P | . # . . . . . .
		. . . . . . . K | . . . . . . . .`, "b siege=2,0")
	s.play("0a8:0a1").ends(engine.Black, engine.Checkmate)
	s.play("0e4:0f2").ends(engine.White, KeepHeld)
}

func TestInFlagACarrierWinsByTakingALadderOffTheFloor(t *testing.T) {
	s := drawn(t, Flag, `
		0                 +1                +2
		. . . . . . . k | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . O . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . # . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . # . R . . . .
		. . . . . . . K | . . . . . . . . | . . . . . . R .`, "used=+2d2:+1g4:+2b2")
	s.play("+2d2:+2d8").lists("carriers=")
	s = s.play("+2d2:+2d7 0h8:0h7").lists("carriers=+2d7")
	s.play("+2g1:+2g7:+1f3").awaits(engine.TurnBlack)
	s.play("+2d7:+2b7 0h7:0h8").lists("carriers=+2b7").refuses("+2b7:+2b2:+1f3", "may not step on it again")
	s.play("+2d7:+2g7:+1f3").ends(engine.White, FlagCaptured)
}

func TestInFlagBlackCarriesOffTheFlagOfMinusTwo(t *testing.T) {
	drawn(t, Flag, `
		-2                0
		. . . r . . . . | . . . . . . . k
		. # . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . O . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . K`, "b").play("-2d8:-2d2 0h1:0h2 -2d2:-2g2:-1f5").ends(engine.Black, FlagCaptured)
}

func TestInFlagACarrierWinsEvenInCheckButNeedsAnExit(t *testing.T) {
	drawn(t, Flag, `
		0                 +2
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . R . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . . .
		r . . . . . . K | . . . . . . . .`, "carriers=+2d7").offers("+2d7:+2", "g7:+1f3 g7:+1g3 g7:+1h3 g7:+1f4 g7:+1h4")
	drawn(t, Flag, `
		0                 +1                +2
		. . . . . . . k | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . R . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . # . . . P # P | . . . . . . . .
		. . . . . . . . | . . . . . P P P | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . . . . . . | . . . . . . . .`, "carriers=+2d7").refuses("+2d7:+2g7", "no empty exit")
}

func TestInFlagTheFlagGoesHomeWhenItsCarrierDies(t *testing.T) {
	s := drawn(t, Flag, `
		0                 +2
		. . . . . . . k | r . . . . . . .
		. . . . . . . . | . . . O . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | R . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . R . . . .`, "b carriers=+2a5 lasers=+2a8:rail:1 calls=+2a8:1 strikes=0,1")
	for _, death := range []string{"+2a8:+2a5", "+2a8*+2a5", "tank@+2a8", "air@+2"} {
		s.play(death).lists("carriers=").play("+2d1:+2d7").lists("carriers=+2d7")
	}
}

func TestInFlagAPieceOnTheEmptyHomeMustStepOffAndOnAgain(t *testing.T) {
	drawn(t, Flag, `
		0                 +2
		. . . . . . . k | r . . . . . . .
		. . . . . . . . | . . . O . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | R . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . R . . . .`, "carriers=+2a5").
		play("+2d1:+2d7").lists("carriers=+2a5").
		play("+2a8:+2a5 0h1:0h2 0h8:0h7").lists("carriers=").
		play("+2d7:+2d8 0h7:0h8 +2d8:+2d7").lists("carriers=+2d7")
}

func TestInFlagASideMayPassOverItsOwnFlagsHomeButNotStopThere(t *testing.T) {
	drawn(t, Flag, `
		0                 +2
		. . . . . . . k | . . . r . . . .
		. . . . . . . . | . . . O . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . . . . . .`,
		"b").offers("+2d8:+2d", "6 5 4 3 2 1").refuses("+2d8:+2d7", "its own flag's home")
	drawn(t, Flag, `
		0                 +1                +2
		. . . . . . . k | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . O # . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . # . r . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . . . . . . | . . . . . . . .`, "b").offers("+1d4:+1g4:+2", "d6 e6 f6 f7 d8 e8 f8")
}

func TestInFlagAPieceOnTheHomeCanBeShotOrCheckedButNotCaptured(t *testing.T) {
	drawn(t, Flag, `
		0                 +2
		. . . . . . . k | . . . r . . . .
		. . . . . . . . | . . . N . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . # . . . . . .
		. . . . . . . K | . . . . . . . .`,
		"b lasers=+2d8:rail:1").refuses("+2d8:+2d7", "its own flag's home").offers("+2d8*", "+2d7")
	drawn(t, Flag, `
		0                 +2
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . K . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		P . . . . . . . | . # . . . . . .
		. . . . . . . . | . . . r . . . .`, "").refuses("0a2:0a3", "leaves White's king in check")
}
