package board

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/outside"
)

var nodeCap = flag.Uint64("perft.nodes", 200_000, "skip perft counts above this")

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

func mustParse(tb testing.TB, fen string) *Position {
	tb.Helper()
	return mustParseIn(tb, Standard, fen)
}

func mustParseIn(tb testing.TB, v Variant, fen string) *Position {
	tb.Helper()
	p, err := ParseFEN(v, fen)
	if err != nil {
		tb.Fatalf("%s: %v", fen, err)
	}
	return &p
}

func TestPerftMatchesWellKnownCounts(t *testing.T) {
	for _, c := range []struct {
		fen   string
		depth int
		paths uint64
	}{
		{StartFEN, 0, 1},
		{StartFEN, 5, 4_865_609},
		{kiwipete, 4, 4_085_603},
		{"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624},
		{"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487},
		{"bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326_672},
	} {
		if got := mustParse(t, c.fen).Perft(c.depth); got != c.paths {
			t.Errorf("%s at depth %d: %d paths, want %d", c.fen, c.depth, got, c.paths)
		}
	}
}

func TestPerftMatchesTheOutsideCounts(t *testing.T) {
	for name, variant := range map[string]Variant{
		"tricky": Standard, "random": Standard, "chess960": Chess960, "3check": ThreeCheck, "antichess": Antichess,
		"atomic": Atomic, "crazyhouse": Crazyhouse, "horde": Horde, "racingkings": RacingKings,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var p *Position
			checked := 0
			for _, line := range outside.Lines(t, "perft/"+name+".perft") {
				if fen, ok := strings.CutPrefix(line, "epd "); ok {
					p = mustParseIn(t, variant, fen)
				}
				var depth int
				var want uint64
				if n, _ := fmt.Sscanf(line, "perft %d %d", &depth, &want); n < 2 || want > *nodeCap {
					continue
				}
				checked++
				if p.Perft(depth) != want {
					t.Fatalf("%s at depth %d: %d paths, want %d", p.FEN(), depth, p.Perft(depth), want)
				}
			}
			if checked == 0 {
				t.Fatal("the file holds no counts")
			}
			t.Logf("%d counts agree", checked)
		})
	}
}

func variantNamed(tb testing.TB, name string) Variant {
	tb.Helper()
	i := slices.IndexFunc(allRules[:], func(r rules) bool { return r.name() == name })
	if i < 0 {
		tb.Fatalf("there is no variant %q", name)
	}
	return Variant(i)
}

func TestPerftMatchesTheCountsFromGeneratedGames(t *testing.T) {
	type row struct {
		Variant, FEN string
		Depth        int
		Nodes        uint64
	}
	for _, r := range outside.JSON[row](t, "generated/perft.jsonl") {
		if got := mustParseIn(t, variantNamed(t, r.Variant), r.FEN).Perft(r.Depth); got != r.Nodes {
			t.Errorf("%+v: %d paths", r, got)
		}
	}
}

func TestTheHordeLacksMaterialExactlyWhereTheOutsideTableSays(t *testing.T) {
	wrong := 0
	for _, line := range outside.Lines(t, "endings/horde_insufficient_material.csv") {
		fields := strings.Split(line, ",")
		if p := mustParseIn(t, Horde, fields[0]); strconv.FormatBool(p.LacksMaterial(engine.White)) != fields[1] ||
			p.LacksMaterial(engine.Black) {
			t.Error(line)
			if wrong == 20 {
				t.FailNow()
			}
			wrong++
		}
	}
}

func TestPerftAllocatesOnlyItsFrames(t *testing.T) {
	p := mustParse(t, kiwipete)
	if n := testing.AllocsPerRun(3, func() { p.Perft(3) }); n > 1 {
		t.Errorf("%v allocations", n)
	}
}

func TestMagicsAgreeWithWalkingForEverySetOfBlockers(t *testing.T) {
	for s := range NoSquare {
		for _, c := range []struct {
			mask       Bitboard
			attacks    func(Square, Bitboard) Bitboard
			directions []direction
		}{{rookMagics[s].mask, rookAttacks, straights}, {bishopMagics[s].mask, bishopAttacks, diagonals}} {
			for blockers := c.mask; blockers != 0; blockers = (blockers - 1) & c.mask {
				if c.attacks(s, blockers) != walk(s, c.directions, blockers) {
					t.Fatalf("wrong attacks from %v with blockers %x", s, blockers)
				}
			}
		}
	}
}
