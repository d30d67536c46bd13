package ladders

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"rookery/engine"
)

// lying lists the squares of some kinds of pickup at the start of a layout, with those that have yet to appear.
func lying(t *testing.T, mode Mode, kinds string, options ...string) (places []string) {
	t.Helper()
	for _, s := range started(t, mode, "", options...) {
		for kind := range strings.FieldsSeq(kinds) {
			places = slices.Concat(places, s.items(kind), s.items("late-"+kind))
		}
	}
	slices.Sort(places)
	return places
}

func TestBothArmiesStartOnFloorZeroWhichAloneIsUnlocked(t *testing.T) {
	for mode, want := range map[Mode]string{
		Escape: "rnbqk1nr/pppppppp/b7/8/8/B7/PPPPPPPP/RNBQK1NR", Hunt: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
		Siege: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", Flag: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
	} {
		s := started(t, mode, "", "layout=7")[0].lists("open=0 kings=3,3 bank= strikes= lasers= mystery=")
		if text := s.g.Position(); !strings.Contains(text, " 0:"+want+" ") || !strings.Contains(text, " w KQkq - 0 1 ") {
			t.Errorf("%v starts as %s", mode, text)
		}
		if ground := s.items("ladders")[4:6]; mode == Escape && !slices.Equal(ground, []string{"0f1", "0f8"}) {
			t.Errorf("Escape's ladders are %v", ground)
		}
	}
}

func TestReservesWaitOnTheFloorsThatTheOtherSideCrosses(t *testing.T) {
	for mode, pawns := range map[Mode]int{Escape: 6, Hunt: 7, Siege: 7, Flag: 7} {
		var reserves [2][]byte
		started(t, mode, "", "layout=7")[0].g.position.eachUnit(func(s Square, u *unit) {
			if s.Floor() != Ground {
				reserves[s.Floor()/3] = append(reserves[s.Floor()/3], u.Letter())
			}
		})
		white := "BBNN" + strings.Repeat("P", pawns) + "RR"
		for i, want := range []string{white, strings.ToLower(white)} {
			slices.Sort(reserves[i])
			if string(reserves[i]) != want {
				t.Errorf("%v has the reserves %s, want %s", mode, reserves[i], want)
			}
		}
	}
}

func TestANumberedLayoutIgnoresTheSeedAndARandomOneFollowsIt(t *testing.T) {
	for layout, varied := range map[string]bool{"1": false, "200": false, "random": true, "": true} {
		seen := map[engine.Hash]bool{}
		for n := range 10 {
			lanes, err := Hunt.Rules().Start(engine.Setup{
				Options: engine.Options{"layout": layout}, Seed: engine.Seed{7: byte(n)},
			})
			if err != nil {
				t.Fatal(err)
			}
			seen[engine.StateHash(lanes[0])] = true
		}
		if len(seen) > 1 != varied {
			t.Errorf("layout %q gives %d starts for 10 seeds", layout, len(seen))
		}
	}
}

func TestAnOptionOutOfItsRangeIsRefusedByName(t *testing.T) {
	for _, option := range []string{
		"layout=0", "layout=201", "layout=any", "ammo=0", "ammo=6", "guns=101", "guns=-25", "king-lives=0", "king-lives=6",
	} {
		name, _, _ := strings.Cut(option, "=")
		if _, err := Hunt.Rules().Start(engine.Setup{Options: optionsOf([]string{option})}); err == nil ||
			!strings.Contains(err.Error(), "option "+name) {
			t.Errorf("%s: %v", option, err)
		}
	}
}

func TestALowerGunDensityRemovesLasersOnly(t *testing.T) {
	// A layout has 19 lasers beside one airstrike, and 18 beside two. Halves round up.
	kept := map[int][5]int{1: {19, 14, 10, 5, 0}, 2: {18, 14, 9, 5, 0}}
	for _, mode := range modes {
		for number := 21; number <= 40; number++ {
			layout := "layout=" + strconv.Itoa(number)
			all, others := lying(t, mode, "rail prism star", layout), lying(t, mode, "life tank airstrike", layout)
			want := kept[len(lying(t, mode, "airstrike", layout))]
			for i, guns := range []string{"guns=100", "guns=75", "guns=50", "guns=25", "guns=0"} {
				lasers := lying(t, mode, "rail prism star", layout, guns)
				if len(lasers) != want[i] ||
					slices.ContainsFunc(lasers, func(s string) bool { return !slices.Contains(all, s) }) {
					t.Errorf("%v %s %s: %v, want %d of %v", mode, layout, guns, lasers, want[i], all)
				}
				if got := lying(t, mode, "life tank airstrike", layout, guns); !slices.Equal(got, others) {
					t.Errorf("%v %s %s: the other pickups are %v, want %v", mode, layout, guns, got, others)
				}
			}
		}
	}
}

func TestEachSwitchRemovesItsOwnPickupsAndNoOthers(t *testing.T) {
	for _, mode := range modes {
		for option, removed := range map[string]string{
			"lives=off": "life", "tanks=off": "tank", "airstrikes=off": "airstrike",
		} {
			for _, kind := range []string{"life", "tank", "airstrike", "rail prism star"} {
				usual, got := lying(t, mode, kind, "layout=3"), lying(t, mode, kind, "layout=3", option)
				if len(usual) == 0 || kind == removed && len(got) > 0 || kind != removed && !slices.Equal(got, usual) {
					t.Errorf("%v %s: %s lies on %v, and usually on %v", mode, option, kind, got, usual)
				}
			}
		}
	}
}

func TestWithMysteryOnNoLaserHasAType(t *testing.T) {
	for _, mode := range modes {
		typed := lying(t, mode, "rail prism star", "layout=3", "mystery=on")
		hidden := lying(t, mode, "mystery", "layout=3", "mystery=on")
		if want := lying(t, mode, "rail prism star", "layout=3"); len(typed) > 0 || !slices.Equal(hidden, want) {
			t.Errorf("%v: %v have a type, and %v are hidden, want %v", mode, typed, hidden, want)
		}
	}
}

func TestEachKindOfActionIsWrittenAsTheRulesShow(t *testing.T) {
	s := drawn(t, Escape, `
		-1                0                 +1
		. . . . . . . . | . . . . k # . . | . . . . . . . .
		. . . . . . . . | . . . p . . . . | P . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. # . . . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . N . . . . | . # . . . . # .
		. . . . . . . . | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . P . . . | . . . . . . . .
		. . . . . . . . | . . . . K # . R | . . . . . . . .`, "w K bank=3,0 strikes=1,0 lasers=N:rail:1 calls=0d4:1")
	for _, action := range []engine.Action{
		"0e2:0e4", "+1a7:+1a8=Q", "0e1:0f1:+1c3", "0e1:0g1:+1c3",
		"0d4*0d7", "pawns", "R@-1a1", "Q@0d3", "air@+1", "tank@0d4",
	} {
		if step, err := s.g.Apply(engine.White, action); err != nil || step.Label != string(action) ||
			!slices.Contains(s.g.Legal(engine.White), action) {
			t.Errorf("%s is not listed, or is labelled %q: %v", action, step.Label, err)
		}
	}
	s.refuses("e2e4", "must be written 0e2:0e4")
}
