// Package physics slides discs over a square board with a rim, in integers only. It knows no piece and no rule.
//
// Motion is cut into slices, in each of which every disc moves a whole number of length units in every instant.
// So positions are never rounded, and a slice can end at the last instant before two discs would overlap.
// Friction is charged after each slice for the distance covered, so speed depends exactly on distance.
//
// The origin is the board's centre and every division rounds toward zero, so that the arithmetic is the same
// in all directions. Nothing overflows while discs keep to the limits stated on Disc.
package physics

import "time"

// A Length is a distance or a coordinate.
type Length int64

// Square is the side of one square.
const Square Length = 1 << 30

// Edge is the distance from the centre to the rim.
const Edge = 4 * Square

// A Speed is a fraction of Launch.
type Speed int64

// Launch is the speed at which every shot leaves.
const Launch Speed = 1 << 28

// A Mass matters only in proportion to another.
type Mass int64

// Instants is a span of simulated time.
type Instants int64

// Duration is how long the span takes on screen. A shot in the open lasts about 1.8 s.
func (t Instants) Duration() time.Duration { return time.Duration(t) * 14 * time.Microsecond }

const (
	// slideTime is how long friction takes to stop a shot, and slideTenths how far it gets, in tenths of a square.
	slideTime   Instants = 1 << 17
	slideTenths          = 132
	// longestSlice keeps the speeds in a slice within 1% of Launch of the true ones.
	longestSlice = slideTime / 128
	// drag is twice the speed that friction takes in an instant.
	drag = 2 * Launch / Speed(slideTime)
)

// A Point is a place, or the way from one place to another.
type Point struct{ X, Y Length }

// Sub is the way from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Turned is the point after half a turn of the board.
func (p Point) Turned() Point { return Point{-p.X, -p.Y} }

// coarse drops enough bits that a product of any two ways across the board fits.
const coarse = 8

// Length is the distance from the origin, to within a few hundred-millionths of a square.
func (p Point) Length() Length { return coarse * Length(sqrt(p.Dot(p))) }

// Dot is positive if the two ways are less than a quarter turn apart.
func (p Point) Dot(q Point) int64 {
	return int64(p.X/coarse*(q.X/coarse) + p.Y/coarse*(q.Y/coarse))
}

// Within reports whether the distance from the origin is less than reach, which is at most one square. It is exact.
func (p Point) Within(reach Length) bool {
	return abs(p.X) < reach && abs(p.Y) < reach && p.X*p.X+p.Y*p.Y < reach*reach
}

// A Velocity is a speed along each axis.
type Velocity struct{ X, Y Speed }

func (v Velocity) squared() int64 { return int64(v.X*v.X + v.Y*v.Y) }

// Speed is the velocity's size.
func (v Velocity) Speed() Speed { return Speed(sqrt(v.squared())) }

func (v Velocity) scaled(numerator, denominator Speed) Velocity {
	return Velocity{v.X * numerator / denominator, v.Y * numerator / denominator}
}

// pace is the way that a disc goes in one instant.
func (v Velocity) pace() Point {
	const numerator, denominator = 2 * slideTenths, 10 * Length(slideTime) / (Square / Length(Launch))
	return Point{Length(v.X) * numerator / denominator, Length(v.Y) * numerator / denominator}
}

// Slide is how far a disc with this speed would go in the open.
func (s Speed) Slide() Length {
	return Length(s*s/Launch) * (Square / Length(Launch)) * slideTenths / 10
}

func abs[T ~int64](n T) T { return max(n, -n) }
