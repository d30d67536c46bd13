package physics

import "cmp"

// What a disc can meet besides another.
const (
	sideRim Index = -1 - iota // at either end of the X axis
	endRim
	nothing
)

// A meeting is what ends a slice.
type meeting struct {
	after Instants
	a, b  Index
}

// nextMeeting is the continuous collision detection: it finds how long every disc can keep its pace.
func (w *World) nextMeeting() meeting {
	next := meeting{longestSlice, nothing, nothing}
	for s := w.moving; s != 0; s = s.rest() {
		next.after = min(next.after, Instants(w.bodies[s.first()].speed/drag)+1)
	}
	horizon := next.after
	for s := w.moving; s != 0; s = s.rest() {
		i := s.first()
		a := &w.bodies[i]
		if after, meets := untilRim(a.At.X, a.pace.X, Edge-a.Radius, horizon); meets {
			next = w.sooner(next, meeting{after, i, sideRim})
		}
		if after, meets := untilRim(a.At.Y, a.pace.Y, Edge-a.Radius, horizon); meets {
			next = w.sooner(next, meeting{after, i, endRim})
		}
		for others := a.ahead&w.present&^w.moving | s.rest(); others != 0; others = others.rest() {
			b := &w.bodies[others.first()]
			gap, pace, reach := b.At.Sub(a.At), b.pace.Sub(a.pace), a.Radius+b.Radius
			if abs(gap.X) >= reach+abs(pace.X)*Length(horizon) || abs(gap.Y) >= reach+abs(pace.Y)*Length(horizon) {
				continue
			}
			if after, meets := untilTouch(gap, pace, reach, horizon); meets {
				next = w.sooner(next, meeting{after, i, others.first()})
			}
		}
	}
	return next
}

func untilRim(at, pace, limit Length, horizon Instants) (Instants, bool) {
	if pace == 0 || abs(at+pace*Length(horizon)) <= limit {
		return 0, false
	}
	if pace < 0 {
		at, pace = -at, -pace
	}
	return Instants((limit - at) / pace), true
}

// untilTouch finds the last instant before two discs overlap, if they do so by the horizon.
func untilTouch(gap, pace Point, reach Length, horizon Instants) (Instants, bool) {
	approach := -(gap.X*pace.X + gap.Y*pace.Y)
	if approach <= 0 {
		return 0, false
	}
	overlaps := func(t Instants) bool {
		return Point{gap.X + pace.X*Length(t), gap.Y + pace.Y*Length(t)}.Within(reach)
	}
	// The gap shrinks until the nearest instant, so halving finds the first overlap.
	square := pace.X*pace.X + pace.Y*pace.Y
	apart, nearest := Instants(0), min(horizon, Instants((approach+square/2)/square))
	if !overlaps(nearest) {
		return 0, false
	}
	for nearest-apart > 1 {
		if middle := (apart + nearest) / 2; overlaps(middle) {
			nearest = middle
		} else {
			apart = middle
		}
	}
	return apart, true
}

// sooner settles a tie by where the discs are as the shot sees them, and never by their indexes.
func (w *World) sooner(m, n meeting) meeting {
	if n.b >= 0 && w.compare(n.a, n.b) > 0 {
		n.a, n.b = n.b, n.a
	}
	if n.after < m.after || n.after == m.after && cmp.Or(w.compare(n.a, m.a), w.compare(n.b, m.b)) < 0 {
		return n
	}
	return m
}

// compare puts discs before the rims, and those before nothing.
func (w *World) compare(i, j Index) int {
	if i < 0 || j < 0 {
		return cmp.Compare(j, i)
	}
	p, q := w.bodies[i].At, w.bodies[j].At
	if w.turned {
		p, q = q, p
	}
	return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
}
