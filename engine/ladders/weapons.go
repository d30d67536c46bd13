package ladders

import (
	"cmp"

	"rookery/engine"
	"rookery/engine/chess"
)

// shieldCost is how many banked lives stop a beam that hits the king.
const shieldCost = 2

// addWeapons adds one floor's shots, tank calls and airstrike.
func (p *position) addWeapons(list []Play, f Floor) []Play {
	for pieces := p.floors[f].armies[p.turn]; pieces != 0; pieces = pieces.Rest() {
		from := f.At(pieces.First())
		if laser := p.laserOf(from); laser.Shots > 0 {
			for b := p.targets(from, laser.Kind); b != 0; b = b.Rest() {
				list = append(list, Play{Shoot, chess.NoRole, from, f.At(b.First()), NoSquare})
			}
		}
		if p.unit(from).tanks > 0 {
			list = append(list, Play{CallTanks, chess.NoRole, from, NoSquare, NoSquare})
		}
	}
	if p.stocks[p.turn].airstrikes > 0 {
		list = append(list, Play{CallAirstrike, chess.NoRole, NoSquare, f.At(0), NoSquare})
	}
	return list
}

// lineOfFire holds the squares that a laser covers, up to and including the first blocker in each direction.
func lineOfFire(from Square, kind Pickup, blockers squares) squares {
	inRange := from.bit()
	for range kind.reach() {
		inRange = spread(inRange)
	}
	return reach([pickupKinds]chess.Role{Rail: chess.Rook, Prism: chess.Bishop, Star: chess.Queen}[kind],
		from, blockers) & inRange
}

func (p *position) targets(from Square, kind Pickup) squares {
	return lineOfFire(from, kind, p.blockers(from.Floor())) & p.floors[from.Floor()].armies[p.unit(from).Side.Other()]
}

// beamEnd is the last square that a shot covers. Only a king's goes past its first target.
func (p *position) beamEnd(from, target Square, d direction) Square {
	shooter, end := p.unit(from), target
	if shooter.Role != chess.King {
		return end
	}
	stops := p.floors[from.Floor()].armies[shooter.Side] | p.site.rungs[from.Floor()]
	for range p.laserOf(from).Kind.reach() - from.Flat().Distance(target.Flat()) {
		next := end.step(d)
		if next == NoSquare || stops.Has(next.Flat()) {
			break
		}
		end = next
	}
	return end
}

func (p *position) shoot(from, target Square, log *eventLog) {
	d := direction{
		cmp.Compare(target.Flat().File(), from.Flat().File()), cmp.Compare(target.Flat().Rank(), from.Flat().Rank()),
	}
	end, laser := p.beamEnd(from, target, d), p.laserOf(from)
	emit(log, Beam{from, end, laser.Kind})
	laser.Shots--
	if laser.Shots == 0 {
		*laser = Laser{}
	}
	p.quiet = 0
	for s, looted := from, false; s != end; {
		s = s.step(d)
		if role := p.unit(s).Role; role != chess.NoRole && (role != chess.King || !p.survivesHit(s, log)) {
			victim := p.kill(s, log)
			looted = looted || p.loot(p.unit(from), victim, log)
		}
	}
}

func (p *position) survivesHit(king Square, log *eventLog) bool {
	side := p.unit(king).Side
	stock := &p.stocks[side]
	shielded := stock.bank >= shieldCost
	if shielded {
		stock.bank -= shieldCost
	} else {
		stock.kingLives--
		if stock.kingLives == 0 {
			return false
		}
	}
	emit(log, Wound{king, side, shielded})
	return true
}

func (p *position) bomb(f Floor, log *eventLog) {
	p.stocks[p.turn].airstrikes--
	p.quiet = 0
	emit(log, Bombing{f})
	for b := p.floors[f].occupied() & middleRanks; b != 0; b = b.Rest() {
		p.kill(f.At(b.First()), log)
	}
}

// route appends the squares that one tank crosses.
func (t *site) route(crossed []Square, from Square, d direction, side engine.Side) []Square {
	var seen [Floors]squares
	for s, emerging := from.step(d), false; s != NoSquare && !seen[s.Floor()].Has(s.Flat()); {
		seen[s.Floor()] |= s.bit()
		crossed = append(crossed, s)
		if emerging = !emerging && t.isLadder(s); emerging {
			arrival, _ := t.ladderAt(s).link(side)
			s = t.ladders[arrival]
		} else {
			s = s.step(d)
		}
	}
	return crossed
}

func (p *position) driveTanks(caller Square, log *eventLog) {
	p.unit(caller).tanks--
	p.quiet = 0
	var hit [Floors]squares
	for _, d := range tankDirections {
		route := p.site.route(make([]Square, 0, 32), caller, d, p.turn)
		if log != nil {
			emit(log, Drive{append([]Square{caller}, route...)})
		}
		for _, s := range route {
			p.unlock(s.Floor(), log)
			if s != caller {
				hit[s.Floor()] |= s.bit() & p.floors[s.Floor()].occupied()
			}
		}
	}
	count := 0
	for _, set := range hit {
		count += set.Count()
	}
	for f := range Floors {
		for b := hit[f]; b != 0; b = b.Rest() {
			if s := f.At(b.First()); count == 1 || p.unit(s).Role != chess.King {
				p.kill(s, log)
			}
		}
	}
}
