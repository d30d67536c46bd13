package ladders

import (
	"rookery/engine/chess"
)

// play carries out an action that the piece or the stock allows. It does not ask whether the king is left safe.
func (p *position) play(a Play, log *eventLog) {
	passed := p.enPassant
	p.enPassant = NoSquare
	p.plies++
	p.quiet++
	switch a.Kind {
	case Move:
		p.move(a, passed, log)
	case Castle:
		from, to := a.Rook()
		p.move(Play{Move, chess.NoRole, a.From, a.To, NoSquare}, NoSquare, log)
		p.move(Play{Move, chess.NoRole, from, to, a.Exit}, NoSquare, log)
	case Shoot:
		p.shoot(a.From, a.To, log)
	case CallAirstrike:
		p.bomb(a.To.Floor(), log)
	case CallTanks:
		p.driveTanks(a.From, log)
	default:
		p.summon(a, log)
	}
	p.turn = p.turn.Other()
	for f := Floor(0); f < Floors && p.plies == lateAfter; f++ {
		p.deliver(f, log)
	}
	switch besieger := &p.stocks[p.turn]; {
	case p.site.mode != Siege:
	case p.site.goals[p.turn]&p.floors[GoalFloor(p.turn)].armies[p.turn] != 0:
		besieger.siege++
	default:
		besieger.siege = 0
	}
}

func (p *position) move(a Play, passed Square, log *eventLog) {
	u, at, victim := p.lift(a.From), a.To, a.To
	emit(log, Slide{a.From, a.To})
	if u.Role == chess.Pawn {
		p.quiet = 0
		if a.To == passed {
			victim = a.To ^ 8
		} else if a.From^a.To == 16 && a.Exit == NoSquare {
			p.enPassant = a.To ^ 8
		}
	}
	if p.unit(victim).Role != chess.NoRole {
		p.loot(&u, p.kill(victim, log), log)
	}
	if a.Exit != NoSquare {
		p.climb(&u, a, log)
		at = a.Exit
	}
	if a.Role != chess.NoRole {
		p.dropOrphanedLaser(u.Piece)
		u.Role = a.Role
	}
	p.put(u, at)
	p.collect(at, log)
	if p.site.goalOn(u.Side, at.Floor()).Has(at.Flat()) {
		p.reachGoal(at, log)
	}
}

func (p *position) climb(u *unit, a Play, log *eventLog) {
	l := p.site.ladderAt(a.To)
	if _, partner := l.link(u.Side); u.Role != chess.King {
		u.record |= l.bit() | partner.bit()
	}
	beside, _ := p.site.landing(l, u.Side)
	emit(log, Climb{beside, a.Exit})
	p.unlock(a.Exit.Floor(), log)
	if u.flag {
		p.won = FlagCaptured
	}
}

func (p *position) unlock(f Floor, log *eventLog) {
	if !p.unlocked[f] {
		p.unlocked[f], p.quiet = true, 0
		emit(log, Unlock{f})
	}
}

func (p *position) reachGoal(s Square, log *eventLog) {
	switch u := p.unit(s); {
	case p.site.mode == Escape && u.Role == chess.King:
		p.won = GateReached
	case p.site.mode == Flag && !p.stocks[u.Side].carrying:
		u.flag, p.stocks[u.Side].carrying, p.quiet = true, true, 0
		emit(log, Seize{s})
	}
}

// kill takes a piece off the board, with all that it holds.
func (p *position) kill(s Square, log *eventLog) unit {
	u := p.lift(s)
	p.quiet = 0
	p.dropOrphanedLaser(u.Piece)
	if u.flag {
		p.stocks[u.Side].carrying = false
	}
	if u.Role == chess.King {
		p.kings[u.Side], p.stocks[u.Side].kingLives, p.won = NoSquare, 0, KingKilled
	}
	emit(log, Death{s, u.Piece, u.flag})
	return u
}

// loot passes an armed victim's laser to its killer, in Hunt. It reports whether it did.
func (p *position) loot(killer *unit, victim unit, log *eventLog) bool {
	if p.site.mode != Hunt || victim.laser.Shots == 0 {
		return false
	}
	killer.laser = victim.laser
	emit(log, Loot{victim.laser})
	return true
}

// decide gives a type to each mystery laser that has been collected. Castling can collect two.
func (p *position) decide(draw func() Pickup, log *eventLog) {
	p.eachUnit(func(s Square, _ *unit) {
		if laser := p.laserOf(s); laser.Kind == Mystery {
			laser.Kind = draw()
			emit(log, Reveal{laser.Kind})
		}
	})
	p.undecided = false
}
