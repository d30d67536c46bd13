package ladders

import (
	"crypto/sha256"
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
)

// Layouts is how many each mode has. They are numbered from 1.
const Layouts = 200

const (
	slotsPerFloor = 4 // for lasers and airstrikes
	livesPerFloor = 2
)

// A layout is where everything starts, with every pickup on.
type layout struct {
	site    site
	pieces  [NoSquare]chess.Piece
	pickups [NoSquare]Pickup
	// slots holds one square of each mirrored pair of weapon slots, in the order in which a lower density empties them.
	slots []Square
}

// start gives the first position of each lane.
func (l *layout) start(o options) []*position {
	pickups := l.thinned(o.guns)
	grounds := []Floor{Ground}
	if l.site.mode == Classic {
		grounds = []Floor{0, 1, 2, 3, 4}
	}
	var lanes []*position
	for _, ground := range grounds {
		t := l.site
		t.ground, t.ammo = ground, o.ammo
		p := emptyPosition(&t)
		p.stocks[engine.White].kingLives, p.stocks[engine.Black].kingLives = o.kingLives, o.kingLives
		p.castling = backRanks & (fileA | fileH)
		for s := range NoSquare {
			if t.has(s.Floor()) {
				p.setUp(s, l.pieces[s], o.filter(pickups[s]))
			}
		}
		lanes = append(lanes, &p)
	}
	return lanes
}

func (l *layout) usualStart() []*position { return l.start(usualOptions(l.site.mode)) }

func (p *position) setUp(s Square, piece chess.Piece, pickup Pickup) {
	if piece.Role != chess.NoRole {
		p.put(unit{Piece: piece}, s)
	}
	if p.site.isLate(pickup) {
		*p.late.on(s.Floor(), pickup) |= s.bit()
	} else if pickup != NoPickup {
		p.togglePickup(pickup, s)
	}
}

func (o options) filter(k Pickup) Pickup {
	switch {
	case k == Life && !o.lives, k == Tank && !o.tanks, k == Airstrike && !o.airstrikes:
		return NoPickup
	case k.IsLaser() && o.mystery:
		return Mystery
	}
	return k
}

func countOf(pickups *[NoSquare]Pickup, wanted func(Pickup) bool) (count int) {
	for _, k := range pickups {
		if wanted(k) {
			count++
		}
	}
	return count
}

func (l *layout) count(kind Pickup) int {
	return countOf(&l.pickups, func(k Pickup) bool { return k == kind })
}

// lasersAt is how many of a layout's lasers a gun density keeps.
func lasersAt(density, lasers int) int { return (lasers*density + 50) / 100 }

// thinned removes lasers in mirrored pairs. An odd one out is the laser that has no mirror, if there is one.
func (l *layout) thinned(density int) [NoSquare]Pickup {
	pickups := l.pickups
	lasers := countOf(&pickups, Pickup.IsLaser)
	excess := lasers - lasersAt(density, lasers)
	remove := func(s Square) {
		if excess > 0 && pickups[s].IsLaser() {
			pickups[s] = NoPickup
			excess--
		}
	}
	unpaired := func(s Square) bool { return l.pickups[s].IsLaser() != l.pickups[s.mirror()].IsLaser() }
	if i := slices.IndexFunc(l.slots, unpaired); i >= 0 && excess%2 == 1 {
		remove(l.slots[i])
		remove(l.slots[i].mirror())
	}
	for _, s := range l.slots {
		if !unpaired(s) {
			remove(s)
			remove(s.mirror())
		}
	}
	return pickups
}

var densities = [...]int{100, 75, 50, 25, 0}

// hash covers the start at every gun density, and not the layout's number.
func (l *layout) hash() engine.Hash {
	o := usualOptions(l.site.mode)
	var text []byte
	for _, o.guns = range densities {
		for _, p := range l.start(o) {
			text = append(p.appendText(text), '\n')
		}
	}
	return sha256.Sum256(text)
}
