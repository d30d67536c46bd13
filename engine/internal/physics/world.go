package physics

import "math/bits"

// An Index names a disc in a World.
type Index int8

const (
	// maxDiscs is the size of a World.
	maxDiscs = 32
	// maxSlices bounds the work of a shot: after so many, every disc stops where it is. A slice looks at each
	// pair of discs at most once, and resolves at most one contact.
	maxSlices = 2048
)

// A Disc is a body at rest. Its radius is at most half a square. Its mass is at most 64 and at least an eighth of
// any other's, or 0 for a disc that is not on the board.
type Disc struct {
	At     Point
	Radius Length
	Mass   Mass
}

// Touches reports whether two discs overlap.
func (d Disc) Touches(other Disc) bool { return d.At.Sub(other.At).Within(d.Radius + other.Radius) }

// OnBoard reports whether the disc is inside the rim.
func (d Disc) OnBoard() bool { return max(abs(d.At.X), abs(d.At.Y)) <= Edge-d.Radius }

// A set has a bit for each disc.
type set uint32

func only(i Index) set     { return 1 << uint8(i) }
func (s set) first() Index { return Index(bits.TrailingZeros32(uint32(s)) % maxDiscs) }
func (s set) rest() set    { return s & (s - 1) }

type body struct {
	Disc
	velocity Velocity
	speed    Speed
	pace     Point
	ahead    set // includes every resting disc that it could reach on its present course
}

// A World is one shot in progress. It holds no pointer, so it need not be allocated.
type World struct {
	bodies          [maxDiscs]body
	rattles         [maxDiscs]rattle
	present, moving set
	turned          bool // the shot went into the lower half of the turn
	slices          int
	elapsed         Instants
}

// Place puts a disc on the board before the shot. It must touch no other.
func (w *World) Place(i Index, d Disc) {
	w.bodies[i].Disc = d
	w.present |= only(i)
}

// Fire starts the shot.
func (w *World) Fire(striker Index, toward Angle) {
	w.turned = toward >= halfTurn
	w.send(striker, toward.direction().times(Launch))
}

// Remove takes a disc off the board at once.
func (w *World) Remove(i Index) {
	w.halt(i)
	w.present &^= only(i)
}

// At is where a disc is now.
func (w *World) At(i Index) Point { return w.bodies[i].At }

// Velocity is how a disc moves now.
func (w *World) Velocity(i Index) Velocity { return w.bodies[i].velocity }

// Elapsed is the time since the shot.
func (w *World) Elapsed() Instants { return w.elapsed }

// Still reports that the shot is over.
func (w *World) Still() bool { return w.moving == 0 }

// Step runs one slice, and resolves the contact that ends it, if one does.
func (w *World) Step() (contact Contact, touched bool) {
	next := w.nextMeeting()
	w.advance(next.after)
	switch next.b {
	case nothing:
	case sideRim, endRim:
		contact, touched = w.bounce(next.a, next.b), true
	default:
		contact, touched = w.collide(next.a, next.b)
	}
	w.slices++
	if w.slices >= maxSlices {
		for w.moving != 0 {
			w.halt(w.moving.first())
		}
	}
	return contact, touched
}

// restSpeed is too slow to matter: a disc would slide less than a 65,536th of a square with it.
const restSpeed = Launch / 1024

func (w *World) advance(span Instants) {
	if span == 0 {
		return
	}
	w.elapsed += span
	loss := drag * Speed(span)
	for s := w.moving; s != 0; s = s.rest() {
		b := &w.bodies[s.first()]
		b.At = Point{b.At.X + b.pace.X*Length(span), b.At.Y + b.pace.Y*Length(span)}
		// The square of the speed falls in step with the distance covered.
		speed := Speed(sqrtBelow(int64(b.speed*max(0, b.speed-loss)), int64(max(0, b.speed-loss/2))))
		if speed < restSpeed {
			w.halt(s.first())
			continue
		}
		b.velocity, b.speed = b.velocity.scaled(speed, b.speed), speed
		b.pace = b.velocity.pace()
	}
}

func (w *World) halt(i Index) {
	w.bodies[i] = body{Disc: w.bodies[i].Disc}
	w.moving &^= only(i)
	for s := w.moving; s != 0; s = s.rest() {
		w.bodies[s.first()].ahead |= only(i)
	}
}

// send sets a disc on a new course.
func (w *World) send(i Index, v Velocity) {
	b, speed := &w.bodies[i], v.Speed()
	if speed < restSpeed {
		w.halt(i)
		return
	}
	w.moving |= only(i)
	b.velocity, b.speed, b.pace, b.ahead = v, speed, v.pace(), 0
	// The margin is far more than rounding can bend or stretch a course.
	const margin, scale = Square / 64, 1024
	slide := speed.Slide()
	for s := w.present &^ w.moving; s != 0; s = s.rest() {
		other := &w.bodies[s.first()]
		x, y := Speed(other.At.X-b.At.X)/scale, Speed(other.At.Y-b.At.Y)/scale
		reach := b.Radius + other.Radius + margin
		along, across := x*v.X+y*v.Y, x*v.Y-y*v.X
		if abs(across) <= Speed(reach/scale)*speed && -Speed(margin/scale)*speed <= along &&
			along <= Speed((slide+reach)/scale)*speed {
			b.ahead |= only(s.first())
		}
	}
}
