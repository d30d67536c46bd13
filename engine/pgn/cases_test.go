package pgn

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"rookery/engine"
)

func TestEachSampleFileGivesTheValueBesideIt(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.pgn")
	if len(paths) == 0 {
		t.Fatal("there are no samples")
	}
	for _, path := range paths {
		var want struct {
			Actions  []engine.Action
			Result   Result
			Tags     map[string]string
			Contains []string
		}
		text, _ := os.ReadFile(path)
		values, _ := os.ReadFile(strings.TrimSuffix(path, ".pgn") + ".want.json")
		if err := json.Unmarshal(values, &want); err != nil {
			t.Fatal(path, err)
		}
		g, _ := oneIn(t, string(text), "windows-1251")
		wantRoundTrip(t, g)
		lacks := func(part string) bool { return !strings.Contains(g.String(), part) }
		if !slices.Equal(g.Actions(), want.Actions) || g.Result != want.Result || slices.ContainsFunc(want.Contains, lacks) {
			t.Errorf("%s:\n%s", path, g)
		}
		for name, value := range want.Tags {
			if g.Tag(name) != value {
				t.Errorf("%s: %s is %q", path, name, g.Tag(name))
			}
		}
	}
}

// wantMoves holds each text to the moves of its games, with a bar between two, and their warnings in angle brackets.
func wantMoves(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		games, errs := readAll(text)
		slowly, _ := readFrom(iotest.OneByteReader(strings.NewReader(text)))
		var got []string
		for _, g := range games {
			wantRoundTrip(t, g)
			words := movetext(g)
			for _, warning := range g.Warnings() {
				words += fmt.Sprintf(" <%v>", warning)
			}
			got = append(got, words)
		}
		if errs != nil || strings.Join(got, " | ") != want || fmt.Sprint(slowly) != fmt.Sprint(games) {
			t.Errorf("%.200q gives\n%.300s\n%v", text, strings.Join(got, " | "), errs)
		}
	}
}

func TestScidsSymbolsAreGlyphs(t *testing.T) {
	wantMoves(t, map[string]string{
		"1. e4 +-- e5 --+ 2. Nf3 *":            "1. e4 $20 e5 $21 2. Nf3 *",
		"1. e4+--\ne5--+ (1... c5 +--) 0-1":    "1. e4 $20 e5 $21 ( 1... c5 $20 ) 0-1",
		"1. e4 e5 +--":                         "1. e4 e5 $20 *",
		"[Result \"--+\"]\n\n1. e4 e5 --+\n\n": "1. e4 e5 0-1",
	})
}

func TestACommentAfterTheResultStaysWithItsGame(t *testing.T) {
	wantMoves(t, map[string]string{
		"1. e4 1-0\n{one}\n{two\nlines}":              "1. e4 { one two lines } 1-0",
		"1. e4 1-0\r\n\r\n{late}\r\n":                 "1. e4 { late } 1-0",
		"1. e4 1-0 ; late\n":                          "1. e4 { late } 1-0",
		"1. e4 1-0\n{late}\n[Event \"b\"] 1. d4 *":    "1. e4 { late } 1-0 | 1. d4 *",
		"1. e4 1-0\n{late}\n\n1. d4 *":                "1. e4 { late } 1-0 | 1. d4 *",
		"1. e4 1-0\n{next}\n1. d4 *":                  "1. e4 1-0 | { next } 1. d4 *",
		"1. e4 1-0\n\n{next} 1. d4 *":                 "1. e4 1-0 | { next } 1. d4 *",
		"1. e4 1-0\n\n{title}\n[Event \"b\"] 1. d4 *": "1. e4 1-0 | 1. d4 *",
	})
}

func TestTheRestOfAGameAfterANullMoveIsAComment(t *testing.T) {
	const warning = " is a null move, so the rest of the game is kept as a comment>"
	wantMoves(t, map[string]string{
		"1. e4 -- 2. d4 {why} (2. c4 0-1) 1-0\n1. d4 *": "1. e4 { -- 2. d4 why ( 2. c4 0-1 ) } 1-0 <1: game 1, move 1: --" +
			warning + " | 1. d4 *",
		"1. Sf3 d5\n2. Z0 Lg4\n[Event \"b\"] *": "1. Nf3 d5 { Z0 Lg4 } * <2: game 1, move 2: Z0" + warning + " | *",
	})
}

func TestAFileThatEndsInMidGameSaysSo(t *testing.T) {
	const (
		tag     = "[Result \"1-0\"]\n"
		note    = "The file is cut off here. Result: 1-0 } *"
		warning = ": the file is cut off in this game, which is kept as far as it goes, with no result>"
		atMove2 = " <2: game 1, move 2" + warning
	)
	wantMoves(t, map[string]string{
		tag + "1. e4 e5":          "1. e4 e5 { " + note + atMove2,
		tag + "1. e4 e5 2. Nf":    "1. e4 e5 { " + note + atMove2,
		tag + "1. e4 e5 1-":       "1. e4 e5 { " + note + atMove2,
		tag + "1. e4 e5 {хор\xd0": "1. e4 e5 { хор " + note + atMove2,
		tag + "1. e4 e5 (1... c5 2. Nf": "1. e4 e5 { The file is cut off here. Result: 1-0 } ( 1... c5 { Nf } ) *" +
			atMove2,
		tag + "1. Sf3 d5":                         "1. Nf3 d5 { " + note + atMove2,
		tag + "1. Sf3":                            "1. Nf3 { " + note + " <2: game 1, move 1" + warning,
		tag + "1. Sf3 d5 2. S":                    "1. Nf3 d5 { " + note + atMove2,
		"1. d4 *\n" + tag + "1. e4 e5\n":          "1. d4 * | 1. e4 e5 { " + note + " <3: game 2, move 2" + warning,
		tag + "1. e4 e5\n":                        "1. e4 e5 1-0 <2: game 1, move 2: the file ends with no result after the moves, so the game may be cut off; the tag's 1-0 is kept>",
		"[Result \"0-1\"] 1. f3 e5 2. g4 Qh4":     "1. f3 e5 2. g4 Qh4# 0-1",
		tag + "\n[Event \"b\"]\n[Result \"0-1\"]": "1-0 | 0-1",
		"[Result \"*\"] 1. e4":                    "1. e4 *",
	})
	for _, text := range []string{tag + "1. e4 {oops e5 1-0\n", tag + "1. e4 (1. d4 1-0", tag + "1. e4 e5 2. Ke3\n"} {
		if games, errs := readAll(text); games != nil || len(errs) != 1 {
			t.Errorf("%q is no cut, but gives %v", text, games)
		}
	}
}

func TestAGameThatIsCutAnywhereInItsMovesKeepsThoseBefore(t *testing.T) {
	const text = header +
		"1. e4 {[%clk 0:01:00]} Nf6 (1... c5 $1 {a} 2. Nf3) 2. e5 d5 3. exd6 e5 4. dxc7 Be7 5. cxb8=N O-O 1-0"
	whole := one(t, text).Actions()
	for end := len(header) + 1; end < len(text); end++ {
		g := one(t, text[:end])
		if g.Result != Unknown || g.Tag("Termination") != "unterminated" ||
			len(g.Warnings()) != 1 || !slices.Equal(g.Actions(), whole[:g.Plies()]) {
			t.Errorf("%q gives\n%s", text[:end], g)
		}
	}
}

func TestAGameIsReadInEachLanguagesLetters(t *testing.T) {
	const english = "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qd8 ( 3... Qa5 4. Bc4 ) 4. Be2 Bf5 5. Kf1 Nc6 6. Rb1 a5 7. b4 axb4 8. a3 bxa3 9. d3 a2 10. Nf3 axb1=Q *"
	cases := map[string]string{}
	for _, letters := range []string{"K D T L S", "K D T L P", "R D T F C", "R D T A C", "Кр Ф Л С К", "Kp Ф Л C K"} {
		l := strings.Fields(letters)
		cases[strings.NewReplacer("K", l[0], "Q", l[1], "R", l[2], "B", l[3], "N", l[4]).Replace(english)] = english
	}
	wantMoves(t, cases)
}

func TestOneLanguageHoldsForAWholeGame(t *testing.T) {
	const kingAndRook = `[FEN "4k3/8/8/8/8/8/8/R3K3 w"] `
	long := strings.Repeat("x", 3*chunkSize)
	wantMoves(t, map[string]string{
		"1. e4 e5 2. Pf3 Pc6 *":                  "1. e4 e5 2. Nf3 Nc6 *",
		"1. e4 e5 2. Cc3 Cc6 *":                  "1. e4 e5 2. Nc3 Nc6 *",
		"1. e4 (1. Pf3) *":                       "1. e4 ( 1. Nf3 ) *",
		"1. Pe4 Pe5 2. Pf3 *":                    "1. e4 e5 2. f3 *",
		"1. D4 C5 2. C2C3 *":                     "1. d4 c5 2. c3 *",
		"1. Nc3 e5 2. Pf3 *":                     "1. Nc3 e5 2. f3 * <1: game 1, move 2: Pf3 is read as a pawn's move, since no other language fits the whole game>",
		"1. e4 e5 2. Cf3 (2. Fc4) *":             "1. e4 e5 2. Nf3 ( 2. Bc4 ) *",
		"1. e4 e5 2. Cf3 (2. Ac4) *":             "1. e4 e5 2. Nf3 ( 2. Bc4 ) *",
		"1. е4 d5 2. еd Ф:d5 3. Кb1-с3 *":        "1. e4 d5 2. exd5 Qxd5 3. Nc3 *",
		"1. e4 Sf6 2. Sc3 Sxe4 3. Sxe4 P@d5 *":   "1. e4 Nf6 2. Nc3 Nxe4 3. Nxe4 @d5 *",
		kingAndRook + "1. Rd1 *":                 "1. Rd1 *",
		kingAndRook + "1. Rd1 Re7 2. Ta7 *":      "1. Kd1 Ke7 2. Ra7+ *",
		"1. Sf3 *\n1. Nf3 *\n1. Cf3 *":           "1. Nf3 * | 1. Nf3 * | 1. Nf3 *",
		"1. e4 {" + long + "} Sf6 *\n1. d4 d5 *": "1. e4 { " + long + " } 1... Nf6 * | 1. d4 d5 *",
		"de Vries\n1. e4 d5 2. ed *":             "1. e4 d5 2. exd5 *",
	})
}

func TestAGameMayStartFromAnEPDLineOrWithItsPocketsLast(t *testing.T) {
	wantMoves(t, map[string]string{
		"4k3/8/8/8/8/8/8/R3K3 w - - bm Ra8+; id \"test: 1\"; fmvn 9;\n9. Ra8 *": "9. Ra8+ *",
		`[FEN "4k3/8/8/8/8/8/8/R3K3 w - - bm Ra8+;"] 1. Ra8 *`:                  "1. Ra8+ *",
		`[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 [Qn]"] 1. Q@a2 N@a3 *`:            "1. Q@a2 N@a3 *",
	})
}
