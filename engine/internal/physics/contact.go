package physics

// A Contact is a collision that has just been resolved.
type Contact struct {
	Discs [2]Index // at the rim, only the first
	Rim   bool
	// Closing is the speed at which the two met. Toward is each one's own speed toward the other, from 0 to Closing.
	Closing Speed
	Toward  [2]Speed
}

// Discs that press on each other would have an endless run of ever smaller bounces. Two limits end it.
const (
	// leastRebound is too small to see.
	leastRebound = 2 * restSpeed
	// wedgedAfter is how many collisions a disc can have in the time of one whole slice. At the next, both stop dead.
	wedgedAfter = 32
)

// A rattle counts a disc's recent collisions.
type rattle struct {
	since      Instants
	collisions int
}

func (r *rattle) wedges(now Instants) bool {
	if now-r.since >= longestSlice {
		*r = rattle{since: now}
	}
	r.collisions++
	return r.collisions > wedgedAfter
}

func (w *World) bounce(i, rim Index) Contact {
	v := w.bodies[i].velocity
	across := &v.X
	if rim == endRim {
		across = &v.Y
	}
	contact := Contact{Discs: [2]Index{i, rim}, Rim: true, Closing: abs(*across)}
	*across /= -2
	w.send(i, v)
	return contact
}

// collide does nothing if friction has just made the discs part by themselves.
func (w *World) collide(i, j Index) (Contact, bool) {
	a, b := &w.bodies[i], &w.bodies[j]
	gap := b.At.Sub(a.At)
	distance := sqrt(int64(gap.X*gap.X + gap.Y*gap.Y))
	line := direction{int64(gap.X) * unit / distance, int64(gap.Y) * unit / distance}
	toward := [2]Speed{line.along(a.velocity), -line.along(b.velocity)}
	closing := toward[0] + toward[1]
	change := closing + max(closing*6/10, leastRebound)
	if change <= 0 {
		return Contact{}, false
	}
	energy := func(u, v Velocity) int64 { return int64(a.Mass)*u.squared() + int64(b.Mass)*v.squared() }
	kick := line.times(change * Speed(b.Mass) / Speed(a.Mass+b.Mass))
	push := line.times(change * Speed(a.Mass) / Speed(a.Mass+b.Mass))
	u := Velocity{a.velocity.X - kick.X, a.velocity.Y - kick.Y}
	v := Velocity{b.velocity.X + push.X, b.velocity.Y + push.Y}
	// The least rebound, and rounding, are paid for out of both speeds.
	if before, after := energy(a.velocity, b.velocity), energy(u, v); after > before {
		allowed, needed := Speed(sqrt(before)), Speed(sqrt(after)+1)
		u, v = u.scaled(allowed, needed), v.scaled(allowed, needed)
	}
	if first, second := w.rattles[i].wedges(w.elapsed), w.rattles[j].wedges(w.elapsed); first || second {
		u, v = Velocity{}, Velocity{}
	}
	w.send(i, u)
	w.send(j, v)
	closing = max(0, closing)
	return Contact{
		Discs: [2]Index{i, j}, Closing: closing,
		Toward: [2]Speed{min(max(0, toward[0]), closing), min(max(0, toward[1]), closing)},
	}, true
}
