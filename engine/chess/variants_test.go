package chess

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
)

func wantRefusal(t *testing.T, g *Game, move, want string) {
	t.Helper()
	if _, err := step(g, move); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s in %s: %v, want %q", move, g.FEN(), err, want)
	}
}

func wantFEN(t *testing.T, g *Game, want string) {
	t.Helper()
	if g.FEN() != want {
		t.Errorf("the position is %s, want %s", g.FEN(), want)
	}
}

func wantLegal(t *testing.T, g *Game, want string) {
	t.Helper()
	var got []string
	for _, action := range g.Legal(g.Mover()) {
		got = append(got, string(action))
	}
	slices.Sort(got)
	if strings.Join(got, " ") != want {
		t.Errorf("%s allows %v, want %s", g.FEN(), got, want)
	}
}

func TestInAntichessEveryCaptureIsCompulsoryAndTheKingIsOrdinary(t *testing.T) {
	g := drawnIn(t, Antichess, `
		........
		P.......
		........
		...pP...
		........
		........
		......k.
		R...K..N`, " w KQ d6")
	wantLegal(t, g, "e5d6")
	wantRefusal(t, g, "a8=Q", "capturing is compulsory")
	wantRefusal(t, g, "O-O-O", "no castling")
	g = play(t, g, "exd6 Kxh1")
	if !slices.Contains(g.Legal(engine.White), "a7a8k") || g.MustCapture() || g.Checked() != NoSquare {
		t.Errorf("%v", g.Legal(engine.White))
	}
	wantOutcome(t, play(t, g, "a8=K Kg1 Kf1 Kxf1 Rxf1"), engine.Win(engine.Black, engine.NoPieces))
}

func TestInAntichessStalemateWinsAndBishopsThatCannotMeetDraw(t *testing.T) {
	wantOutcome(t, play(t, start(t, Antichess, "8/p7/8/P7/8/8/8/8 b"), "a6"), engine.Win(engine.White, engine.Stalemate))
	wantOutcome(t, start(t, Antichess, "b7/8/8/8/8/8/8/B7 w"), engine.Draw(engine.DeadPosition))
	wantOutcome(t, start(t, Antichess, "1b6/8/8/8/8/8/8/B7 w"), engine.Outcome{})
}

func TestInAtomicABlastTakesAllButPawnsAndTheirRightToCastle(t *testing.T) {
	g := drawnIn(t, Atomic, `
		r...k.nr
		.....ppp
		........
		........
		........
		........
		.B......
		....K...`, " w kq")
	wantFEN(t, play(t, g, "Bxg7"), "r3k3/5p1p/8/8/8/8/8/4K3 b q - 0 1")
	passing := start(t, Atomic, "4k3/2n5/8/3pP3/2n5/8/8/4K2R w - d6")
	wantFEN(t, play(t, passing, "exd6"), "4k3/8/8/8/2n5/8/8/4K2R b - - 0 1")
}

func TestInAtomicAKingNeverExplodesAndTheOthersExplosionOverridesCheck(t *testing.T) {
	g := drawnIn(t, Atomic, `
		...rk...
		....r...
		........
		........
		........
		.......n
		.....n..
		...RK..N`, " w")
	wantRefusal(t, g, "Kxf2", "a king cannot capture")
	wantRefusal(t, g, "Nxf2", "would take White's own king")
	wantRefusal(t, g, "Rd2", "in check")
	wantOutcome(t, play(t, g, "Rxd8"), engine.Win(engine.White, engine.Explosion))
	if touching := start(t, Atomic, "8/8/8/8/8/3k4/r2K4/8 w"); touching.Checked() != NoSquare {
		t.Error("touching kings are in check")
	}
}

func TestInCrazyhouseCapturesAreDroppedAndAPromotedPieceIsAPawnAgain(t *testing.T) {
	g := play(t, drawnIn(t, Crazyhouse, `
		.r....k.
		P....ppp
		........
		........
		........
		........
		.....PPP
		.r..N.K.`, "[n] w"), "axb8=Q+")
	wantFEN(t, g, "1Q~4k1/5ppp/8/8/8/8/5PPP/1r2N1K1[Rn] b - - 0 1")
	wantLegal(t, g, "N@c8 N@d8 N@e8 N@f8 b1b8")
	g = play(t, g, "Rxb8 Nf3")
	wantRefusal(t, g, "P@a1", "not dropped on the first or last rank")
	wantRefusal(t, g, "Q@a4", "Black has no queen in the pocket")
	wantRefusal(t, g, "N@f3", "not empty")
	wantOutcome(t, play(t, g, "@e2 R@a1 Rb1+ Ne1 Kh8 Ra8+ N@g8 Rb8 Rxe1"), engine.Win(engine.Black, engine.Checkmate))
	wantOutcome(t, play(t, start(t, Crazyhouse, "6rk/6pp/8/8/8/8/8/K7[N] w"), "N@f7"),
		engine.Win(engine.White, engine.Checkmate))
	wantRefusal(t, start(t, Standard, ""), "N@f3", "only in crazyhouse")
}

func TestCrazyhouseRepeatsAcrossCapturesAndHasNoFiftyMoveRule(t *testing.T) {
	const exchange = "R@g1 R@f1 Rxh1 Rxh1 "
	g := start(t, Crazyhouse, "k7/8/8/8/8/8/8/4K2R[Rr] b - - 160 200")
	if g.Claims() != nil || g.Outcome().Over() {
		t.Errorf("%v, %v", g.Claims(), g.Outcome())
	}
	if got := play(t, g, exchange+exchange).Claims(); !slices.Equal(got, []engine.Reason{engine.Threefold}) {
		t.Errorf("%v", got)
	}
}

func TestInHordeAFirstRankPawnStepsTwiceUnpunishedAndBlackWinsByTakingAll(t *testing.T) {
	g := drawnIn(t, Horde, `
		....k...
		........
		........
		........
		........
		.p......
		........
		P.......`, " w")
	wantLegal(t, g, "a1a2 a1a3")
	wantRefusal(t, play(t, g, "a3"), "bxa2", "cannot go")
	wantOutcome(t, play(t, g, "a2 bxa2"), engine.Win(engine.Black, engine.HordeTaken))
	wantOutcome(t, start(t, Horde, "4k3/8/8/8/8/p7/P7/8 w"), engine.Draw(engine.Stalemate))
}

func TestAKingWinsOnTheHillEvenAloneButNotByAnIllegalStep(t *testing.T) {
	g := start(t, KingOfTheHill, "3r3k/8/8/8/8/4K3/8/8 w")
	wantRefusal(t, g, "Kd4", "in check")
	wantOutcome(t, play(t, g, "Ke4"), engine.Win(engine.White, engine.HillReached))
	wantOutcome(t, start(t, KingOfTheHill, "7k/8/8/8/8/8/8/K7 w"), engine.Outcome{})
}

func TestInRacingKingsNobodyChecksAndBlackMayDrawByArrivingNext(t *testing.T) {
	g := drawnIn(t, RacingKings, `
		........
		k......K
		........
		........
		........
		N.......
		........
		RR......`, " w")
	wantRefusal(t, g, "Rb7", "no move may give check")
	wantRefusal(t, g, "Nc2", "no move may give check")
	wantOutcome(t, play(t, g, "Kh8"), engine.Outcome{})
	wantOutcome(t, play(t, g, "Kh8 Ka8"), engine.Draw(engine.RaceTied))
	wantOutcome(t, play(t, g, "Kh8 Ka6"), engine.Win(engine.White, engine.RaceWon))
	wantOutcome(t, play(t, g, "Rb8 Ka6 Kh8"), engine.Win(engine.White, engine.RaceWon))
	wantOutcome(t, play(t, g, "Rc1 Ka8"), engine.Win(engine.Black, engine.RaceWon))
}

func TestTheThirdCheckWinsAndADoubleCheckIsOne(t *testing.T) {
	g := play(t, start(t, ThreeCheck, "4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1 +1+0"), "Nd6+")
	wantFEN(t, g, "4k3/8/3N4/8/8/8/8/K3R3 b - - 1+3 1 1")
	wantOutcome(t, play(t, g, "Kd7 Re7"), engine.Win(engine.White, engine.ThirdCheck))
}

func TestEachVariantKnowsWhoCannotWinOnTime(t *testing.T) {
	for _, c := range []struct {
		variant Variant
		fen     string
		cannot  bool // of White
	}{
		{Antichess, "8/8/8/2n5/8/8/8/1N6 w", true}, {Antichess, "8/8/8/2n5/8/8/8/N7 w", false},
		{Atomic, "k7/8/8/8/8/8/8/1R5K w", true}, {Atomic, "k7/p7/8/8/8/8/8/1N5K w", false},
		{Atomic, "k7/8/8/8/8/8/8/1Q5K w", false},
		{Crazyhouse, "k7/8/8/8/8/8/8/7K[N] w", true}, {Crazyhouse, "k7/8/8/8/8/8/8/7K[p] w", false},
		{Horde, "k7/8/8/8/8/8/8/1Q6 w", true}, {Horde, "k7/p7/8/8/8/8/8/1Q6 w", false},
		{Horde, "k7/8/8/8/8/8/8/1NN5 w", true},
		{KingOfTheHill, "k7/q7/8/8/8/8/8/7K w", false}, {RacingKings, "8/k7/8/8/8/8/8/7K w", false},
		{ThreeCheck, "k7/q7/8/8/8/8/8/7K w", true}, {ThreeCheck, "k7/q7/8/8/8/8/8/1N5K w", false},
	} {
		if got := start(t, c.variant, c.fen).OutOfTime(engine.Black); (got == engine.Draw(engine.TimeoutDraw)) != c.cannot {
			t.Errorf("%v %s: %v", c.variant, c.fen, got)
		}
	}
}

func TestAVariantsFENIsReadInEachSitesSpellingOrRefusedByName(t *testing.T) {
	const kings = "4k3/8/8/8/8/8/8/4K3"
	for _, fen := range []string{kings + "[pNn] w", kings + "/nNp w - - 0 1", kings + " [Npn] w - -"} {
		wantFEN(t, start(t, Crazyhouse, fen), kings+"[Npn] w - - 0 1")
	}
	for _, fen := range []string{kings + " w", kings + "/ w", kings + "[-] w"} {
		wantFEN(t, start(t, Crazyhouse, fen), kings+"[] w - - 0 1")
	}
	for _, fen := range []string{kings + " w - - 1+3 0 1", kings + " w - - 0 1 +2+0", kings + " w - - 1+3"} {
		wantFEN(t, start(t, ThreeCheck, fen), kings+" w - - 1+3 0 1")
	}
	for _, c := range []struct {
		variant   Variant
		fen, want string
	}{
		{Standard, kings + "[Q] w", "only crazyhouse"}, {Standard, kings + " w - - 3+3 0 1", "only three-check"},
		{Crazyhouse, kings + "[K] w", "cannot be in a pocket"}, {ThreeCheck, kings + " w - - 4+3", "not like 3+3"},
		{Horde, kings + " w", "White has 1 kings, not 0"}, {RacingKings, "8/p7/k7/8/8/8/8/K7 w", "no pawns"},
		{Antichess, "8/8/8/8/8/8/8/8 w", "empty"}, {Atomic, "8/8/8/8/8/8/8/K7 w", "has no king"},
	} {
		if _, err := (Rules{c.variant}).Start(engine.Setup{Position: c.fen}); err == nil ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("%v %s: %v", c.variant, c.fen, err)
		}
	}
}

func TestTheComputerBeatsRandomPlayInEveryVariant(t *testing.T) {
	for variant := range ThreeCheck + 1 {
		for side := range engine.Nobody {
			var levels [2]engine.Level
			levels[side] = 3
			if got := playOut(t, start(t, variant, ""), levels, 7); got.Winner != side {
				t.Errorf("%v, level 3 as %v: %v", variant, side, got)
			}
		}
	}
}

func TestALockedWallOrAForcedLastCaptureIsADrawAtOnce(t *testing.T) {
	g := drawn(t, `
		....k...
		........
		........
		p.p.p.p.
		P.P.P...
		......P.
		........
		....K...`, "w")
	wantOutcome(t, g, engine.Outcome{})
	wantOutcome(t, play(t, g, "g4"), engine.Draw(engine.DeadPosition))
	forced := play(t, start(t, Standard, "8/8/8/8/7k/8/7K/r7 b"), "Rg1")
	wantOutcome(t, forced, engine.Draw(engine.DeadPosition))
	bare := play(t, forced.PlayOn(), "Kxg1")
	wantOutcome(t, bare.PlayOn(), engine.Draw(engine.DeadPosition))
}
