package pgn

import (
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
)

func from(t *testing.T, fen string) *chess.Game {
	t.Helper()
	lanes, err := chess.Standard().Start(engine.Setup{Position: fen})
	if err != nil {
		t.Fatal(err)
	}
	return lanes[0].(*chess.Game)
}

func TestAGameIsWrittenWithItsPositionClocksAndEscapedNames(t *testing.T) {
	g := Game{
		Event: "Casual", Site: "?", White: "a\"]\n[b\\", Black: "Zoë", Date: time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC),
		Start:   from(t, "4k3/8/8/8/8/8/8/R3K3 b - - 0 9"),
		Moves:   []Move{{"Kd7", new(3661 * time.Second)}, {"Ra7+", new(9900 * time.Millisecond)}, {"Kd6", new(time.Minute)}},
		Outcome: engine.Win(engine.White, engine.Timeout),
	}
	const want = `[Event "Casual"]
[Site "?"]
[Date "2026.01.02"]
[Round "-"]
[White "a\"] [b\\"]
[Black "Zoë"]
[Result "1-0"]
[SetUp "1"]
[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 9"]

9... Kd7 { [%clk 1:01:01] } 10. Ra7+ { [%clk 0:00:09] } 10... Kd6
{ [%clk 0:01:00] } 1-0

`
	if got := g.String(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestALongUnfinishedGameWrapsAndNeedsNoFEN(t *testing.T) {
	text := Game{Start: from(t, ""), Moves: slices.Repeat([]Move{{SAN: "Nf3"}, {SAN: "Nf6"}, {SAN: "Ng1"}, {SAN: "Ng8"}}, 10)}.String()
	if strings.Contains(text, "FEN") || !strings.Contains(text, "]\n\n1. Nf3 Nf6 2. Ng1") || !strings.HasSuffix(text, "Ng8 *\n\n") {
		t.Errorf("got\n%s", text)
	}
	for line := range strings.Lines(text) {
		if len(line) > lineWidth+1 {
			t.Errorf("too long: %q", line)
		}
	}
}
