package physics

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func squares(n float64) Length   { return Length(n * float64(Square)) }
func at(x, y float64) Point      { return Point{squares(x), squares(y)} }
func (s Speed) share() float64   { return float64(s) / float64(Launch) }
func (l Length) amount() float64 { return float64(l) / float64(Square) }

func fired(discs []Disc, striker int, toward Angle) *World {
	w := &World{}
	for i, d := range discs {
		w.Place(Index(i), d)
	}
	w.Fire(Index(striker), toward)
	return w
}

func (w *World) nextContact() Contact {
	for !w.Still() {
		if contact, touched := w.Step(); touched {
			return contact
		}
	}
	return Contact{}
}

func (w *World) settle() *World {
	for !w.Still() {
		w.Step()
	}
	return w
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.001 {
		t.Errorf("%s is %.5f, want %.5f", what, got, want)
	}
}

func TestAShotWouldSlideThirteenSquaresAndTheRimKeepsHalfItsSpeed(t *testing.T) {
	w := fired([]Disc{{at(-3.5, 1), squares(0.3), 10}}, 0, 0)
	left := 1 - 7.2/13.2
	contact := w.nextContact()
	wantNear(t, "the speed at the rim", contact.Closing.share(), math.Sqrt(left))
	wantNear(t, "the rebound", w.Velocity(0).X.share(), -math.Sqrt(left)/2)
	wantNear(t, "the slide foretold", w.Velocity(0).Speed().Slide().amount(), 13.2*left/4)
	wantNear(t, "the resting place", w.settle().At(0).X.amount(), 3.7-13.2*left/4)
	if !contact.Rim || w.At(0).Y != Square {
		t.Errorf("%+v, and it rests at %v", contact, w.At(0))
	}
}

func TestTheRimLeavesTheSpeedAlongItAlone(t *testing.T) {
	w := fired([]Disc{{at(0, 2.7), squares(0.3), 10}}, 0, quarterTurn/2)
	w.nextContact()
	each := math.Sqrt((1 - math.Sqrt2/13.2) / 2)
	wantNear(t, "along", w.Velocity(0).X.share(), each)
	wantNear(t, "across", w.Velocity(0).Y.share(), -each/2)
}

func TestDiscsCollideAlongTheLineOfTheirCentresByWeight(t *testing.T) {
	// They meet with the line of their centres at 30 degrees to the shot.
	w := fired([]Disc{{at(-2, 0), squares(0.3), 10}, {at(0, 0.3), squares(0.3), 30}}, 0, 0)
	contact := w.nextContact()
	sin, cos := math.Sincos(math.Pi / 6)
	speed := math.Sqrt(1 - (2-0.6*cos)/13.2)
	wantNear(t, "the striker's speed toward the other", contact.Toward[0].share(), speed*cos)
	wantNear(t, "the other's", contact.Toward[1].share(), 0)
	given := 1.6 * speed * cos / 4
	wantNear(t, "the struck disc's X", w.Velocity(1).X.share(), given*cos)
	wantNear(t, "its Y", w.Velocity(1).Y.share(), given*sin)
	wantNear(t, "the striker's X", w.Velocity(0).X.share(), speed-3*given*cos)
	wantNear(t, "its Y", w.Velocity(0).Y.share(), -3*given*sin)
}

func TestADiscThatCatchesUpCountsOnlyTheClosingSpeed(t *testing.T) {
	w := fired([]Disc{{at(-2, 0), Square / 2, 10}, {at(-1, 0), Square / 2, 10}}, 0, 0)
	w.send(1, Velocity{X: Launch * 3 / 4})
	if contact := w.nextContact(); contact.Toward != [2]Speed{Launch / 4, 0} {
		t.Errorf("%+v", contact)
	}
}

// formation draws discs from the whole of the stated limits. Most touch an earlier disc or the rim exactly.
func formation(t *rapid.T) (discs []Disc) {
	anywhere := rapid.Int64Range(-int64(Edge), int64(Edge))
	for range rapid.SampledFrom([]int{3, 20, 150, 150}).Draw(t, "tries") {
		d := Disc{
			Radius: rapid.SampledFrom([]Length{Square / 4, squares(0.28), squares(0.36), Square / 2}).Draw(t, "radius"),
			Mass:   rapid.SampledFrom([]Mass{8, 10, 26, 64}).Draw(t, "mass"),
		}
		if len(discs) == 0 || rapid.IntRange(0, 9).Draw(t, "apart") == 9 {
			d.At = Point{Length(anywhere.Draw(t, "x")), Length(anywhere.Draw(t, "y"))}
		} else {
			beside, way := rapid.SampledFrom(discs).Draw(t, "beside"), angle(t).direction()
			for reach := beside.Radius + d.Radius; ; reach++ {
				d.At = (Point{beside.At.X + Length(way.x)*reach/unit, beside.At.Y + Length(way.y)*reach/unit})
				if !d.Touches(beside) {
					break
				}
			}
		}
		limit := Edge - d.Radius
		d.At = Point{max(-limit, min(d.At.X, limit)), max(-limit, min(d.At.Y, limit))}
		if len(discs) < maxDiscs && !slices.ContainsFunc(discs, d.Touches) {
			discs = append(discs, d)
		}
	}
	return discs
}

// angle favours the directions that bring ties about.
func angle(t *rapid.T) Angle {
	a := Angle(rapid.Uint16().Draw(t, "angle")) * 40_503
	if rapid.Bool().Draw(t, "square on") {
		return a &^ (quarterTurn/2 - 1)
	}
	return a
}

// energy cannot overflow, so that it shows up a simulation that does.
func (w *World) energy() *big.Int {
	total := new(big.Int)
	for _, b := range w.bodies {
		for _, part := range []Speed{b.velocity.X, b.velocity.Y} {
			term := big.NewInt(int64(part))
			total.Add(total, term.Mul(term, term).Mul(term, big.NewInt(int64(b.Mass))))
		}
	}
	return total
}

// closest is the least gap between two discs' edges while each goes straight from one place to another.
func closest(a, b, movedA, movedB Disc) float64 {
	from, to := b.At.Sub(a.At), movedB.At.Sub(movedA.At)
	x, y, dx, dy := from.X.amount(), from.Y.amount(), (to.X - from.X).amount(), (to.Y - from.Y).amount()
	share := 0.0
	if dx != 0 || dy != 0 {
		share = max(0, min(1, -(x*dx+y*dy)/(dx*dx+dy*dy)))
	}
	return math.Hypot(x+share*dx, y+share*dy) - (a.Radius + b.Radius).amount()
}

func TestNoShotTunnelsOverlapsLeavesGainsEnergyOrFailsToSettle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		discs := formation(t)
		w := fired(discs, rapid.IntRange(0, len(discs)-1).Draw(t, "striker"), angle(t))
		for !w.Still() {
			before := *w
			w.Step()
			if w.energy().Cmp(before.energy()) > 0 {
				t.Fatalf("slice %d gains energy", w.slices)
			}
			for i := range discs {
				if !w.bodies[i].OnBoard() {
					t.Fatalf("slice %d: disc %d has left the board", w.slices, i)
				}
				for j := range i {
					a, b := w.bodies[i].Disc, w.bodies[j].Disc
					if a.Touches(b) || closest(before.bodies[i].Disc, before.bodies[j].Disc, a, b) < -1e-6 {
						t.Fatalf("slice %d: discs %d and %d overlap", w.slices, i, j)
					}
				}
			}
		}
		if w.slices >= maxSlices || w.elapsed > 3*slideTime {
			t.Fatalf("it took %d slices and %v", w.slices, w.elapsed.Duration())
		}
	})
}

func TestAShotTurnedHalfRoundInAnyOrderGivesTheTurnedResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		discs := formation(t)
		striker, toward := rapid.SampledFrom(discs).Draw(t, "striker"), angle(t)
		want := fired(discs, slices.Index(discs, striker), toward).settle()
		shuffled := rapid.Permutation(discs).Draw(t, "order")
		turned := slices.Clone(shuffled)
		for i := range turned {
			turned[i].At = turned[i].At.Turned()
		}
		got := fired(turned, slices.Index(shuffled, striker), toward+halfTurn).settle()
		for i, d := range shuffled {
			if got.At(Index(i)).Turned() != want.At(Index(slices.Index(discs, d))) || got.elapsed != want.elapsed {
				t.Fatalf("the disc from %v ends elsewhere", d.At)
			}
		}
	})
}

func TestARowJammedFromRimToRimIsWedged(t *testing.T) {
	var discs []Disc
	for i := range Length(16) {
		discs = append(discs, Disc{Point{X: -Edge + Square/4 + i*Square/2}, Square / 4, 10})
	}
	w := fired(discs, 0, 0).settle()
	for i, d := range discs {
		if w.At(Index(i)) != d.At || w.slices >= maxSlices {
			t.Fatalf("disc %d is at %v after %d slices", i, w.At(Index(i)), w.slices)
		}
	}
}

func TestAtTheBoundEverythingStopsWhereItIs(t *testing.T) {
	w := fired([]Disc{{Radius: Square / 4, Mass: 10}}, 0, 0)
	w.slices = maxSlices - 1
	w.Step()
	if !w.Still() || w.At(0).X > Square/4 {
		t.Errorf("it is at %v", w.At(0))
	}
}
