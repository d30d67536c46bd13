package physics

import (
	"math/bits"
	"sort"
)

// sqrt rounds down.
func sqrt(n int64) int64 { return sqrtBelow(n, 1<<((bits.Len64(uint64(n))+1)/2)-1) }

// sqrtBelow is sqrt for a caller that knows a guess that is not too low. It is Newton's method.
func sqrtBelow(n, guess int64) int64 {
	root := uint64(guess)
	for root*root > uint64(n) {
		root = (root + uint64(n)/root) / 2
	}
	return int64(root)
}

// An Angle is a direction, 65,536 to the full turn, anticlockwise from the X axis.
type Angle uint16

// Parts of a turn.
const (
	quarterTurn Angle = 1 << 14
	halfTurn    Angle = 1 << 15
)

// unit stands for 1 in a direction's two parts.
const unit = 1 << 30

// sine takes an angle of up to a quarter turn. It sums the Taylor series, whose first omitted term is below one unit.
func sine(a Angle) int64 {
	if a == quarterTurn {
		return unit
	}
	const halfPi = 1_686_629_713
	x := int64(a) * halfPi / int64(quarterTurn)
	// Written out, each division is by a constant, which is several times faster.
	square := uint64(x * x / unit)
	sum := unit - square/(15*14)
	sum = unit - sum*square/unit/(13*12)
	sum = unit - sum*square/unit/(11*10)
	sum = unit - sum*square/unit/(9*8)
	sum = unit - sum*square/unit/(7*6)
	sum = unit - sum*square/unit/(5*4)
	sum = unit - sum*square/unit/(3*2)
	return int64(sum) * x / unit
}

// A direction is a way of length unit.
type direction struct{ x, y int64 }

func (a Angle) direction() direction {
	rest := a % quarterTurn
	d := direction{sine(quarterTurn - rest), sine(rest)}
	for range a / quarterTurn {
		d = direction{-d.y, d.x}
	}
	return d
}

func (d direction) times(s Speed) Velocity {
	return Velocity{Speed(d.x) * s / unit, Speed(d.y) * s / unit}
}

// along is the part of a velocity that lies in the direction.
func (d direction) along(v Velocity) Speed { return (v.X*Speed(d.x) + v.Y*Speed(d.y)) / unit }

// Bearing is the angle nearest to the direction of a way, or 0 for no way at all.
func Bearing(way Point) (bearing Angle) {
	if way == (Point{}) {
		return 0
	}
	for way.X <= 0 || way.Y < 0 {
		way, bearing = Point{way.Y, -way.X}, bearing+quarterTurn
	}
	for max(way.X, way.Y) > Square {
		way = Point{way.X / 2, way.Y / 2}
	}
	// Halfway between two neighbouring angles lies the sum of their directions.
	return bearing + Angle(sort.Search(int(quarterTurn), func(i int) bool {
		a := Angle(i)
		return (sine(a)+sine(a+1))*int64(way.X) >= (sine(quarterTurn-a)+sine(quarterTurn-a-1))*int64(way.Y)
	}))
}

// Spread is how far to either side of its bearing a shot may go and still come within reach of the end of a way.
func Spread(way Point, reach Length) Angle {
	beside := Point{X: reach}
	return Bearing(Point{coarse * Length(sqrt(max(0, way.Dot(way)-beside.Dot(beside)))), reach})
}
