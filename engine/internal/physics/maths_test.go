package physics

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestSqrtRoundsDown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const most = 3_037_000_498 // the square of its successor still fits
		root := rapid.Int64Range(0, most).Draw(t, "root")
		for _, n := range []int64{root * root, root*root + root, root*root + 2*root} {
			if got := sqrt(n); got != root {
				t.Fatalf("sqrt(%d) = %d", n, got)
			}
		}
	})
}

func TestEveryAngleHasItsDirectionAndIsItsOwnBearing(t *testing.T) {
	for n := range 1 << 16 {
		a := Angle(n)
		d := a.direction()
		sin, cos := math.Sincos(2 * math.Pi * float64(n) / (1 << 16))
		if math.Abs(float64(d.x)-cos*unit) > 4 || math.Abs(float64(d.y)-sin*unit) > 4 {
			t.Fatalf("%d has the direction %v", a, d)
		}
		if (-a).direction() != (direction{d.x, -d.y}) || (a+quarterTurn).direction() != (direction{-d.y, d.x}) {
			t.Fatalf("%d is not like its mirror image or its quarter turn", a)
		}
		if got := Bearing(Point{Length(d.x) * 7, Length(d.y) * 7}); got != a {
			t.Fatalf("%d has the bearing %d", a, got)
		}
	}
}

func TestSpreadIsTheAngleOfTheTangent(t *testing.T) {
	for way, want := range map[Point]Angle{
		{Square, 0}: 5461, {0, -Square / 2}: quarterTurn, {3 * Square, 4 * Square}: 1045,
	} {
		if got := Spread(way, Square/2); got != want {
			t.Errorf("%v: %d, want %d", way, got, want)
		}
	}
}
