package tavreli

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/outside"
)

func TestPerftFromTheStartAllocatesNothing(t *testing.T) {
	p := start(t, "").position
	for depth, want := range []uint64{39, 1_519, 68_455, 3_055_489} {
		var got uint64
		frames := make([]perftFrame, depth)
		if allocations := testing.AllocsPerRun(1, func() { got = p.perft(frames) }); got != want || allocations > 0 {
			t.Errorf("depth %d: %d paths and %v allocations, want %d paths", depth+1, got, allocations, want)
		}
	}
}

func TestTournamentGamesReplayAsWrittenAndTheMarkedOnesEndInMate(t *testing.T) {
	type row struct {
		ID               int
		Written, Actions []string
		Checkmate        bool
	}
	rows := outside.JSON[row](t, "tavreli/games.jsonl")
	for _, r := range rows {
		g := start(t, "")
		for i, written := range r.Written {
			if action, err := g.Parse(written); string(action) != r.Actions[i] {
				t.Fatalf("game %d: %s reads as %q (%v), want %s", r.ID, written, action, err, r.Actions[i])
			}
			g = play(t, g, written)
		}
		if (g.Outcome().Reason == engine.Checkmate) != r.Checkmate {
			t.Errorf("game %d ends by %v", r.ID, g.Outcome())
		}
	}
	if len(rows) != 20 {
		t.Errorf("%d games", len(rows))
	}
}

func TestMovesAreReadAsPeopleWriteThem(t *testing.T) {
	g := start(t, "4k3/8/8/8/8/8/2(BN)5/R3K2R w KQ")
	for want, spellings := range map[engine.Action]string{
		"c2-e4":    "c2-e4 c2e4 c2:e4 c2xe4 C2-E4 с2-е4 С2—Е4 c2(2)-e4 c2-e4+ c2-e4x c2хe4!? c2-e4#",
		"c2(1)-h7": "c2(1)h7 c2(1):Н7",
		"0-0":      "0-0 O-O o-o О-О 00+ e1-g1", "0-0-0": "0–0–0 O-O-O!",
	} {
		for typed := range strings.FieldsSeq(spellings) {
			if got, err := g.Parse(" " + typed + "\r"); got != want {
				t.Errorf("%s reads as %q (%v)", typed, got, err)
			}
		}
	}
	wantRefusal(t, g, "Nf3", "is not a move")
	wantRefusal(t, g, "d4-d5", "there is no tower on d4")
	if _, err := g.Apply(engine.White, "c2(2)-e4"); err == nil || !strings.Contains(err.Error(), "must be written c2-e4") {
		t.Errorf("%v", err)
	}
}

func TestABadPositionNamesItsFault(t *testing.T) {
	for fen, want := range map[string]string{
		"7k/8/8/8/8/8/8/(QK)7 w": "must be on top", "7k/8/8/8/8/8/8/8 w": "White needs one magus",
		"7k/8/8/8/8/8/8/KX6 w":  "on b1 is not a piece",
		"7k/8/8/8/8/8/8/K(Q6 w": "on b1 is not a piece", "7k/8/8/8/8/8/8/K8 w": "rank 1 does not have 8",
		"7k/8/8/8/8/8/8/K6R w":                                 "Black is in check",
		"7k/8/8/8/8/8/8/K(" + strings.Repeat("n", 31) + ")6 w": "more than 32", "7k/8/8/8/8/8/8/K7": "side to move",
		"7k/8/8/8/1(\u212aQ)6/8/8/K7 w": "on b4 is not a piece", "7k/8/8/8/8/8/P~7/K7 w": "written as what he became",
	} {
		if _, err := begin(fen, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", fen, err)
		}
	}
}

// plainMoves finds the legal moves by trying every one, without the generator's reasoning about pins and splits.
func plainMoves(p *position) (moves []move) {
	for from := range noSquare {
		for count := uint8(1); p.bySide[p.turn].Has(from) && count <= p.heights[from]; count++ {
			for to := range noSquare {
				m, after := move{from, to, count}, *p
				passing := p.takesInPassing(m) && p.top(from).attacks(from, 0).Has(to)
				if !passing && !p.destinations(from).Has(to) || p.byKind[Magus].Has(to) {
					continue
				}
				after.play(m)
				if after.checkers(p.turn) == 0 {
					moves = append(moves, m)
				}
			}
		}
	}
	return moves
}

func checkPosition(t failer, g *Game) {
	t.Helper()
	p := &g.position
	moves := p.moves()
	got := slices.DeleteFunc(slices.Clone(moves), p.castles)
	want := plainMoves(p)
	if len(got) != len(want) || p.generate(nil) != len(moves) ||
		slices.ContainsFunc(want, func(m move) bool { return !slices.Contains(got, m) }) {
		t.Fatalf("%s has the moves\n%v, want\n%v", g.FEN(), got, want)
	}
	if again := start(t, g.FEN()); again.identity != g.identity ||
		again.FEN() != g.FEN() || again.position.byKind != p.byKind {
		t.Fatalf("%s reads back as %s", g.FEN(), again.FEN())
	}
}

func census(g *Game) map[Piece]int {
	counts := map[Piece]int{}
	for s := range noSquare {
		for _, piece := range g.Tower(s) {
			counts[piece&^(isPromoted|hasRight)]++
		}
	}
	return counts
}

func TestAfterAnyMovesThe32PiecesAreOnTheBoardAndTheGeneratorAgreesWithTrial(t *testing.T) {
	army := census(start(t, ""))
	total := 0
	for _, count := range army {
		total += count
	}
	rapid.Check(t, func(t *rapid.T) {
		g, seed := start(t, ""), rapid.Uint64().Draw(t, "seed")
		for ply := uint64(0); ply < 150 && !g.Outcome().Over(); ply++ {
			g = play(t, g, string(g.Choose(engine.Brief{Seed: seed + ply})))
			checkPosition(t, g)
			if total != 32 || !maps.Equal(census(g), army) {
				t.Fatalf("%s has other pieces", g.FEN())
			}
		}
	})
}

func TestTheComputerBeatsRandomPlayWithEitherColour(t *testing.T) {
	for side := range engine.Nobody {
		var levels [2]engine.Level
		levels[side] = 3
		g := start(t, "")
		for seed := uint64(0); !g.Outcome().Over(); seed++ {
			g = play(t, g, string(g.Choose(engine.Brief{Level: levels[g.Mover()], Seed: seed})))
		}
		if g.Outcome() != engine.Win(side, engine.Checkmate) {
			t.Errorf("level 3 as %v: %v", side, g.Outcome())
		}
	}
}

func TestTheComputerValuesTheBuriedAndTheThreatOfFreeingThem(t *testing.T) {
	// A warrior holds White's prince, and a lone rider is the greater prize on top.
	if got := start(t, "7k/8/8/(pQ)7/8/8/8/R3n2K w").Choose(engine.Brief{Level: 4}); got != "a1-a5" {
		t.Errorf("it plays %s", got)
	}
	threatened, safe := start(t, "7k/8/8/(pQ)7/8/8/8/R6K w"), start(t, "7k/8/8/(pQ)7/8/8/8/1R5K w")
	if gain := threatened.position.evaluate() - safe.position.evaluate(); gain < 100 {
		t.Errorf("the threat is worth %d", gain)
	}
}

func FuzzPosition(f *testing.F) {
	for _, fen := range []string{
		board.StartFEN, "7k/5p2/3(P=HBp)1n2/3rH~3/8/8/P'7/(NR)3K3 w Q - 3 9", "7k/8/8/3(pr)(PB)3/8/8/8/K7 w - d6",
	} {
		f.Add(fen)
	}
	f.Fuzz(func(t *testing.T, fen string) {
		if g, err := begin(fen, false); err == nil {
			checkPosition(t, g)
			g.position.perft(make([]perftFrame, 1))
		}
	})
}

func FuzzMove(f *testing.F) {
	for _, text := range []string{"e5(1):d6!", "0-0-0", "С2е4", "b4(1)-b5"} {
		f.Add(text)
	}
	g := start(f, "4r2k/8/8/3(pr)(PB)3/1(Qb)6/8/2(BN)4P/R3K2R w KQ d6")
	f.Fuzz(func(t *testing.T, text string) {
		if action, err := g.Parse(text); err == nil && !slices.Contains(g.Legal(engine.White), action) {
			t.Fatalf("%q reads as %s", text, action)
		}
	})
}

// BenchmarkPerft takes turns with standard chess.
func BenchmarkPerft(b *testing.B) {
	towers, frames := start(b, "").position, make([]perftFrame, 4)
	chess, _ := board.ParseFEN(board.Standard, board.StartFEN)
	var paths [2]uint64
	var spent [2]time.Duration
	for b.Loop() {
		for i, count := range []func() uint64{
			func() uint64 { return towers.perft(frames) }, func() uint64 { return chess.Perft(6) },
		} {
			began := time.Now()
			paths[i] += count()
			spent[i] += time.Since(began)
		}
	}
	rate := func(i int) float64 { return float64(paths[i]) / 1e6 / spent[i].Seconds() }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rate(0), "Mnodes/s")
	b.ReportMetric(rate(1), "chess-Mnodes/s")
	b.ReportMetric(rate(0)/rate(1), "ratio")
}
