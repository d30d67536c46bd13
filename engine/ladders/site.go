package ladders

import "rookery/engine"

// A site is what never changes in a game: its mode, ladders and objectives.
type site struct {
	mode    Mode
	version engine.RulesVersion
	layout  int   // 0 for a position that was given
	ammo    uint8 // shots in each laser pickup
	// ground is where the armies start and castle. A Classic board has no other floor.
	ground  Floor
	ladders [ladderCount]Square
	rungs   [Floors]squares // the ladders' squares
	// goals are on each side's GoalFloor: its gate, the enemy's keep, or the home of the enemy's flag.
	goals [2]squares
}

// A ladder is one of a floor's two. They are, in this order: bottom and top on the ground,
// inner and outer on the next floors, and White's and Black's on the end floors.
type ladder uint8

const (
	ladderCount = 2 * ladder(Floors)

	bottom, top  = 0, 1
	inner, outer = 0, 1
)

func ladderOn(f Floor, which int) ladder { return ladder(2*int(f) + which) }

func (l ladder) floor() Floor { return Floor(l / 2) }

// A record is the set of ladders that a piece may not step on again.
type record uint16

func (l ladder) bit() record { return 1 << l }

// link gives the ladder at which a side's pieces and tanks arrive, and the one at the other end of the link.
// They differ on the ground, where the arrival is at the ladder that continues the way.
func (l ladder) link(side engine.Side) (arrival, partner ladder) {
	f, which := l.floor(), int(l%2)
	switch height := f.height(); {
	case height == 0:
		partner = ladderOn([]Floor{bottom: Ground + 1, top: Ground - 1}[which], inner)
	case height == 2 || height == -2:
		partner = ladderOn((f+Ground)/2, outer)
	case which == outer:
		partner = ladderOn(2*f-Ground, int(side))
	case height == 1:
		return ladderOn(Ground, top), ladderOn(Ground, bottom)
	default:
		return ladderOn(Ground, bottom), ladderOn(Ground, top)
	}
	return partner, partner
}

func (t *site) setLadder(l ladder, s Square) {
	t.ladders[l] = s
	t.rungs[s.Floor()] |= s.bit()
}

func (t *site) isLadder(s Square) bool { return t.rungs[s.Floor()].Has(s.Flat()) }

// ladderAt must be given a ladder's square.
func (t *site) ladderAt(s Square) ladder {
	first := ladderOn(s.Floor(), 0)
	if t.ladders[first] == s {
		return first
	}
	return first + 1
}

// landing gives the ladder beside which a side's pieces come out, and the squares where they may if those are empty.
func (t *site) landing(l ladder, side engine.Side) (beside Square, exits squares) {
	arrival, _ := l.link(side)
	f := arrival.floor()
	if f == Ground && spread(t.ladders[arrival].bit())&half(side)&^t.ladders[arrival].bit() == 0 {
		arrival ^= 1
	}
	beside = t.ladders[arrival]
	return beside, spread(beside.bit()) & half(side) &^ t.rungs[f] &^ t.forbidden(side, f)
}

// forbidden holds the home of a side's own flag, where its pieces may not stop.
func (t *site) forbidden(side engine.Side, f Floor) squares {
	if t.mode == Flag {
		return t.goalOn(side.Other(), f)
	}
	return 0
}

func (t *site) goalOn(side engine.Side, f Floor) squares {
	if f == GoalFloor(side) {
		return t.goals[side]
	}
	return 0
}

// isLate reports that a kind of pickup appears only once each side has had its opening turns.
func (t *site) isLate(kind Pickup) bool {
	return t.mode == Classic && kind >= Tank || t.version >= NearTanks && kind == Tank
}

// has reports whether a floor is part of the game.
func (t *site) has(f Floor) bool { return f < Floors && (t.mode != Classic || f == t.ground) }

func (t *site) laddersIn(r record) (used []Square) {
	for l, s := range t.ladders {
		if r&ladder(l).bit() != 0 {
			used = append(used, s)
		}
	}
	return used
}

// setGoal takes the objective's lowest square.
func (t *site) setGoal(side engine.Side, corner squares) {
	t.goals[side] = corner
	if t.mode == Siege {
		t.goals[side] |= corner<<1 | corner<<8 | corner<<9
	}
}

// keepCorners holds the squares that can be the lowest of a keep.
const keepCorners = everywhere >> 8 &^ fileH
