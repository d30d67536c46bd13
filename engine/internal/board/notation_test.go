package board

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFENIsReadAsPeopleWriteIt(t *testing.T) {
	for given, want := range map[string]string{
		"\ufeff  " + StartFEN + "\r\n":               StartFEN,
		strings.ReplaceAll(StartFEN, " ", "_"):       StartFEN,
		strings.ReplaceAll(StartFEN, " ", "\u00a0"):  StartFEN,
		strings.ReplaceAll(StartFEN, "-", "–"):       StartFEN,
		strings.ReplaceAll(StartFEN, "KQkq", "HAha"): StartFEN,
		strings.TrimSuffix(StartFEN, " - 0 1"):       StartFEN,
		`"` + StartFEN + `"`:                         StartFEN,
		"4k3/8/8/8/8/8/8/4K2R B KQkq e3 3 0":         "4k3/8/8/8/8/8/8/4K2R b K - 3 1",
		"4k3/8/8/8/8/8/8/4K1RR w G":                  "4k3/8/8/8/8/8/8/4K1RR w G - 0 1",
		"4k3/8/8/3Pp3/8/8/8/4K3 w - e6":              "4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 1",
		"8/8/8/r2Pp2K/8/8/4k3/8 w - e6 0 1":          "8/8/8/r2Pp2K/8/8/4k3/8 w - - 0 1",
	} {
		if got := mustParse(t, given).FEN(); got != want {
			t.Errorf("%q reads as %q, want %q", given, got, want)
		}
	}
}

func TestABrokenFENNamesItsFault(t *testing.T) {
	for fen, want := range map[string]string{
		"":                                    "needs the pieces",
		"8/8/8/8 w":                           "4 ranks",
		"4k4/8/8/8/8/8/8/4K3 w":               "rank 8 has 9 squares",
		"4k3/8/8/8/8/8/8/4K2Z w":              `'Z' on rank 1`,
		"4k3/8/8/8/8/8/8/4K3 x":               "side to move",
		"8/8/8/8/8/8/8/4K3 w":                 "Black has 0 kings",
		"4k2P/8/8/8/8/8/8/4K3 w":              "pawn stands on h8",
		"4k3/4R3/8/8/8/8/8/4K3 w":             "Black is in check",
		"4k3/8/8/8/8/8/8/4K3 w X":             "not a castling right",
		"4k3/8/8/8/8/8/8/4K1RR w GH":          "two castling rights",
		"4k3/8/8/8/8/8/8/4K3 w - e4":          "en passant square",
		"4k3/8/8/8/8/8/8/4K3 w - - -1 1":      "halfmove clock",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 9999999": "move number",
		StartFEN + " extra":                   "7 fields",
	} {
		if _, err := ParseFEN(Standard, fen); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", fen, err, want)
		}
	}
}

const promotions = "r3k3/1P6/8/3pP3/8/5N2/1p6/1N2K2R w K d6"

func TestMovesAreReadAsPeopleTypeThem(t *testing.T) {
	p := mustParse(t, promotions)
	for want, forms := range map[string][]string{
		"e5e6":  {"e6", "E6", "e5e6", "E5E6", "e5-e6", "e5–e6", " e6! ", "Pe6"},
		"e5d6":  {"exd6", "ed6", "exd6 e.p.", "e5:d6", "e5×d6", "ed", "exd", "e:d e.p."},
		"b1d2":  {"Nbd2", "nbd2", "N1d2", "Nb1-d2", "♘bd2", "B1D2"},
		"e1g1":  {"O-O", "0-0", "o-o", "OO", "e1g1", "e1h1", "O–O+"},
		"b7a8q": {"bxa8=Q+", "ba8Q", "b7a8q", "b7a8Q", "bxa8(Q)", "ba=Q", "bxaQ+"},
		"b7b8b": {"b8=B", "b7b8b"},
	} {
		for _, text := range forms {
			if m, err := p.ParseMove(text, p.Moves()); err != nil || m.UCI(Standard) != want {
				t.Errorf("%q reads as %s (%v), want %s", text, m.UCI(Standard), err, want)
			}
		}
	}
}

func TestARefusedMoveNamesTheRule(t *testing.T) {
	for _, c := range []struct{ fen, move, want string }{
		{StartFEN, "hello", "is not a move"},
		{StartFEN, "e3e4", "no piece on e3"},
		{StartFEN, "e7e5", "the piece on e7 is Black's"},
		{StartFEN, "e2e5", "the pawn on e2 cannot go to e5"},
		{StartFEN, "Nd4", "no such knight can go to d4"},
		{StartFEN, "a1a2", "own pawn is on a2"},
		{StartFEN, "e2e4q", "only a pawn that reaches the last rank"},
		{StartFEN, "O-O", "in the way"},
		{promotions, "Nd2", "the knights on b1 and f3 can both go there"},
		{promotions, "b8", "say what the pawn becomes"},
		{promotions, "ba", "say what the pawn becomes"},
		{promotions, "ef", "no pawn on the e-file can capture on the f-file"},
		{promotions, "ed=Q", "only a pawn that reaches the last rank"},
		{promotions, "ec", "is not a move"},
		{"4k3/8/3p4/3pP3/4P3/8/8/4K3 w", "ed", "the pawns on e4 and e5 can both capture"},
		{promotions, "b8=K", "a pawn becomes a queen"},
		{promotions, "e1c1", "no right to castle"},
		{"4kr2/8/8/8/8/8/8/4K2R w K", "O-O", "through or into check"},
		{"3kr3/8/8/8/8/8/8/4K2R w K", "e1g1", "out of check"},
		{"3kr3/8/8/8/8/8/4B3/4K3 w", "Bd3", "leaves White's king in check"},
		{"8/8/8/r2Pp2K/8/8/4k3/8 w - e6", "d5e6", "leaves White's king in check"},
	} {
		p := mustParse(t, c.fen)
		if _, err := p.ParseMove(c.move, p.Moves()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s in %s: %v, want %q", c.move, c.fen, err, c.want)
		}
	}
}

// checkRoundTrips holds every notation, and the quick count, to the generated moves.
func checkRoundTrips(p *Position, fatalf func(string, ...any)) {
	legal := p.Moves()
	if p.CountMoves() != len(legal) {
		fatalf("%s: counted %d moves, listed %d", p.FEN(), p.CountMoves(), len(legal))
	}
	if again, err := ParseFEN(p.variant, p.FEN()); err != nil || !again.Repeats(p) || again.FEN() != p.FEN() {
		fatalf("%s reads back as %s (%v)", p.FEN(), again.FEN(), err)
	}
	for _, m := range legal {
		for _, text := range []string{m.UCI(Standard), m.UCI(Chess960), p.SAN(m, legal)} {
			if got, err := p.ParseMove(text, legal); err != nil || got != m {
				fatalf("%s: %s reads back as %s (%v)", p.FEN(), text, got.UCI(Chess960), err)
			}
		}
	}
}

func TestNotationRoundTripsThroughRandomGames(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		variant := Variant(rapid.IntRange(0, len(allRules)-1).Draw(rt, "variant"))
		starts := []string{variant.StartFEN()}
		if variant != Horde && variant != RacingKings {
			starts = append(starts, kiwipete, promotions, "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq")
		}
		p := mustParseIn(t, variant, rapid.SampledFrom(starts).Draw(rt, "start"))
		for ply := 0; ply < 60 && p.CountMoves() > 0; ply++ {
			checkRoundTrips(p, rt.Fatalf)
			p.PlayUnchecked(rapid.SampledFrom(p.Moves()).Draw(rt, "move"))
		}
	})
}

func FuzzParseFEN(f *testing.F) {
	for _, fen := range []string{
		StartFEN, kiwipete, promotions, "4k3/8/8/8/8/8/8/4K1RR w G",
		"4k3/1Q~6/8/8/8/8/8/K7/Pn w - - 0 1", "4k3/8/8/8/8/8/8/K7 w - - 0 1 +1+2",
	} {
		f.Add(fen)
	}
	for _, r := range allRules {
		f.Add(r.start())
	}
	f.Fuzz(func(t *testing.T, fen string) {
		for variant := range Variant(len(allRules)) {
			if p, err := ParseFEN(variant, fen); err == nil {
				checkRoundTrips(&p, t.Fatalf)
				p.Perft(2)
				p.Outcome()
			}
		}
	})
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"bxa8=Q+", "0-0", "♘bd2", "e5d6", "N@f3", "ed", "bxa=Q"} {
		f.Add(text)
	}
	positions := []*Position{mustParse(f, promotions), mustParseIn(f, Crazyhouse, "r3k2r/1P6/8/8/8/8/8/R3K2R[NP] w KQkq")}
	for _, v := range []Variant{Antichess, Atomic} {
		positions = append(positions, mustParseIn(f, v, promotions))
	}
	for _, v := range []Variant{Horde, RacingKings} {
		positions = append(positions, mustParseIn(f, v, v.StartFEN()))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range positions {
			legal := p.Moves()
			if m, err := p.ParseMove(text, legal); err == nil && (!slices.Contains(legal, m) || !LooksLikeMove(text)) {
				t.Fatalf("%q reads as a move that is not legal", text)
			}
		}
	})
}
