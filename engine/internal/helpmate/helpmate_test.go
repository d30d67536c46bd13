package helpmate

import (
	"testing"

	"rookery/engine"
	"rookery/engine/internal/board"
)

func parse(tb testing.TB, fen string) *board.Position {
	tb.Helper()
	p, err := board.ParseFEN(board.Standard, fen)
	if err != nil {
		tb.Fatalf("%s: %v", fen, err)
	}
	return &p
}

// A proof is the cheapest test that shows that a side cannot mate.
type proof string

const (
	none       proof = "none"
	byMaterial proof = "material"
	byReach    proof = "reach"
	byForce    proof = "forced lines"
	bySearch   proof = "full search"
)

func cheapestProof(p *board.Position, winner engine.Side) proof {
	b := quickBudget
	switch {
	case !Impossible(p, winner, Deep):
		return none
	case !Impossible(p, winner, Quick):
		return bySearch
	case p.LacksMaterial(winner):
		return byMaterial
	case lockedOut(p, winner, &b):
		return byReach
	}
	return byForce
}

func TestWhoCannotMate(t *testing.T) {
	for _, c := range []struct {
		name, fen    string
		white, black proof
	}{
		{"both sides can mate from the start", board.StartFEN, none, none},
		{"a bare king cannot mate", "8/8/3k4/8/8/3K4/7R/8 w", none, byMaterial},
		{"a knight cannot mate a king whom only queens hem in", "6qk/7q/8/8/8/8/1N6/K7 w", byMaterial, none},
		{"a knight can mate a king whom a rook hems in", "6rk/8/8/8/8/8/1N6/K7 w", none, none},
		{"bishops of one colour cannot mate", "6k1/8/7b/8/8/8/1B6/K1B5 w", byMaterial, byMaterial},
		{"bishops of opposite colours can", "6k1/7b/8/8/8/8/1B6/K7 w", none, none},
		{"a FEN may show mate by two bishops of one colour", "2rkr3/3r4/1B3B2/8/8/8/8/7K b", none, byForce},
		{"a side that has mated can mate", "R5k1/5ppp/8/8/8/8/8/K7 b", none, byForce},
		{"a king who could never move may be mated already", "6bk/5pPp/5P1P/8/8/8/8/K7 b", none, byReach},
		{"nobody mates after stalemate", "7k/5Q2/8/8/8/7p/7P/K7 b", byForce, byForce},

		{"kings cannot cross a wall", "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w", byReach, byReach},
		{"a king walks through a gap in the wall", "4k3/8/8/p2p4/P2P4/8/8/4K3 w", none, none},
		{"spare pawn moves do not open a wall", "4k3/p7/8/p2p2p1/P2P2P1/8/6P1/4K3 w", byReach, byReach},
		{"pawns that have yet to meet form a wall", "4k3/8/p7/p2p2p1/P2P2P1/8/8/4K3 b", byReach, byReach},
		{"bishops that strike no pawn leave the wall shut", "4k3/4b3/8/p1p1p1p1/P1P1P1P1/8/4B3/4K3 w", byReach, byReach},
		{"a bishop that strikes a pawn opens it", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/3B4/4K3 w", none, none},
		{"a rook opens the wall by giving itself up", "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/R3K3 w", none, none},
		{"en passant opens the wall", "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 b - a3", none, none},
		{"without en passant it stays shut", "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 b", byReach, byReach},
		{"a double step may yet allow en passant", "4k3/8/8/p1p1p1p1/1pPpPpPp/1P1P1P1P/P7/4K3 w", none, none},
		{"castling in Chess960 frees a walled-in rook", "7k/8/8/8/8/p1p1p1p1/P1P1PpP1/1BRK1B2 b C", none, none},
		{"without the right it stays in", "7k/8/8/8/8/p1p1p1p1/P1P1PpP1/1BRK1B2 b", byReach, byReach},
		{"a bishop's check is no mate while a flight stays open", "4k3/8/1B6/1p1p1p1p/1P1P1P1P/8/8/4K3 w", byReach, byReach},
		{"two blockers close the flights", "4k3/3b1b2/1B6/1p1p1p1p/1P1P1P1P/8/8/4K3 w", none, byReach},
		{"a king cannot take a pawn at the cost of stalemate", "8/6p1/5pPk/5P1p/7P/8/8/K7 w", byReach, byReach},

		{"a forced capture leaves a bare king", "7k/6Q1/8/8/8/8/p7/K7 b", byForce, none},
		{"a capture that can be declined leaves hope", "6k1/6R1/8/8/8/8/8/K7 b", none, byMaterial},
		{"a forced capture gives stalemate", "6rk/6Qp/7K/7P/8/8/8/8 b", byForce, byForce},
		{"a pawn that may promote leaves hope", "8/5P1k/5K1p/7P/8/8/8/8 w", none, none},
		{"a trapped king's pawn runs out of moves too soon", "8/p7/8/8/8/6p1/P5Pp/k6K w", bySearch, bySearch},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := parse(t, c.fen)
			if white, black := cheapestProof(p, engine.White),
				cheapestProof(p, engine.Black); white != c.white || black != c.black {
				t.Errorf("the proofs are %s for White and %s for Black, want %s and %s", white, black, c.white, c.black)
			}
			quick := func(found proof) bool { return found != none && found != bySearch }
			if want := quick(c.white) && quick(c.black); Dead(p) != want {
				t.Errorf("Dead is %v, want %v", !want, want)
			}
		})
	}
}

func TestIdentityKeepsRightsAndDropsCounters(t *testing.T) {
	var seen positionSet
	for _, c := range []struct {
		fen   string
		isNew bool
	}{
		{"4k3/8/8/8/Pp6/8/8/R3K2R b KQ a3 0 1", true},
		{"4k3/8/8/8/Pp6/8/8/R3K2R b KQ - 0 1", true},
		{"4k3/8/8/8/Pp6/8/8/R3K2R b K - 0 1", true},
		{"4k3/8/8/8/Pp6/8/8/R3K2R w K - 0 1", true},
		{"4k3/8/8/8/Pp6/8/8/Q3K2R w K - 0 1", true},
		{"4k3/8/8/8/Pp6/8/8/Q3K2R w K - 7 30", false},
	} {
		if seen.add(identify(parse(t, c.fen))) != c.isNew {
			t.Errorf("%s: new is %v, want %v", c.fen, !c.isNew, c.isNew)
		}
	}
}

func TestTheFullSearchStopsAtAMate(t *testing.T) {
	p := parse(t, "R5k1/5ppp/8/8/8/8/8/K7 b")
	if s := (fullSearch{winner: engine.White, budget: deepBudget}); s.exhausts(p) {
		t.Error("the search passes over the mate")
	}
}

func TestASpentBudgetProvesNothing(t *testing.T) {
	p := parse(t, "4k3/3b1b2/1B6/1p1p1p1p/1P1P1P1P/8/8/4K3 w")
	for b := range budget(200) {
		if left := b; lockedOut(p, engine.White, &left) {
			t.Fatalf("White is locked out on a budget of %d", b)
		}
	}
}
