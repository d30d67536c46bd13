package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/message"
)

// A Pickup is something that lies on a square to be collected.
type Pickup uint8

// The pickups. The first four are the lasers.
const (
	NoPickup Pickup = iota
	Rail
	Prism
	Star
	Mystery // a laser whose type has yet to be drawn
	Life
	Tank
	Airstrike
	pickupKinds
)

var pickupNames = [...]message.Message{
	message.New("nothing"), message.New("rail"), message.New("prism"), message.New("star"),
	message.New("mystery"), message.New("life"), message.New("tank"), message.New("airstrike"),
}

func (k Pickup) String() string { return pickupNames[k].Format }

// Name is String, to be put in a message.
func (k Pickup) Name() message.Message { return pickupNames[k] }

// IsLaser reports whether the pickup is one of the lasers.
func (k Pickup) IsLaser() bool { return Rail <= k && k <= Mystery }

// reach is how many squares a laser's beam covers.
func (k Pickup) reach() int { return [pickupKinds]int{Rail: 4, Prism: 4, Star: 2}[k] }

// Pattern says in words where a laser fires.
func (k Pickup) Pattern() string { return k.PatternMessage().String() }

// PatternMessage is Pattern, for a catalogue.
func (k Pickup) PatternMessage() message.Message {
	switch k {
	case Rail:
		return message.New("up to %d squares straight", k.reach())
	case Prism:
		return message.New("up to %d squares diagonally", k.reach())
	default:
		return message.New("up to %d squares in any direction", k.reach())
	}
}

// A Laser is one that is held. The zero value is none, and a laser with no shots left becomes that.
type Laser struct {
	Kind  Pickup
	Shots uint8
}

// laserOf is where the laser of the piece on a square is kept.
func (p *position) laserOf(s Square) *Laser {
	u := p.unit(s)
	if p.site.mode == Escape {
		return &p.stocks[u.Side].shared[u.Role]
	}
	return &u.laser
}

func (p *position) pickupAt(s Square) Pickup {
	pickups := &p.floors[s.Floor()].pickups
	if pickups[NoPickup].Has(s.Flat()) {
		for kind := Rail; kind < pickupKinds; kind++ {
			if pickups[kind].Has(s.Flat()) {
				return kind
			}
		}
	}
	return NoPickup
}

// togglePickup lays a pickup on a square that has none, or takes it away.
func (p *position) togglePickup(kind Pickup, s Square) {
	pickups := &p.floors[s.Floor()].pickups
	pickups[NoPickup] ^= s.bit()
	pickups[kind] ^= s.bit()
}

// collect lets the piece that has ended its move on a square take what lies there.
func (p *position) collect(s Square, log *eventLog) {
	u, kind := p.unit(s), p.pickupAt(s)
	switch {
	case kind == NoPickup || kind.IsLaser() && p.laserOf(s).Shots > 0:
		return
	case kind == Life:
		p.stocks[u.Side].bank++
	case kind == Airstrike:
		p.stocks[u.Side].airstrikes++
	case kind == Tank:
		u.tanks++
	default:
		*p.laserOf(s) = Laser{kind, p.site.ammo}
		p.undecided = p.undecided || kind == Mystery
	}
	p.togglePickup(kind, s)
	p.quiet = 0
	emit(log, Collect{s, u.Side, kind})
}

// dropOrphanedLaser takes a shared laser away with its category's last piece.
func (p *position) dropOrphanedLaser(of chess.Piece) {
	shared := &p.stocks[of.Side].shared[of.Role]
	if shared.Shots == 0 {
		return
	}
	for f := range p.floors {
		if p.floors[f].of(of.Side, of.Role) != 0 {
			return
		}
	}
	*shared = Laser{}
}

// latePickups holds the squares of the tanks and of the airstrikes that have yet to appear.
type latePickups [Floors][2]squares

func (l *latePickups) on(f Floor, kind Pickup) *squares { return &l[f][kind-Tank] }

// deliver lays a floor's late pickups. White has first go at them, so a tie goes Black's way.
func (p *position) deliver(f Floor, log *eventLog) {
	// Those whose own squares are free come first, so that none displaces another.
	for _, displaced := range []bool{false, true} {
		for kind := Tank; kind <= Airstrike; kind++ {
			late := p.late.on(f, kind)
			for b := *late; b != 0; b = b.Rest() {
				at := nearest(p.free(f), b.First(), engine.Black)
				if at != b.First() && !displaced {
					continue
				}
				*late &^= b.First().Bit()
				if at != chess.NoSquare {
					p.togglePickup(kind, f.At(at))
					emit(log, Appear{f.At(at), kind})
				}
			}
		}
	}
}
