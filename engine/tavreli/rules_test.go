package tavreli

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func start(t failer, fen string) *Game {
	t.Helper()
	g, err := begin(fen, false)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return g
}

// drawn starts from a picture of the board, in which a tower is written from its top, followed by the rest of a FEN.
func drawn(t *testing.T, picture, rest string) *Game {
	t.Helper()
	var ranks []string
	for line := range strings.Lines(strings.TrimSpace(picture)) {
		rank := ""
		for cell := range strings.FieldsSeq(line) {
			if cell == "." {
				rank += "1"
			} else {
				rank += "(" + cell + ")"
			}
		}
		ranks = append(ranks, rank)
	}
	return start(t, strings.Join(ranks, "/")+" "+rest)
}

func step(g *Game, typed string) (engine.Step, error) {
	action, err := g.Parse(typed)
	if err != nil {
		return engine.Step{}, err
	}
	return g.Apply(g.Mover(), action)
}

func play(t failer, g *Game, moves string) *Game {
	t.Helper()
	for move := range strings.FieldsSeq(moves) {
		s, err := step(g, move)
		if err != nil {
			t.Fatalf("%s: %v", g.FEN(), err)
		}
		g = s.Next.(*Game)
	}
	return g
}

func wantRefusal(t *testing.T, g *Game, move, want string) {
	t.Helper()
	if _, err := step(g, move); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s in %s: %v, want %q", move, g.FEN(), err, want)
	}
}

func wantBoard(t *testing.T, g *Game, want string) {
	t.Helper()
	if got := strings.Fields(g.FEN())[0]; got != want {
		t.Errorf("the board is %s, want %s", got, want)
	}
}

func wantMovesFrom(t *testing.T, g *Game, from, want string) {
	t.Helper()
	var got []string
	for _, action := range g.Legal(g.Mover()) {
		if rest, found := strings.CutPrefix(string(action), from); found {
			got = append(got, rest)
		}
	}
	slices.Sort(got)
	if strings.Join(got, " ") != want {
		t.Errorf("%s in %s has %v, want %s", from, g.FEN(), got, want)
	}
}

func TestTowersRule1ATowerBelongsToItsTopPieceAndTheBuriedDoNothing(t *testing.T) {
	g := drawn(t, `
		.  . . . k  . . .
		.  . . . .  . . .
		.  . . . .  . . .
		.  . . . .  . . .
		.  . . . nQ . . .
		.  . . . .  . . .
		.  . . . .  . . .
		Nq . . . K  . . .`, "w")
	wantMovesFrom(t, g, "a1-", "b3 c2")
	wantRefusal(t, g, "e4-e5", "the tower on e4 is Black's")
	if g.Checked() != noSquare {
		t.Error("a buried prince gives check")
	}
}

func TestTowersRule2AnyTopPartMovesInItsOrderAndTheRestIsActiveAtOnce(t *testing.T) {
	g := drawn(t, `
		. . . .    . . . k
		. . . .    . . . .
		. . . .    . . . .
		. . . .    . . . .
		. . . .    . . . .
		. . . .    . . . .
		. . . BNrQ . . . .
		K . . .    . . . .`, "w")
	wantBoard(t, play(t, g, "d2(2)-e3"), "7k/8/8/8/8/4(BN)3/3(rQ)4/K7")
	wantBoard(t, play(t, g, "d2(2)-e3 d2(1)-d8 d2-d8"), "3(Qr)3k/8/8/8/8/4(BN)3/8/K7")
	wantRefusal(t, g, "d2(5)-e3", "the tower on d2 has only 4 pieces")
	wantRefusal(t, g, "d2(0)-e3", "at least one piece")
	wantRefusal(t, g, "d2(2)-e4", "the archer on d2 cannot go to e4")
}

func TestTowersRule3APartLandsOnOwnOrEnemyTowersButNeverOnAMagus(t *testing.T) {
	g := drawn(t, `
		nB . . . . . . k
		.  . . . . . . .
		.  . . . . . . .
		.  . . . . . . .
		RN . . . K . . .
		.  . . . . . . .
		.  . . . . . . .
		N  . . . . . . .`, "w")
	wantBoard(t, play(t, g, "a4-a8"), "(RNnB)6k/8/8/8/4K3/8/8/N7")
	wantBoard(t, play(t, g, "a4(1)-a1"), "(nB)6k/8/8/8/N3K3/8/8/(RN)7")
	wantRefusal(t, g, "a4-e4", "nothing may land on a magus")
}

func TestTowersRule4SlidersPassOverNoTower(t *testing.T) {
	g := drawn(t, `
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		n . . . . . . .
		. . . . . . . .
		R N . . . . . K`, "w")
	wantMovesFrom(t, g, "a1-", "a2 a3 b1")
	wantRefusal(t, g, "a1-d1", "the champion cannot pass over the tower on b1")
}

func TestTowersRule5TheMagusClimbsCarriesAndSplitsWhereHeIsNotAttacked(t *testing.T) {
	g := drawn(t, `
		.  r  . . . . . k
		.  .  . . . . . .
		.  .  . . . . . .
		.  .  . . . . . .
		.  .  . . . . . .
		.  .  . . . . . .
		n  Nq . . . . . .
		KR .  . . . . . .`, "w")
	wantMovesFrom(t, g, "a1", "(1)-a2 (1)-b1 -a2 -b1")
	wantBoard(t, play(t, g, "a1-a2 h8-h7 a2(2)-a3"), "1r6/7k/8/8/8/(KR)7/n(Nq)6/8")
	wantRefusal(t, g, "a1-b2", "the black champion on b8 would attack your magus")
}

func TestTowersRule6NoMoveMayLeaveOrUncoverAnAttackOnTheMagus(t *testing.T) {
	g := drawn(t, `
		. . .  . r  . . k
		. . .  . .  . . .
		. . .  . .  . . .
		. . .  . .  . . .
		. Qb . . NB . . .
		. . .  . .  . . .
		. . .  . .  . . .
		Np . . . K  . . .`, "w")
	wantRefusal(t, g, "b4(1)-b5", "that uncovers a black archer, which would attack your magus")
	wantMovesFrom(t, g, "b4(1)-", "c3 d2")
	wantRefusal(t, g, "a1(1)-b3", "that uncovers a black warrior, which as a promoted champion would attack your magus")
	wantRefusal(t, g, "e4-c5", "the black champion on e8 would attack your magus")
	play(t, g, "e4(1)-c5")
}

func TestWarriorsRule1OneStepGoesOntoAnEmptySquareOrAnOwnTower(t *testing.T) {
	g := drawn(t, `
		. . .  . .  . . k
		. . .  . .  . . .
		. . .  . .  . . .
		. . .  . .  . . .
		. . Nn . nN . . .
		P . P  . P  . . .
		. . .  . .  . . .
		. . .  . .  . . K`, "w")
	wantBoard(t, play(t, g, "a3-a4 h8-h7 c3-c4"), "8/7k/8/8/P1(PNn)1(nN)3/4P3/8/7K")
	wantRefusal(t, g, "e3-e4", "cannot go straight onto or over an enemy tower")
}

func TestWarriorsRule2TwoStepsNeedAWarriorWhoNeverLeftAndNoEnemyInTheWay(t *testing.T) {
	g := drawn(t, `
		.  . . . . . . k
		.  . . . . . . .
		.  . . . . . . .
		.  . . . . . . .
		.  . N . . . . b
		.  . N . K . b .
		RP . P . P . P P
		.  . . . . . . .`, "w")
	wantMovesFrom(t, g, "c2-", "c3 c4")
	wantMovesFrom(t, g, "e2-", "e4")
	wantMovesFrom(t, g, "g2-", "")
	wantMovesFrom(t, g, "h2-", "g3 h3")
	wantMovesFrom(t, play(t, g, "a2(1)-b2 h8-h7"), "a2-", "a3 a4")
	carried := play(t, g, "a2-a1 h8-h7 a1-a2 h7-h8 a2(1)-b2 h8-g8")
	wantRefusal(t, carried, "a2-a4", "only if he has never left his start square")
}

func TestWarriorsRule3ADiagonalStepGoesOnlyOntoAnEnemyTower(t *testing.T) {
	g := drawn(t, `
		. . .  . .  . . k
		. . .  . .  . . .
		. . .  . .  . . .
		. . Nn . nN . . .
		. . .  P .  . . P
		. . .  . .  . . .
		. . .  . .  . . .
		K . .  . .  . . .`, "w")
	wantMovesFrom(t, g, "d4-", "d5 e5")
	wantRefusal(t, g, "d4-c5", "diagonally only onto an enemy tower")
	wantRefusal(t, g, "h4-g5", "diagonally only onto an enemy tower")
}

func TestWarriorsRule4EnPassantBringsBackOnlyWhatSteppedAndNeedsAnEmptySquare(t *testing.T) {
	g := drawn(t, `
		. . . . .  . . k
		. . . p .  p . .
		. . . . .  n . .
		. . . r PB . . .
		. . . . .  . . .
		. . . . .  . . .
		. . . . .  . . .
		K . . . .  . . .`, "b")
	wantBoard(t, play(t, g, "d7-d5 e5-d6"), "7k/5p2/3(P=HBp)1n2/3r4/8/8/8/K7")
	wantBoard(t, play(t, g, "d7-d5 e5(1)-d6"), "7k/5p2/3(P=Hp)1n2/3rB3/8/8/8/K7")
	wantRefusal(t, play(t, g, "d7-d5 a1-a2 h8-h7"), "e5-d6", "diagonally only onto an enemy tower")
	// With the skipped square taken, the step there is an ordinary capture.
	wantBoard(t, play(t, g, "f7-f5 e5-f6"), "7k/3p4/5(P=HBn)2/3r1p2/8/8/8/K7")
}

func TestWarriorsRule5AWarriorOnTopOnHisLastRankBecomesHisMarkHoweverHeGotThere(t *testing.T) {
	g := drawn(t, `
		. nP . . .  . . .
		. .  . . P  . . .
		. .  . . .  . . .
		k .  . . .  . . .
		. .  . . .  . . .
		. .  . . .  . . .
		. .  . . .  . . RP=B
		. .  . . K  . . .`, "w")
	g = play(t, g, "e7-e8")
	wantBoard(t, g, "1(nP)2H~3/8/8/k7/8/8/7(RP=B)/4K3")
	g = play(t, g, "b8(1)-a6 h2-h8")
	wantBoard(t, g, "1N~2H~2(RP=B)/8/n7/k7/8/8/8/4K3")
	g = play(t, g, "a5-b6 h8(1)-h1 b6-a7")
	wantBoard(t, g, "1N~2H~2B~/k7/n7/8/8/8/8/4K2R")
	play(t, g, "e8-f6")
	play(t, g, "e8-e2")
}

func TestWarriorsRule6APromotedWarriorWhoIsLandedOnIsAWarriorAgain(t *testing.T) {
	g := drawn(t, `
		. . . Q~ . . . .
		. . . .  . . . k
		. . . .  . . . .
		. . . .  . . . .
		r . . H~ . . . .
		. . . .  . . . .
		. . . R  . . . .
		. . . .  . . K .`, "w")
	wantBoard(t, play(t, g, "d2-d4 h7-g6 d4(1)-d1"), "3Q~4/8/6k1/8/r2P=H4/8/8/3R2K1")
	g = play(t, g, "g1-h1 a4-a8 h1-g1 a8-d8")
	wantBoard(t, g, "3(rP)4/7k/8/8/3H~4/8/3R4/6K1")
	wantBoard(t, play(t, g, "g1-h1 d8(1)-a8"), "r2Q~4/7k/8/8/3H~4/8/3R4/7K")
}

func TestCastlingNeedsAnUncoveredChampionWhoNeverLeft(t *testing.T) {
	g := drawn(t, `
		r . . . k . . r
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . N .
		. . . . . . . .
		R . . . K . . R`, "w KQkq")
	wantBoard(t, play(t, g, "0-0-0 0-0"), "r4rk1/8/8/8/8/6N1/8/2KR3R")
	wantRefusal(t, play(t, g, "0-0"), "0-0", "through or into check")
	covered := play(t, g, "g3-h1 a8-b8")
	wantRefusal(t, covered, "0-0", "the champion is covered")
	play(t, covered, "h1(1)-g3 b8-a8 0-0")
	wantRefusal(t, play(t, covered, "h1-g3 b8-a8 g3-h1 a8-b8 h1(1)-g3 b8-a8"), "0-0", "has left his square")
	wantRefusal(t, play(t, g, "e1-e2 a8-b8 e2-e1 b8-a8"), "0-0-0", "has left his square")
	wantRefusal(t, play(t, g, "g3-f1 a8-b8"), "0-0", "not empty")
	wantRefusal(t, play(t, g, "g3-f5 h8-h1"), "0-0-0", "out of check")
}

func TestTheThirdAppearanceOfAPositionDrawsAtOnce(t *testing.T) {
	const shuffle = "g1-f3 g8-f6 f3-g1 f6-g8 "
	drawnAfter := func(fen, moves string) bool {
		return play(t, start(t, fen), moves).Outcome() == engine.Draw(engine.Threefold)
	}
	switch {
	case drawnAfter("", shuffle) || !drawnAfter("", shuffle+shuffle):
		t.Error("riders going to and fro")
	case !drawnAfter("7k/8/8/8/8/8/8/(RR)6K w", "a1(1)-b1 h8-h7 a1-b1 h7-g8 b1-a1 g8-h8 a1-b1 h8-h7 b1-a1 h7-h8"):
		t.Error("two champions who change places are not interchangeable")
	case drawnAfter("7k/8/8/8/8/8/8/(RQ)6K w", "a1(1)-b1 h8-h7 a1-b1 h7-g7 b1-a2 g7-h7 a2-b2 h7-g8 b2-a1 g8-f8"):
		t.Error("a tower's order does not count")
	case drawnAfter("", "a1-a2 g8-f6 a2(1)-a1 f6-g8 "+shuffle):
		t.Error("a right to castle does not count")
	case !drawnAfter("", "b1-d2 g8-f6 d2(1)-b1 f6-g8 "+shuffle):
		t.Error("covering a warrior takes his right")
	case drawnAfter("", "b1-d2 g8-f6 d2-f3 f6-g8 f3-d2 g8-f6 d2(1)-b1 f6-g8 "+shuffle):
		t.Error("a right to step twice does not count")
	}
}

func TestQuietMovesAreCountedUntilAWarriorMovesOrATowerIsTaken(t *testing.T) {
	g := start(t, "7k/8/8/n7/8/1P6/8/(RP)1N4K w - - 99 80")
	for move, claimable := range map[string]bool{"a1-b1": true, "a1-c1": true, "a1-a5": false, "b3-b4": false} {
		if got := play(t, g, move).Claims(); (got != nil) != claimable {
			t.Errorf("%s: %v", move, got)
		}
	}
	if got := play(t, start(t, "7k/8/8/8/8/8/8/R6K w - - 149 80"),
		"a1-b1").Outcome(); got != engine.Draw(engine.SeventyFiveMoves) {
		t.Errorf("%v", got)
	}
}

func TestMateWinsStalemateDrawsAndAFlagAlwaysLoses(t *testing.T) {
	// The magus can climb onto his own warriors, so a back rank is no trap.
	if s, _ := step(start(t, "7k/6pp/8/8/8/8/8/R6K w"), "a1-a8"); s.Label != "a1-a8+" {
		t.Errorf("%s", s.Label)
	}
	g := start(t, "7k/8/6K1/8/8/8/8/Q7 b")
	g = play(t, g, "h8-g8")
	if s, _ := step(g, "a1-g7"); s.Label != "a1-g7#" || s.Next.Outcome() != engine.Win(engine.White, engine.Checkmate) {
		t.Errorf("%s", s.Label)
	}
	if got := start(t, "7k/5Q2/6K1/8/8/8/8/8 b").Outcome(); got != engine.Draw(engine.Stalemate) {
		t.Errorf("%v", got)
	}
	if got := g.OutOfTime(engine.White); got != engine.Win(engine.Black, engine.Timeout) {
		t.Errorf("%v", got)
	}
}
