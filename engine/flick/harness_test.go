package flick

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/physics"
)

// failer is what testing and rapid have in common.
type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func start(t failer, setup engine.Setup) *Game {
	t.Helper()
	lanes, err := Rules{Guarded}.Start(setup)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return lanes[0].(*Game)
}

func from(t failer, position string) *Game {
	t.Helper()
	return start(t, engine.Setup{Position: position})
}

// stand puts pieces such as "Pa1 kh8" on their squares, numbered in the order given.
func stand(pieces string) *Game {
	g, counts := &Game{version: Guarded, life: [2]Life{FullLife, FullLife}}, [2]ID{}
	for word := range strings.FieldsSeq(pieces) {
		side := engine.Side(word[0] / 'a')
		s, _ := board.ParseSquare(word[1:])
		g.put(Piece{firstOf(side) + counts[side], board.RoleOf(word[0]), Centre(s)})
		counts[side]++
	}
	return g
}

// again reads a game's position under its own version.
func again(t failer, g *Game) Game {
	t.Helper()
	read := *from(t, g.Position())
	read.version = g.version
	return read
}

func step(t failer, g *Game, typed string) engine.Step {
	t.Helper()
	side := g.Turn().First()
	action, err := g.Parse(side, typed)
	if err != nil {
		t.Fatalf("%s: %v", typed, err)
	}
	s, err := g.Apply(side, action)
	if err != nil {
		t.Fatalf("%s: %v", action, err)
	}
	return s
}

func play(t failer, g *Game, typed ...string) *Game {
	t.Helper()
	for _, text := range typed {
		g = step(t, g, text).Next.(*Game)
	}
	return g
}

// shoot gives the board after a shot, and the shot's hits between pieces.
func shoot(t failer, g *Game, typed string) (after *Game, hits []Hit) {
	t.Helper()
	s := step(t, g, typed)
	for _, hit := range s.Events[0].(Shot).Film().Hits {
		if hit.Blows[1].Piece != NoPiece {
			hits = append(hits, hit)
		}
	}
	return s.Next.(*Game), hits
}

func (h Hit) on(id ID) Blow {
	for _, b := range h.Blows {
		if b.Piece == id {
			return b
		}
	}
	return Blow{Piece: NoPiece}
}

func (g *Game) ids() (ids []string) {
	for p := range g.Pieces() {
		ids = append(ids, p.ID.String())
	}
	return ids
}

func wantLeft(t *testing.T, g *Game, want string) {
	t.Helper()
	if got := strings.Join(g.ids(), " "); got != want {
		t.Errorf("the board holds %s, want %s", got, want)
	}
}

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%q: %v, want %q", input, err, want)
	}
}

func distance(a, b Point) float64 {
	return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) / float64(Span)
}

// crowd draws a board in play: a game some way in, or both armies packed so that they touch.
func crowd(t *rapid.T) *Game {
	seed := rapid.Uint64().Draw(t, "seed")
	g := start(t, engine.Setup{})
	for turn := range uint64(rapid.IntRange(2, 24).Draw(t, "turns")) {
		side := g.Turn().First()
		next := play(t, g, string(g.Choose(engine.Brief{Side: side, Seed: seed + turn})))
		if next.turn == engine.TurnOver {
			break
		}
		g = next
	}
	if rapid.Bool().Draw(t, "packed") {
		g.pack(rapid.IntRange(0, 3).Draw(t, "corner"))
	}
	g.version = rapid.SampledFrom([]engine.RulesVersion{Guarded, Unguarded}).Draw(t, "version")
	for side := range g.life {
		g.life[side] = Life(rapid.IntRange(1, int(FullLife)).Draw(t, "life"))
	}
	return g
}

// pack slides each piece toward a corner until it touches another piece or the rim.
func (g *Game) pack(corner int) {
	ways := []Point{{X: Length(corner%2*2 - 1)}, {Y: Length(corner/2*2 - 1)}}
	fits := func(p Piece) bool {
		for other := range g.Pieces() {
			if other.ID != p.ID && other.disc().Touches(p.disc()) {
				return false
			}
		}
		return p.disc().OnBoard()
	}
	for round := range 4 {
		for p := range g.Pieces() {
			for stride := physics.Edge; stride > 0; stride /= 2 {
				moved := p
				moved.At.X, moved.At.Y = p.At.X+ways[round%2].X*stride, p.At.Y+ways[round%2].Y*stride
				if fits(moved) {
					p = moved
				}
			}
			g.put(p)
		}
	}
}

func anyAim(t *rapid.T, g *Game) Aim {
	striker := rapid.SampledFrom(g.shooters(g.turn.Side())).Draw(t, "striker")
	if rapid.Bool().Draw(t, "at the king") {
		return Aim{striker.ID, Bearing(striker.At, g.at[g.King(g.turn.Side().Other())])}
	}
	return Aim{striker.ID, Angle(rapid.Uint16().Draw(t, "angle")) * 40_503}
}
