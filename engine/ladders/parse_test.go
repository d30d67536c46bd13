package ladders

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
)

// arsenal has an action of every kind for White.
const arsenal = "+2:6b1/8/8/8/8/8/8/8 +1:2r1b3/P7/8/8/8/8/8/8 0:rnb1kb1r/pppp1ppp/2n5/4pq2/3N4/5B2/PPPPPPPP/R1BQK2R -1:8/8/8/8/8/8/4P3/8 w KQkq - 0 9" +
	" ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 open=-1,0,+1 goals=+2g7,-2g2 rail=0g4 life=0c3" +
	" bank=3,1 strikes=1,0 lasers=0d4:star:2,0f3:prism:3 calls=0d4:1 used=-1e2:0b5:-1b5"

func armed(tb testing.TB) *Game {
	tb.Helper()
	lanes, err := Flag.Rules().Start(engine.Setup{Position: arsenal})
	if err != nil {
		tb.Fatal(err)
	}
	return lanes[0].(*Game)
}

func TestActionsAreReadAsPeopleTypeThem(t *testing.T) {
	g := armed(t)
	for want, spellings := range map[engine.Action]string{
		"0d2:0d3":      "0d2:0d3|0d20d3|0d2-0d3|0d2-d3|0D2:0D3|d2d3|d2 d3|0d2 -> 0d3|d3|0d3|+0d2:d3+|\ufeff0d2：0d3\r",
		"-1e2:-1e4":    "-1e2:-1e4|−1e2:−1e4|–1e2–e4|-1e2-1e4|-1e2--1e4|-1e4",
		"+1a7:+1a8=N":  "+1a7:+1a8=N|1a7:1a8n|a7a8N|+1a8=N",
		"0d4:0f5":      "Nxf5|0Nf5|Nd4xf5|d4×f5!?",
		"0b2:0b4:+1c3": "0b2:0b4:+1c3|b2b4c3|0b2-0b4-+1c3|b2 b4 1c3",
		"0e1:0g1":      "0e1:0g1|O-O|0-0|o-o|0O-O|e1h1",
		"0f3*0c6":      "0f3*0c6|f3*c6|0F3 * C6|*c6",
		"R@-1a1":       "R@-1a1|r@−1A1", "Q@0d3": "Q@0d3|q@d3",
		"pawns": "pawns|Pawns|pawns@0", "flagpawns": "flagpawns|flag pawns",
		"air@+1": "air@+1|AIR@1|airstrike +1|air 1", "tank@0d4": "tank@0d4|tank|tanks d4",
	} {
		for typed := range strings.SplitSeq(spellings, "|") {
			if got, err := g.Parse(typed); got != want {
				t.Errorf("%q reads as %q (%v), want %s", typed, got, err, want)
			}
		}
	}
	for typed, want := range map[string]string{
		"e2e4": "it could be -1e2:-1e4 or 0e2:0e4", "0b2:0b4": "it could be 0b2:0b4:+1a3, 0b2:0b4:+1b3,",
		"air": "air@-1, air@0 or air@+1",
		"":    "is not an action", "3e2:3e4": "is not an action", "0e2:0e9": "is not an action",
		"X@0a3": "is not an action", "0e2:0e4:": "is not an action",
	} {
		if _, err := g.Parse(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", typed, err)
		}
	}
}

func TestATypedActionNamesItsBoard(t *testing.T) {
	for typed, want := range map[string]Floor{
		"-2e2:-2e4": 0, "−1Nf3": 1, "0e4": 2, "pawns@+1": 3, "air@2": 4,
		"R@+1a1": 3, "tank@-1d4": 1, "0O-O": 2, "e2:+1e4": 3,
		"e2e4": Floors, "pawns": Floors, "0-0": Floors, "hello": Floors,
	} {
		if got, named := FloorIn(typed); got != want || named != (want != Floors) {
			t.Errorf("%q names %v", typed, got)
		}
	}
}

func TestAPositionIsReadAsItIsPastedAndABadOneNamesItsFault(t *testing.T) {
	want := armed(t).Position()
	for _, pasted := range []string{
		want, "\ufeff\"" + want + "\"\r\n", strings.ReplaceAll(want, " ", "\n "), strings.ReplaceAll(want, "-", "−"),
	} {
		if lanes, err := Flag.Rules().Start(engine.Setup{Position: pasted}); err != nil ||
			lanes[0].(*Game).Position() != want {
			t.Errorf("%q: %v", pasted, err)
		}
	}
	for _, c := range [][3]string{
		{"+2:6b1", "+3:6b1", `no floor "+3"`}, {"+2:6b1", "+1:6b1", "floor +1 is given twice"},
		{"6b1", "6b2", "floor +2: rank 8 has 9 squares"},
		{"6b1", "6K1", "White has two kings"}, {"R1BQK2R", "R1BQ3R", "White needs a king"},
		{" w ", " x ", "not w or b"}, {"KQkq", "KQx", "castling rights"},
		{" 0 9", " 0 99999", "not a number from 0 to 30000"}, {"-2c2,", "", "ladders= needs 10 items, not 9"},
		{"-2c2,", "-1c2,", "each floor has two"},
		{"0b4,", "0d4,", "stands on the ladder on 0d4"}, {"+2g7,-2g2", "+2g2,-2g2", "off its ladders"},
		{"+2g7,-2g2", "+2g8,-2g2", "its own flag's home"},
		{" goals=+2g7,-2g2", "", "goals= needs 2 items"}, {"life=0c3", "life=0g4", "0g4 already has a pickup"},
		{"bank=3,1", "bank=300,1", "bank:"},
		{"0d4:star:2", "0d5:star:2", "no piece stands on 0d5"}, {"star:2", "bow:2", "not rail, prism or star"},
		{"star:2", "star:0", "from 1 to 5"},
		{"0b5:-1b5", "0a5", "a record lists ladders"}, {"life=", "lifes=", `no list called "lifes"`},
		{"life=0c3", "siege=1,0", `no list called "siege"`},
		{"life=0c3", "carriers=0d4", "on floor +2"}, {"2n5", "2nN4", "Black is in check"},
		{"2r1b3", "P1r1b3", "a pawn cannot stand on +1a8"},
	} {
		if _, err := Flag.Rules().Start(engine.Setup{Position: strings.Replace(arsenal, c[0], c[1], 1)}); err == nil ||
			!strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %q: %v", c[1], err)
		}
	}
}

func FuzzAction(f *testing.F) {
	g := armed(f)
	for _, seed := range []string{
		"0b2:0b4:+1c3", "+1a7:+1a8=Q", "0f3*0c6", "R@-1a1", "pawns@0", "air@+1", "tank@0d4", "0O-O:+1c3", "Nxf5",
	} {
		f.Add(seed)
	}
	legal := g.Legal(engine.White)
	f.Fuzz(func(t *testing.T, typed string) {
		FloorIn(typed)
		if action, err := g.Parse(typed); err == nil && !slices.Contains(legal, action) {
			t.Errorf("%q reads as %q", typed, action)
		}
		if _, err := g.Apply(engine.White,
			engine.Action(typed)); (err == nil) != slices.Contains(legal, engine.Action(typed)) {
			t.Errorf("%q: %v", typed, err)
		}
	})
}

func FuzzPosition(f *testing.F) {
	f.Add(uint8(Flag), arsenal)
	f.Add(uint8(Classic), "4k3/8/8/3pP3/8/8/8/R3K3 w Q d6 0 2 late-tank=a4 lasers=e1:mystery:1")
	for _, mode := range modes[:Classic] {
		g, _ := wander(f, newGame(mode.Rules().layout(1).usualStart()[0], nil), 1, 40, func(*Game) {})
		f.Add(uint8(mode), g.Position())
	}
	f.Fuzz(func(t *testing.T, mode uint8, text string) {
		lanes, err := modes[int(mode)%len(modes)].Rules().Start(engine.Setup{Position: text})
		if err != nil {
			return
		}
		g := lanes[0].(*Game)
		p, err := readPosition(g.Position(), g.Mode().Rules(), g.Ground(), options{})
		if err != nil || p.state != g.position.state {
			t.Fatalf("%s: %v", g.Position(), err)
		}
		if g, _ = wander(t, g, 1, 20, func(*Game) {}); g.Turn().Side() != engine.Nobody {
			advance(t, g, g.Choose(engine.Brief{Side: g.Mover(), Level: 1}))
		}
	})
}
