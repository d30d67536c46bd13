package sketch

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
)

func game(tb testing.TB, name string) games.Entry {
	tb.Helper()
	entry, err := games.Find(name)
	if err != nil {
		tb.Fatal(err)
	}
	return entry
}

func at(name string) Square { return Square(name[0]-'a') + 8*Square(name[1]-'1') }

func TestEveryPositionOfARandomGameComesBackAsItWas(t *testing.T) {
	for _, entry := range slices.DeleteFunc(games.All(), func(e games.Entry) bool { return !Suits(e) }) {
		state, err := begin(entry, Start(entry).String())
		random := rand.New(rand.NewPCG(1, 2))
		for ply := 0; err == nil && ply < 120 && !state.Outcome().Over(); ply++ {
			want := entry.Position(state)
			if s, err := Parse(entry, want); err != nil || s.String() != want {
				t.Fatalf("%s: %s comes back as %v (%v)", entry.Name, want, s, err)
			}
			legal := state.Legal(state.Turn().First())
			var step engine.Step
			step, err = state.Apply(state.Turn().First(), legal[random.IntN(len(legal))])
			state = step.Next
		}
		if err != nil {
			t.Errorf("%s: %v", entry.Name, err)
		}
	}
}

func TestAnIllegalPositionSaysWhyAndCanBeMended(t *testing.T) {
	chess := game(t, "standard")
	s, err := Parse(chess, "4k3/8/8/8/8/8/8/4R3 w")
	if _, _, why := s.Position(chess); err != nil || why == nil || !strings.Contains(why.Error(), "king") {
		t.Fatalf("with no white king: %v, %v", err, why)
	}
	s = s.Put(at("a1"), "K")
	if _, _, why := s.Position(chess); why == nil || !strings.Contains(why.Error(), "check") {
		t.Fatalf("with Black in check: %v", why)
	}
	if got, _, why := s.WithTurn(engine.Black).Position(chess); why != nil || got != "4k3/8/8/8/8/8/8/K3R3 b - - 0 1" {
		t.Errorf("%s, %v", got, why)
	}
}

func TestRightsFollowThePieces(t *testing.T) {
	chess := game(t, "standard")
	s := Start(chess).Move(at("h1"), at("h3"), false).Move(at("e2"), at("e5"), false).Move(at("d7"), at("d5"), false)
	if s.MayCastle(chess, 'K') || !s.MayCastle(chess, 'Q') || !slices.Equal(s.Passings(chess), []string{"d6"}) {
		t.Errorf("%v: en passant on %q", s, s.Passings(chess))
	}
	if got, _, _ := s.WithRight('q', false).Position(chess); !strings.HasSuffix(got, " w Qk - 0 1") {
		t.Error(got)
	}
}

func TestTowersAreBuiltAndCarriedWhole(t *testing.T) {
	tavreli := game(t, "tavreli")
	s := Start(tavreli).Cleared().Put(at("a1"), "K").Put(at("h8"), "k").Put(at("d4"), "n").Stack(at("d4"), "H").
		Put(at("c2"), "r").Move(at("d4"), at("c2"), true)
	if got, _, err := s.Position(tavreli); err != nil || got != "7k/8/8/8/8/8/2(H~nr)5/K7 w - - 0 1" {
		t.Errorf("%s, %v", got, err)
	}
}

func FuzzParse(f *testing.F) {
	names := []string{"standard", "tavreli", "crazyhouse", "threecheck"}
	for i, name := range names {
		f.Add(uint8(i), Start(game(f, name)).String())
	}
	f.Add(uint8(1), "8/8/8/3(P=Hq~)4/8/8/8/8 b")
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		entry := game(t, names[int(which)%len(names)])
		s, err := Parse(entry, text)
		if err != nil {
			return
		}
		if again, err := read(s.String()); err != nil || again.Squares != s.Squares || again.Turn != s.Turn {
			t.Errorf("%v comes back as %v (%v)", s, again, err)
		}
	})
}
