package chess

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"rookery/engine"
)

func start(t *testing.T, variant Variant, fen string) *Game {
	t.Helper()
	lanes, err := Rules{variant}.Start(engine.Setup{Position: fen})
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return lanes[0].(*Game)
}

// drawn starts from a picture of the board, followed by the rest of a FEN.
func drawn(t *testing.T, picture, rest string) *Game {
	t.Helper()
	return drawnIn(t, Standard, picture, " "+rest)
}

func drawnIn(t *testing.T, variant Variant, picture, rest string) *Game {
	t.Helper()
	return start(t, variant, strings.ReplaceAll(strings.Join(strings.Fields(picture), "/"), ".", "1")+rest)
}

func step(g *Game, typed string) (engine.Step, error) {
	action, err := g.Parse(typed)
	if err != nil {
		return engine.Step{}, err
	}
	return g.Apply(g.Mover(), action)
}

func play(t *testing.T, g *Game, moves string) *Game {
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

func wantOutcome(t *testing.T, g *Game, want engine.Outcome) {
	t.Helper()
	if g.Outcome() != want || (g.Turn() == engine.TurnOver) != want.Over() {
		t.Errorf("%s: %v with turn %v, want %v", g.FEN(), g.Outcome(), g.Turn(), want)
	}
}

const backRank = `
	......k.
	.....ppp
	........
	........
	........
	........
	........
	R...K...`

func TestCheckmateWinsAndEndsAllMoves(t *testing.T) {
	s, err := step(drawn(t, backRank, "w"), "Ra8")
	if err != nil || s.Label != "Ra8#" || !slices.Contains(s.Events, engine.Event(Check{})) {
		t.Fatalf("%+v, %v", s, err)
	}
	g := s.Next.(*Game)
	wantOutcome(t, g, engine.Win(engine.White, engine.Checkmate))
	if _, err := g.Apply(engine.Black, "h7h6"); err == nil || g.Legal(engine.Black) != nil {
		t.Error("a move is allowed after mate")
	}
}

func TestStalemateDraws(t *testing.T) {
	wantOutcome(t, play(t, drawn(t, `
		.......k
		........
		......K.
		........
		........
		........
		........
		.....Q..`, "w"), "Qf7"), engine.Draw(engine.Stalemate))
}

func TestTheThirdRepetitionMayBeClaimedAndTheFifthDraws(t *testing.T) {
	const there = "Nf3 Nf6 Ng1 Ng8 "
	g := play(t, start(t, Standard, ""), there+"Nf3 Nf6 Ng1")
	if g.Claims() != nil {
		t.Errorf("claims too early: %v", g.Claims())
	}
	if g = play(t, g, "Ng8"); !slices.Equal(g.Claims(), []engine.Reason{engine.Threefold}) {
		t.Errorf("claims: %v", g.Claims())
	}
	g = play(t, g, there+"Nf3 Nf6 Ng1")
	wantOutcome(t, g, engine.Outcome{})
	wantOutcome(t, play(t, g, "Ng8"), engine.Draw(engine.Fivefold))
}

func TestALostCastlingRightMakesAPositionDifferent(t *testing.T) {
	g := play(t, drawn(t, backRank, "w Q"), "Ra2 Kh8 Ra1 Kg8 Ra2 Kh8 Ra1 Kg8")
	if g.Claims() != nil {
		t.Errorf("claims: %v", g.Claims())
	}
}

func TestFiftyMovesMayBeClaimedAndSeventyFiveDrawUnlessTheLastMates(t *testing.T) {
	if g := play(t, drawn(t, backRank, "w - - 98 80"), "Ra2"); g.Claims() != nil {
		t.Errorf("claims too early: %v", g.Claims())
	} else if g = play(t, g, "Kh8"); !slices.Equal(g.Claims(), []engine.Reason{engine.FiftyMoves}) {
		t.Errorf("claims: %v", g.Claims())
	}
	g := drawn(t, backRank, "w - - 149 120")
	wantOutcome(t, play(t, g, "Ra2"), engine.Draw(engine.SeventyFiveMoves))
	wantOutcome(t, play(t, g, "Ra8"), engine.Win(engine.White, engine.Checkmate))
}

func TestTimeLosesOnlyToMaterialThatCanMate(t *testing.T) {
	for fen, whiteCanWin := range map[string]bool{
		"4k3/4p3/8/8/8/8/8/4K3 b":   false,
		"4k3/8/8/8/8/8/4P3/4K3 b":   true,
		"3qk3/8/8/8/8/8/8/4KN2 b":   false,
		"3rk3/8/8/8/8/8/8/4KN2 b":   true,
		"4k3/8/8/8/8/8/8/3NKN2 b":   true,
		"3rk3/8/8/8/8/8/8/4KB2 b":   false,
		"3nk3/8/8/8/8/8/8/4KB2 b":   true,
		"3bk3/8/8/8/8/8/8/4KB2 b":   true,
		"2brk3/8/8/8/8/8/8/3BKB2 b": false,
		"4k3/4p3/8/8/8/8/8/3BKB2 b": true,
	} {
		want := engine.Draw(engine.TimeoutDraw)
		if whiteCanWin {
			want = engine.Win(engine.White, engine.Timeout)
		}
		if got := start(t, Standard, fen).OutOfTime(engine.Black); got != want {
			t.Errorf("%s: %v, want %v", fen, got, want)
		}
	}
}

func TestTakingTheLastMatingMaterialDraws(t *testing.T) {
	wantOutcome(t, play(t, start(t, Standard, "4k3/8/8/8/8/8/4r3/4KB2 w"), "Kxe2"), engine.Draw(engine.DeadPosition))
}

func TestApplyTakesOnlyCanonicalTextFromTheSideToMove(t *testing.T) {
	g := start(t, Standard, "4k3/8/8/8/8/8/8/4K2R w K")
	before := engine.StateHash(g)
	for _, action := range []engine.Action{"O-O", "e1h1", "E1G1", ""} {
		if _, err := g.Apply(engine.White, action); err == nil {
			t.Errorf("%q was accepted", action)
		}
	}
	if _, err := g.Apply(engine.Black, "e1g1"); err == nil {
		t.Error("Black moved White's king")
	}
	if _, err := g.Apply(engine.White, "e1g1"); err != nil || engine.StateHash(g) != before {
		t.Errorf("castling failed or changed the old state: %v", err)
	}
}

func TestChess960HasItsNumberedPositionsAndCastlesOntoTheRook(t *testing.T) {
	homeRank := func(number int) string {
		lanes, _ := Rules{Chess960}.Start(engine.Setup{Options: engine.Options{"position": strconv.Itoa(number)}})
		return lanes[0].(*Game).FEN()[:8]
	}
	seen := map[string]bool{}
	for n := range 960 {
		seen[homeRank(n)] = true
	}
	got := []string{homeRank(0), homeRank(518), homeRank(959)}
	if len(seen) != 960 || !slices.Equal(got, []string{"bbqnnrkr", "rnbqkbnr", "rkrnnqbb"}) {
		t.Errorf("%d positions, among them %v", len(seen), got)
	}
	if action, err := start(t, Chess960, "4k3/8/8/8/8/8/8/4K2R w K").Parse("O-O"); action != "e1h1" {
		t.Errorf("castling is %q (%v)", action, err)
	}
}

func TestSurplusCountsWhatEachSideIsUpBy(t *testing.T) {
	g := start(t, Standard, "4k3/pp6/8/8/8/8/8/R3K3 w")
	if won, lead := g.Surplus(engine.White); lead != 3 || !slices.Equal(won, []Piece{{Side: engine.Black, Role: Rook}}) {
		t.Errorf("White: %v, %d", won, lead)
	}
	if won, lead := g.Surplus(engine.Black); lead != -3 || len(won) != 2 {
		t.Errorf("Black: %v, %d", won, lead)
	}
}
