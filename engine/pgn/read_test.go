package pgn

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"rookery/engine/chess"
)

func readFrom(in io.Reader) (games []*Game, errs []error) {
	for g, err := range Read(in) {
		if err != nil {
			errs = append(errs, err)
		} else {
			games = append(games, g)
		}
	}
	return games, errs
}

func readAll(text string) ([]*Game, []error) { return readFrom(strings.NewReader(text)) }

func one(t *testing.T, text string) *Game {
	t.Helper()
	games, errs := readAll(text)
	if len(games) != 1 || errs != nil {
		t.Fatalf("%.300q gives %d games, and %v", text, len(games), errs)
	}
	return games[0]
}

func movetext(g *Game) string {
	_, moves, _ := strings.Cut(g.String(), "\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

const (
	header = "[Event \"Café\"]\n[White \"Zoë\"]\n[Result \"1-0\"]\n\n"
	moves  = "1. e4 Nf6 2. e5 d5 3. exd6 e5 4. dxc7 Be7 5. cxb8=N O-O 6. Nf3 Rxb8 1-0\n"
	sample = header + moves
)

func encoded(e encoding.Encoding, text string) string {
	text, _ = e.NewEncoder().String(text)
	return text
}

func TestEveryWayOfSavingAGameReadsLikeTheCleanFile(t *testing.T) {
	changed := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	want := one(t, sample).String()
	for name, text := range map[string]string{
		"a byte-order mark": "\ufeff" + sample,
		"UTF-16":            encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), sample),
		"big-endian UTF-16": encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), sample),
		"Latin-1":           encoded(charmap.ISO8859_1, changed(" e5", "\u00a0e5")),
		"Windows-1252": encoded(charmap.Windows1252,
			changed("1-0", "1–0", "O-O", "O—O", "2. ", "2… ", `"Zoë"`, "“Zoë”")),
		"CRLF":                changed("\n", "\r\n"),
		"CR":                  changed("\n", "\r"),
		"blank lines":         changed("\n", " \n\n\t"),
		"one line":            changed("\n", " "),
		"an end-of-file mark": sample + "\x1a",
		"prose around it": "My 10 best games {so far}\n1. e4 openings\n[from the club]\n-----\n\n" +
			sample + "\nSent from my phone\n",
		"HTML line breaks": changed("\n", "<br />"),
		"a forum's markup": "[pgn]" + strings.TrimSpace(sample) + "[/pgn]",
		"a mail's quoting": "You wrote:\n> " + changed("\n", "\n> "),
		"a spreadsheet's quoting": "\"[Event \"\"Café\"\"]\",\n\"[White \"\"Zoë\"\"]\",\n\"" +
			strings.TrimSpace(moves) + "\",\n",
		"words before a tag":    "Here it is: " + sample,
		"a caption in brackets": "[White to move and win]\n" + sample + "[Black resigns]\n",
		"a signature":           changed(" 1-0\n", "\n-- \nSent from my phone\n"),
		"loose tags on a line":  "[Event Café] [White “Zoë”] [Result \"1-0 (forfeit)\"] " + moves,
		"numbers in brackets":   changed(". ", ") "),
		"a wrapped hyphen":      changed("O-O", "O-\nO", "exd6", "exd6 e. p."),
		"a full stop":           changed("1-0\n", "1-0.\n", "[Result \"1-0\"]\n", ""),
		"a result in brackets":  changed(" 1-0\n", " (1-0)\n", "[Result \"1-0\"]\n", ""),
		"a code fence":          "```pgn\n" + sample + "```\n",
		"escaped lines":         "%one\n" + changed("3. ", "\n% two\n3. "),
		"loose tags": changed(`[Event "Café"]`, `[ event  “Café” ]`,
			`[White "Zoë"]`, `[White "Zoë]`, `[Result "1-0"]`, "[Result 1-0]"),
		"a repeated tag":       changed("[Result", "[White \"Zoë\"]\n[Result"),
		"zeros":                changed("O-O", "0-0"),
		"odd dashes":           changed("O-O", "O‑O", "1-0", "1−0"),
		"odd spaces":           changed(" e5", "\u00a0e5", " d5", "\u2009d5", " Nf6", ", Nf6"),
		"a spaced result":      changed("1-0", "1 - 0"),
		"e.p.":                 changed("exd6", "exd6 e.p."),
		"ep":                   changed("exd6", "exd6ep"),
		"tight numbers":        changed(". ", "."),
		"numbers with no dots": changed(". ", " "),
		"no numbers":           changed("1. ", "", "2. ", "", "3. ", "", "4. ", "", "5. ", "", "6. ", ""),
		"Black's numbers":      changed("Nf6", "1... Nf6", "d5", "2. ... d5", "Be7", "4…Be7"),
		"long algebraic": changed("e4", "e2-e4", "Nf6", "Ng8–f6",
			"exd6", "e5xd6", "cxb8=N", "c7:b8(N)", "Rxb8", "Ra8×b8"),
		"UCI":               header + "e2e4 g8f6 e4e5 d7d5 e5d6 e7e5 d6c7 f8e7 c7b8n e8g8 g1f3 a8b8 1-0",
		"figurines":         changed("Nf6", "♞f6", "Be7", "♝e7", "=N", "=♘", "Nf3", "♘f3", "Rx", "♜x"),
		"a bare promotion":  changed("=N", "N"),
		"no result":         changed(" 1-0\n", "\n"),
		"no Result tag":     changed("[Result \"1-0\"]\n", ""),
		"an unknown result": changed(`"1-0"`, `"?"`),
		"a standard variant": changed("[Result",
			"[Variant \"From Position\"]\n[SetUp \"1\"]\n[FEN \""+chess.Standard.StartFEN()+"\"]\n[Result"),
	} {
		for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if games, errs := readFrom(in); errs != nil || len(games) != 1 || games[0].String() != want {
				t.Errorf("%s: %v, %v", name, games, errs)
			}
		}
	}
}

func TestAnnotationsAreKeptAndLeaveTheMainLineAlone(t *testing.T) {
	g := one(t,
		"{Start (1-0)} 1. e4!? $14 ; one {two\n e5± (1... c5 {Sicilian;\n[%clk 0:01:00]} 2. Nf3 (2. c3?? =) 0-1) (1... e6) 2. Nf3 N Nc6+- * {End}")
	const want = "{ Start (1-0) } 1. e4 $5 $14 { one (two } 1... e5 $16 ( 1... c5 { Sicilian; [%clk 0:01:00] } 2. Nf3 ( 2. c3 $4 $10 ) ) " +
		"( 1... e6 ) 2. Nf3 $146 Nc6 $18 { End } *"
	wantRoundTrip(t, g)
	if movetext(g) != want || g.Plies() != 4 {
		t.Errorf("%s", movetext(g))
	}
}

func TestAVariationThatCannotBePlayedBecomesAComment(t *testing.T) {
	g := one(t, "1. e4 e5 (1... d5 2. -- dxe4 (2... d4) {wins}) (Qh4 is a threat) 2. Nf3 (=) *")
	if want := "1. e4 e5 { Qh4 is a threat } ( 1... d5 { -- dxe4 ( 2... d4 ) wins } ) 2. Nf3 *"; movetext(g) != want {
		t.Errorf("%s", movetext(g))
	}
}

func TestGamesAreToldApartWithoutTagsResultsOrMoves(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4 e5 1-0 1. d4 0-1\n1. c4 *":                            "2 1-0, 1 0-1, 1 *",
		"1. e4 e5\n1. d4 d5 2. c4":                                   "2 *, 3 *",
		"[White \"a\"]\n1. e4\n[White \"b\"]\n1. d4 d5":              "1 *, 2 *",
		"[Event \"a\"]\n[Event \"b\"]\n\n[Event \"c\"]\n\n1. e4 ½-½": "0 *, 0 *, 1 1/2-1/2",
		"f3 e5 g4 Qh4":                  "4 0-1",
		sample + "1-0\n\ufeff" + sample: "12 1-0, 12 1-0",
		"Game 1: 1. e4 e5 1-0\nGame 2: 1. d4 d5 0-1\nSmith v Jones 1. c4 c5\nNf3 Nc6*":                      "2 1-0, 2 0-1, 4 *",
		"Games with 1. e4 e5\n\n1. Smith - Jones 1-0\n" + sample:                                            "12 1-0",
		"[White \"a\"]\n[Result \"1-0\"]\n\n[Event \"b\"]\n[White \"c\"]\n\n1. e4 e5":                       "0 1-0, 2 *",
		"[Event \"a\"]\n\n{intro}\n[White \"b\"]\nA fine short game\n1. f3 e5 2. g4 [%clk 0:01:00] Qh4#0-1": "4 0-1",
		"[Result \"0-0\"]\n1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 0-0":                                              "6 *",
		"4k3/8/8/8/8/8/8/R3K3 b - - 0 9\n9... Kd7 10. Ra7+":                                                 "2 *",
		"Nothing here but words.\n":                                                                         "",
	} {
		games, errs := readAll(text)
		var got []string
		for _, g := range games {
			got = append(got, fmt.Sprint(g.Plies(), " ", g.Result))
		}
		if errs != nil || strings.Join(got, ", ") != want {
			t.Errorf("%q: %v, %v", text, got, errs)
		}
	}
}

func TestAVariantIsKnownByAnySitesNameOrByWhatOnlyItHas(t *testing.T) {
	for text, want := range map[string]chess.Variant{
		`[Variant "fischerandom"]`: chess.Chess960, `[Variant "Chess 960"]`: chess.Chess960,
		`[variant "Anti-chess"]`: chess.Antichess,
		`[Variant "giveaway"]`:   chess.Antichess, `[Variant "3check"]`: chess.ThreeCheck,
		`[Variant "Three Check"]`:   chess.ThreeCheck,
		`[Variant "kingOfTheHill"]`: chess.KingOfTheHill, `[Variant " Racing Kings "]`: chess.RacingKings,
		`[Variant "normal"]`:                 chess.Standard,
		`[FEN "1k5r/8/8/8/8/8/8/1K5R w Hh"]`: chess.Chess960, `[FEN "r4rk1/8/8/8/8/8/8/R4RK1 w KQkq"]`: chess.Standard,
		`[FEN "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq"]`: chess.Chess960,
		`[FEN "k7/8/8/8/8/8/8/K7[Q] w"]`:                             chess.Crazyhouse,
		"1. e4 d5 2. exd5 Qxd5 3. P@e4":                              chess.Crazyhouse,
	} {
		g := one(t, text)
		wantRoundTrip(t, g)
		if g.start.chess.Variant() != want {
			t.Errorf("%s is %v", text, g.start.chess.Variant())
		}
	}
}

func TestTavreliIsKnownByItsTagOrByAMoveThatOnlyItAllows(t *testing.T) {
	const clean = "1. e2-e4 e7-e5 2. d1-d2 { up } 2... g8-f6 3. d2(1)-a5 $1 ( 3. d2-e3 ) *"
	for _, text := range []string{
		"1. e2-e4 e7-e5 2. d1-d2 {up} g8-f6 3. d2(1)-a5! (3. d2(2):e3)",
		"1.Е2—Е4 е7-е5 2.d1:d2 {up} g8-f6 3.d2(1)–a5! (3.d2-e3)",
		"1. e2 - e4 e7 – e5 2. d1 - d2 {up} g8-f6 3. d2 (1)-a5! (3. d2(2) - e3)",
		encoded(charmap.Windows1251, "1. е2-е4 Е7—Е5 2. d1хd2 {up} g8-f6 3. d2(1)-а5! (3. d2-е3)"),
		"[Variant \"Таврели\"] e2e4 e7e5 d1d2 {up} g8f6 d2(1)a5! (d2e3)",
	} {
		g := one(t, text)
		wantRoundTrip(t, g)
		if g.Rules() != "tavreli" || movetext(g) != clean {
			t.Errorf("%s: %s", text, g)
		}
	}
	wantRoundTrip(t, one(t, `[Variant "Tavreli"] [FEN "7k/8/8/8/8/8/8/(RP=Hn)6K w"] a1(2)-a8+`))
	for text, want := range map[string]string{
		"1. e2-e4 (1. d4 {or} d5 (1... Nf6)) e7-e5 2. d1-d2": "tavreli 1. e2-e4 ( 1. d2-d4 { or } 1... d7-d5 ( 1... g8-f6 ) ) 1... e7-e5 2. d1-d2 *",

		"[Event \"x\"] 1. e4 d5 2. exd5 e6 3. d5(1)-d6":          "tavreli 1. e2-e4 d7-d5 2. e4-d5 e7-e6 3. d5(1)-d6 *",
		"7k/8/8/8/1(Qb)6/8/8/4K3 w - - 0 1\n1. b4-b5":            "tavreli 1. b4-b5 *",
		"1. е2-е4 е7-е5 2. f1-с4 b8-с6 3. d1-h5 g8-f6 4. h5:f7х": "standard 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0",

		"1. e4 (1. a4 b5 2. axb5 h6 3. b6 h5 4. bxa7 h4 5. axb8=N {odd}) d5 2. exd5 e6 3. d5(1)-d6": "tavreli 1. e2-e4 { a4 b5 axb5 h6 b6 h5 bxa7 h4 axb8=N odd } 1... d7-d5 2. e4-d5 e7-e6 3. d5(1)-d6 *",
	} {
		g := one(t, text)
		wantRoundTrip(t, g)
		if g.Rules()+" "+movetext(g) != want {
			t.Errorf("%s: %s %s", text, g.Rules(), movetext(g))
		}
	}
	const hint = `; if this is Tavreli, put [Variant "Tavreli"]`
	for text, want := range map[string]string{
		"1. e4 e5 2. d1-d2": "own pawn is on d2" + hint, "e2e4 e7e5 d1d2": "own pawn is on d2" + hint,
		"[Event \"x\"] 1. g1-f3 e7-e5 2. f3-d2": hint,
		"1. d1-d2 e7-e5 2. d2(3)-e3":            "has only 2 pieces", "1. e2-e4 e7-e5 2. f1-b6": "the bishop on f1",
	} {
		if _, errs := readAll(text); len(errs) != 1 || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("%s: %v", text, errs)
		}
	}
}

func TestAGameMayGoOnPastAnAutomaticDraw(t *testing.T) {
	if g := one(t, strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 6)+"e4"); g.Plies() != 25 {
		t.Errorf("%d plies", g.Plies())
	}
	one(t, `[FEN "k7/8/8/8/8/8/8/K7 w"] 1. Kb1 Kb8`)
}

func TestABadGameIsReportedWithItsPlaceAndCauseAndTheOthersAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"[Event \"x\"]\n\n1. d4 d5\n2. Nf3 Nf6 3. Nd2 {a}\ne6 (3... e5 1-0) 1-0": "9: game 2, move 3: Nd2 is ambiguous: the knights on b1 and f3 can both go there",
		"1. e4 e5 2. Ke3 *":                        "6: game 2, move 2: Ke3 is illegal: the king on e1 cannot go to e3",
		"1. e4 e5 2. Jf3 Jc6 *":                    `move 2: "Jf3" is not a move`,
		"1. e4 e5 2. Nf3 Sc6 *":                    `move 2: "Sc6" is not a move`,
		"1. e4 e5 2. Sf3 Nc6 *":                    "move 2: Nc6 is not in German letters",
		"1. e4 e5 2. Cf3 Cc6 3. Fb6 *":             "move 3: Fb6, in French letters: Bb6 is illegal",
		"1. e4 e5 2. Kf3 *":                        "move 2: Kf3 is illegal: the king",
		"1. e4 e5 2. Re2 *":                        "move 2: Re2 is illegal: no such rook",
		"1. Pf3 Pf6 *":                             "6: game 2, move 1: the moves fit both Dutch and English letters",
		"1. f3 e5 2. g4 Qh4 3. a3 *":               "a3 comes after the end of the game",
		"[Event \"x\"]\n1. e4 {open\n e5 1-0\n":    "7: game 2, move 1: a comment is never closed",
		"[Event \"x\"]\n1. e4 (1. d4 d5 1-0":       "a variation is never closed",
		"1. e4 e5) 2. Nf3 *":                       "closes no variation",
		"1. e4 e5 1. d4 d5 *":                      "numbered from 1 again",
		"1. e4 e5 2. Nf3 Nc6\n5. d4 d5 *":          "numbered 5, so some are missing",
		"1. e4 e5 2. N f3 N c6 *":                  "stands apart",
		"1. d4 d5 and White lost on time here 0-1": `"and" is not a move`,
		"1. P-K4 P-K4 2. N-KB3 0-1":                `"P-K4" is not a move`,
		"1. e4 {oops e5 2. Nf3 {ok} Nc6 1-0":       "never closed",
		"[White \"a\"]\n1. e4 {oops e5 1-0":        "never closed",
		"{ my notes\n1. d4 d5 0-1\n":               "never closed",
		"[White \"a\"]\n[White \"b\"]\n1. e4 *":    "given twice",
		encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
			"[White \"a\"]\n[Black \"b\"]\n"): "UTF-16 in the middle",
		"12. e4 e5 *":                                             "begin at number 12",
		"1. e4 e5 2. Nf3 Nc6 1. d4 d5 *":                          "numbered from 1 again",
		"[Result \"0-1\"]\n1. e4 1-0":                             "end with 1-0, but the tag Result says 0-1",
		"[Event \"x\"]\n[Variant \"Bughouse\"]\n*":                `7: game 2: the variant "Bughouse" is not one`,
		"[FEN \"8/8 w\"]\n1. e4 *":                                "6: game 2: bad FEN: it has 2 ranks",
		"[Result \"1-0\"]\n[Result \"0-1\"]\n*":                   "given twice",
		"[White \"a\n[Black \"b\"]\n1. e4 *":                      "6: game 2: the tag White is not closed",
		"[Variant \"Standard\"]\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *": "only in crazyhouse",
		"[Event \"x\"]\n1. e4 " + strings.Repeat("(1. d4 ", 201) + strings.Repeat(")", 201): "nested more than 200",
		"[Event \"x\"]\n1. e4 {" + strings.Repeat("x\n", maxBytes) + "} *":                  "longer than 4 MiB",
		"[Event \"x\"]\n" + strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 5001):                        "more than 20000 moves",
		"[Event \"x\"]\n1. e4 " + strings.Repeat("(d4 d5 c4 c5)", 25_001):                   "or 100000 in all",
		"[Event \"" + strings.Repeat("x", 20_000) + "\"]\n*":                                "within 16 KiB",
	} {
		games, errs := readAll(sample + text + "\n" + sample)
		if len(games) != 2 || len(errs) != 1 || !strings.Contains(errs[0].Error(), want) ||
			games[0].String() != games[1].String() {
			t.Errorf("%.80q: %d games, and %v", text, len(games), errs)
		}
	}
}

func TestGamesWithoutTagsAreStillReadAfterABadOne(t *testing.T) {
	for _, bad := range []string{"1. e4 e9 2. Nf3", "1. e4 e9", "1. e4 e9 (2. Nf3 1-0"} {
		if games, errs := readAll(bad + "\n\n1. d4 d5\n\n1. c4 c5"); len(games) != 2 || len(errs) != 1 {
			t.Errorf("%s: %v, %v", bad, games, errs)
		}
	}
}

func TestAPackedFileIsNamedForWhatItIs(t *testing.T) {
	if games, errs := readAll("\x28\xb5\x2f\xfd" + sample); games != nil ||
		len(errs) != 1 || !strings.Contains(errs[0].Error(), "a zstd file") {
		t.Errorf("%v, %v", games, errs)
	}
}

// An endless input repeats its text, and counts what has been taken.
type endless struct {
	text  string
	taken int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.taken+i)%len(e.text)]
	}
	e.taken += len(p)
	return len(p), nil
}

func TestAnEndlessGameIsRefusedAtOnceAndEndlessGamesAreStreamed(t *testing.T) {
	for _, c := range [][2]string{
		{"1. e4 {", "x"}, {"1. e4 ", "{x}"}, {"1. e4 ", "("}, {"1. e4 ", "$1"},
		{"1. e4 ", " "}, {"1. e4 (Ke2 ", "x "}, {"", "[A \"b\"]"}, {"1. e4 ;", "x"},
	} {
		tail := &endless{text: c[1]}
		next, stop := iter.Pull2(
			Read(io.MultiReader(strings.NewReader("[Event \"x\"]\n"+c[0]), io.LimitReader(tail, 4*maxBytes))))
		if _, err, _ := next(); err == nil || tail.taken > maxBytes+2*chunkSize {
			t.Errorf("%q: %v after %d bytes", c, err, tail.taken)
		}
		stop()
	}
	games, count := &endless{text: sample}, 0
	for _, err := range Read(games) {
		if err != nil {
			t.Fatal(err)
		}
		count++
		if count == 5000 {
			break
		}
	}
	if games.taken > count*len(sample)+2*chunkSize {
		t.Errorf("%d games took %d bytes", count, games.taken)
	}
}

func TestAFailureToReadIsTheLastErrorAndGivesNoHalfGame(t *testing.T) {
	broken := errors.New("the disk is gone")
	games, errs := readFrom(io.MultiReader(strings.NewReader(header+moves[:20]), iotest.ErrReader(broken)))
	if len(games) != 0 || len(errs) != 1 || !errors.Is(errs[0], broken) {
		t.Errorf("%v, %v", games, errs)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{
		sample, "{a} 1. e4!? (1. d4 $1 ; b\n d5) e5 1 - 0", "[Variant \"Atomic\"]\n[FEN \"k7/8/8/8/8/8/8/KQ6 w\"]\nQb2",
		"e4 d5 exd5 Qxd5 @e4", "1. d1 - d2 (1. d4) e7-e5 2. d2(1)-a5", "\x1f\x8b",
	} {
		f.Add(text)
	}
	for _, text := range []string{
		"1. e4 +-- Z0 2. d4 (2. c4) 1-0\n{late}", "1. e4 d5 2. ed Sf6 (2... Dxd5)", "1. Pf3 e5",
		"1. е4 Кf6 2. Крe2", "[Result \"1-0\"] 1. e4 {cut", "[White \"\xc8\xe2\"] *",
		"4k3/8/8/8/8/8/8/R3K3 w - - bm Ra8;\n1. Ra8",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		games, errs := readAll(text)
		for _, g := range games {
			wantRoundTrip(t, g)
		}
		// A file of another format is refused whole, at no line.
		if _, err := io.ReadAll(NewInput(strings.NewReader(text), Encoding{})); err != nil {
			if len(games) != 0 || len(errs) != 1 {
				t.Fatal(games, errs)
			}
			return
		}
		for _, err := range errs {
			if _, placed := errors.AsType[*Error](err); !placed {
				t.Fatal(err)
			}
		}
	})
}
