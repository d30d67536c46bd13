package ladders

import (
	"errors"
	"fmt"
	"maps"

	"rookery/engine"
	"rookery/engine/chess"
)

// A Report is the audit of one layout.
type Report struct {
	Layout                           int
	Hash                             engine.Hash
	Airstrikes, Tanks, Lasers, Lives int
	Fault                            error // nil if it passes every check
}

// Audit checks each of the layouts, and reports it. The error is a fault of the pool as a whole.
func (r Rules) Audit(each func(Report)) error {
	var pool pool
	for number := 1; number <= Layouts; number++ {
		each(pool.admit(r.layout(number).audit()))
	}
	return pool.check(tanksEach(r.Version))
}

// A pool is the layouts that have been audited so far.
type pool struct {
	numbers           map[engine.Hash]int
	airstrikes, tanks map[int]int // how many layouts have each number of them
}

func (p *pool) admit(r Report) Report {
	if p.numbers == nil {
		*p = pool{map[engine.Hash]int{}, map[int]int{}, map[int]int{}}
	}
	if twin, seen := p.numbers[r.Hash]; seen {
		r.Fault = errors.Join(r.Fault, fmt.Errorf("it is the same as layout %d", twin))
	}
	p.numbers[r.Hash] = r.Layout
	p.airstrikes[r.Airstrikes]++
	p.tanks[r.Tanks]++
	return r
}

func (p *pool) check(each int) error {
	switch {
	case !maps.Equal(p.airstrikes, map[int]int{1: 190, 2: 10}):
		return fmt.Errorf("190 layouts must have one airstrike and 10 two, but %d and %d do",
			p.airstrikes[1], p.airstrikes[2])
	case !maps.Equal(p.tanks, map[int]int{each: 130, 2 * each: 50, 3 * each: 20}):
		return fmt.Errorf("130, 50 and 20 layouts must have %d, %d and %d tanks, but %d, %d and %d do",
			each, 2*each, 3*each, p.tanks[each], p.tanks[2*each], p.tanks[3*each])
	}
	return nil
}

func (l *layout) audit() Report {
	r := Report{
		l.site.layout, l.hash(), l.count(Airstrike), l.count(Tank), countOf(&l.pickups, Pickup.IsLaser), l.count(Life), nil,
	}
	// The later checks play the layout, which only makes sense if the earlier ones pass.
	for _, check := range []func() error{
		l.checkMaterial, l.checkMirror, l.checkPlaces, l.checkLadders, l.checkObjectives,
		l.checkSlots, l.checkDensities, l.checkEarlyPickups, l.checkOpening,
	} {
		if r.Fault = check(); r.Fault != nil {
			break
		}
	}
	return r
}

func (l *layout) checkMaterial() error {
	var counts [2][chess.King + 1]int
	for _, piece := range l.pieces {
		counts[piece.Side][piece.Role]++
	}
	want := [...]int{
		chess.Pawn: 8 + reservePawns(l.site.mode), chess.Knight: 4,
		chess.Bishop: 4, chess.Rook: 4, chess.Queen: 1, chess.King: 1,
	}
	if l.site.mode == Classic {
		want = [...]int{chess.Pawn: 40, chess.Knight: 10, chess.Bishop: 10, chess.Rook: 10, chess.Queen: 5, chess.King: 5}
	}
	for side := range engine.Nobody {
		for role := chess.Pawn; role <= chess.King; role++ {
			if counts[side][role] != want[role] {
				return fmt.Errorf("%s has %d %vs, not %d", side.Title(), counts[side][role], role, want[role])
			}
		}
	}
	return nil
}

func (l *layout) checkMirror() error {
	t := &l.site
	for s := range NoSquare {
		m, piece, pickup := s.mirror(), l.pieces[s], l.pickups[s]
		var what string
		switch {
		case piece.Role != chess.NoRole && l.pieces[m] != chess.Piece{Side: piece.Side.Other(), Role: piece.Role}:
			what = piece.Role.String()
		case t.isLadder(s) && t.ladders[t.ladderAt(s).mirror()] != m:
			what = "ladder"
		case t.goalOn(engine.White, s.Floor()).Has(s.Flat()) != t.goalOn(engine.Black, m.Floor()).Has(m.Flat()):
			what = "objective"
		case (pickup == Life || pickup == Tank && t.version >= NearTanks ||
			pickup.IsLaser() && l.pickups[m] != Airstrike) && l.pickups[m] != pickup:
			what = pickup.String()
		default:
			continue
		}
		return fmt.Errorf("the %s on %v is not mirrored on %v", what, s, m)
	}
	return nil
}

func (l *layout) checkPlaces() error {
	t := &l.site
	for s := range NoSquare {
		f, piece, pickup, things := s.Floor(), l.pieces[s], l.pickups[s], 0
		objective := (t.goalOn(engine.White, f) | t.goalOn(engine.Black, f)).Has(s.Flat())
		for _, there := range []bool{piece.Role != chess.NoRole, pickup != NoPickup, t.isLadder(s), objective} {
			if there {
				things++
			}
		}
		switch reserve := piece.Role != chess.NoRole && f != Ground && t.mode != Classic; {
		case things > 1:
			return fmt.Errorf("two things share %v", s)
		case reserve && ((f > Ground) != (piece.Side == engine.Black) || !half(piece.Side).Has(s.Flat()) ||
			piece.Role == chess.Pawn && backRanks.Has(s.Flat())):
			return fmt.Errorf("a reserve may not stand on %v", s)
		case t.mode == Classic && pickup != NoPickup && !ranks(engine.White, 3, 6).Has(s.Flat()):
			return fmt.Errorf("the pickup on %v is not on ranks 3 to 6", s)
		}
	}
	return nil
}

func (l *layout) checkLadders() error {
	t := &l.site
	if t.mode == Classic {
		return nil
	}
	// The mirror has been checked, so White's way up stands for both.
	fourth := ranks(engine.White, 4, 4)
	first := fourth
	if t.mode == Escape {
		first = escapeLadder
	}
	entry, way := t.ladders[ladderOn(Ground+1, inner)], ladderOn(Ground, bottom)
	for i, place := range []squares{
		first, half(engine.Black), fourth, fourth & farFrom(entry, ladderGap), half(engine.White), half(engine.Black),
	} {
		if ladder := way + ladder(i); t.ladders[ladder].Floor() != ladder.floor() || !place.Has(t.ladders[ladder].Flat()) {
			return fmt.Errorf("a ladder of floor %v is missing or out of its place", ladder.floor())
		}
	}
	p := l.usualStart()[0]
	for ladder := range ladderCount {
		for side := range engine.Nobody {
			// The armies hem in Escape's ground ladders, and will have moved by the time that a piece comes back.
			beside, exits := t.landing(ladder, side)
			if f := beside.Floor(); f != Ground || t.mode != Escape {
				exits &^= p.floors[f].occupied()
			}
			if exits == 0 {
				return fmt.Errorf("the ladder on %v has no free exit for %s", t.ladders[ladder], side.Title())
			}
		}
	}
	return nil
}

func (l *layout) checkObjectives() error {
	t, f := &l.site, GoalFloor(engine.White)
	goal := t.goals[engine.White]
	place, shape := half(engine.Black), goal.First().Bit()
	switch t.mode {
	case Escape:
		place = ranks(engine.White, 1, 3) & farFrom(t.ladders[ladderOn(f, int(engine.White))], gateDistance)
	case Siege:
		shape = (shape & keepCorners) * 0x303
	case Flag:
	default:
		return nil
	}
	if goal == 0 || goal != shape || goal&^place != 0 {
		return errors.New("the objective is missing or out of its place")
	}
	// The king's walk, with no capture, crosses +1, reaches the objective, and can go on to the flag's way out.
	p := l.usualStart()[0]
	for _, leg := range []struct {
		by ladder
		to squares
	}{
		{ladderOn(Ground, bottom), t.ladders[ladderOn(Ground+1, outer)].bit()},
		{ladderOn(Ground+1, outer), goal},
		{ladderOn(Ground+1, outer), t.ladders[ladderOn(f, int(engine.Black))].bit()},
	} {
		beside, exits := t.landing(leg.by, engine.White)
		if open := ^p.blockers(beside.Floor()); spread(flood(exits&open, open))&leg.to == 0 {
			return fmt.Errorf("%v cannot be reached", beside.Floor().At(leg.to.First()))
		}
	}
	return nil
}

// flood holds the open squares that a king can walk to from a set.
func flood(from, open squares) squares {
	for next := spread(from) & open; next != from; next = spread(from) & open {
		from = next
	}
	return from
}

func (l *layout) checkSlots() error {
	var slots, lives [Floors]int
	for s, pickup := range l.pickups {
		if f := Square(s).Floor(); pickup == Life {
			lives[f]++
		} else if pickup == Airstrike || pickup.IsLaser() {
			slots[f]++
		}
	}
	for f := range Floors {
		if slots[f] != slotsPerFloor || lives[f] != livesPerFloor {
			return fmt.Errorf("floor %v has %d weapon slots and %d lives, not %d and %d",
				f, slots[f], lives[f], slotsPerFloor, livesPerFloor)
		}
	}
	airstrikes, tanks, each := l.count(Airstrike), l.count(Tank), tanksEach(l.site.version)
	if airstrikes < 1 || airstrikes > 2 || tanks < each || tanks > 3*each {
		return fmt.Errorf("it has %d airstrikes and %d tanks, not 1 or 2 and %d to %d", airstrikes, tanks, each, 3*each)
	}
	return nil
}

func (l *layout) checkDensities() error {
	for _, density := range densities {
		pickups, unpaired := l.thinned(density), 0
		for s, pickup := range pickups {
			if pickup.IsLaser() && !pickups[Square(s).mirror()].IsLaser() {
				unpaired++
			}
		}
		if kept := countOf(&pickups,
			Pickup.IsLaser); kept != lasersAt(density, countOf(&l.pickups, Pickup.IsLaser)) || unpaired > 1 {
			return fmt.Errorf("a gun density of %d%% keeps %d lasers, %d of them unpaired", density, kept, unpaired)
		}
	}
	return nil
}

func (l *layout) checkEarlyPickups() error {
	for _, p := range l.usualStart() {
		for f, reached := range earlyReach(p) {
			if early := reached & (p.floors[f].pickups[Tank] | p.floors[f].pickups[Airstrike]); early != 0 {
				s := Floor(f).At(early.First())
				return fmt.Errorf("the %v on %v might be collected within %d turns", p.pickupAt(s), s, openingTurns)
			}
		}
	}
	return nil
}

// checkOpening plays with the options under which a king dies soonest.
func (l *layout) checkOpening() error {
	o := usualOptions(l.site.mode)
	o.kingLives = 1
	return l.checkOpeningWith(o)
}

func (l *layout) checkOpeningWith(o options) error {
	for _, p := range l.start(o) {
		for side := range engine.Nobody {
			if p.inCheck(side) {
				return fmt.Errorf("%s's king starts in check", side.Title())
			}
		}
		for side := range engine.Nobody {
			if forcesEarlyWin(p, side) {
				return fmt.Errorf("%s can force a win within %d turns", side.Title(), openingTurns)
			}
		}
	}
	return nil
}
