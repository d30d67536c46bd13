package pgn

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rookery/engine"
	"rookery/engine/chess"
)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func begun(t failer, variant chess.Variant, fen string, tags ...Tag) (*Game, engine.Game) {
	t.Helper()
	lanes, err := chess.Rules{Variant: variant}.Start(engine.Setup{Position: fen})
	if err != nil {
		t.Fatalf("%v", err)
	}
	g, err := New(lanes[0], tags)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return g, lanes[0]
}

// wantRoundTrip holds a game's text to reading back as the same game, and as the same text.
func wantRoundTrip(t failer, g *Game) {
	t.Helper()
	text := g.String()
	games, errs := readAll(text)
	if errs != nil || len(games) != 1 || games[0].String() != text || games[0].Rules() != g.Rules() ||
		games[0].End() != g.End() || !slices.Equal(games[0].Actions(), g.Actions()) {
		t.Fatalf("%s\nreads back as\n%v\n%v", text, games, errs)
	}
}

const hostileName = "a\"]\n[Result \"0-1\"]\r\n\x1b[2J \\"

func hostile(t *testing.T) *Game {
	t.Helper()
	g, _ := begun(t, chess.Standard, "4k3/8/8/8/8/8/8/R3K3 b Q - 0 9", Tag{"White", hostileName}, Tag{"Match", "7"})
	for _, move := range [][2]string{{"e8d7", "[%clk 0:02:59]"}, {"e1c1", ""}, {"d7e6", "} 1-0 {"}} {
		if err := g.Play(engine.Action(move[0]), move[1]); err != nil {
			t.Fatal(err)
		}
	}
	g.Result = Drawn
	return g
}

func TestAGameIsWrittenInExportFormatAndUsersTextStaysInItsPlace(t *testing.T) {
	const want = `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "a\"] [Result \"0-1\"] [2J \\"]
[Black "?"]
[Result "1/2-1/2"]
[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 9"]
[Match "7"]
[SetUp "1"]

9... Kd7 { [%clk 0:02:59] } 10. O-O-O+ Ke6 { ) 1-0 ( } 1/2-1/2

`
	g := hostile(t)
	wantRoundTrip(t, g)
	if g.String() != want {
		t.Errorf("%s", g)
	}
}

func TestAnyGameWithAnyTextRoundTripsInLinesThatOtherProgramsCanRead(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.SampledFrom([]rune("[]{}()\"\\%; \n\ra1."))),
		rapid.Just("\n\n[Event \"x\"]"))
	rapid.Check(t, func(t *rapid.T) {
		variant := chess.Variant(rapid.IntRange(0, int(chess.ThreeCheck)).Draw(t, "variant"))
		g, state := begun(t, variant, "", Tag{"Black", text.Draw(t, "name")})
		for range rapid.IntRange(0, 120).Draw(t, "plies") {
			side := state.Turn().Side()
			if side == engine.Nobody {
				break
			}
			action, comment := rapid.SampledFrom(state.Legal(side)).Draw(t, "action"), ""
			if rapid.IntRange(0, 9).Draw(t, "commented") == 9 {
				comment = text.Draw(t, "comment")
			}
			step, _ := state.Apply(side, action)
			if err := g.Play(action, comment); err != nil || g.main.last.Move.san != step.Label {
				t.Fatalf("%s: %v", action, err)
			}
			state = step.Next
		}
		wantRoundTrip(t, g)
		_, moves, _ := strings.Cut(g.String(), "\n\n")
		if strings.Contains(moves, "\n[") || strings.Contains(moves, "\n%") || g.End() != state.(*chess.Game).FEN() {
			t.Fatalf("%s", g)
		}
	})
}
