package flick

import (
	"time"

	"rookery/engine/internal/board"
	"rookery/engine/internal/physics"
)

// An impact is a blow, in millionths of a point of Power.
type impact int64

const impactUnit impact = 1_000_000

// A Hit is a contact during a shot, with what the rules made of it.
type Hit struct {
	Time  time.Duration // from the shot
	Force Speed         // at which they met
	// Blows holds what each piece suffered. At the rim, the second piece is NoPiece.
	Blows [2]Blow
	Duel  bool
}

// A Blow is one piece's part in a hit.
type Blow struct {
	Piece    ID
	impact   impact // received
	Damage   Life   // to a king
	Soaked   Life   // what his bodyguards took off it
	Score    int    // in a duel
	Topples  bool   // by this blow
	Executed bool
	Leaves   Velocity
}

// A flight is a shot in progress: the physics, and the rules that watch it.
type flight struct {
	next    Game // a piece that vanishes goes at once; the others' places are filled in at the end
	world   physics.World
	striker ID
	toppled [NoPiece]bool
	guards  guards
}

func (f *flight) start(g *Game, striker ID, toward Angle) {
	f.next, f.striker = *g, striker
	f.guards.post(g)
	for p := range g.Pieces() {
		f.world.Place(physics.Index(p.ID), p.disc())
	}
	f.world.Fire(physics.Index(striker), toward)
}

func (f *flight) at(id ID) Point { return f.world.At(physics.Index(id)) }

// run goes on to the next hit, and reports false once the board is still.
func (f *flight) run() (Hit, bool) {
	for !f.world.Still() {
		if contact, touched := f.world.Step(); touched {
			return f.judge(contact), true
		}
	}
	return Hit{}, false
}

func (f *flight) judge(c physics.Contact) Hit {
	hit := Hit{Time: f.world.Elapsed().Duration(), Force: c.Closing}
	a, b := &hit.Blows[0], &hit.Blows[1]
	a.Piece, a.Leaves, b.Piece = ID(c.Discs[0]), f.world.Velocity(c.Discs[0]), NoPiece
	if c.Rim {
		return hit
	}
	b.Piece, b.Leaves = ID(c.Discs[1]), f.world.Velocity(c.Discs[1])
	if hit.Duel = f.isUprightKing(a.Piece) && f.isUprightKing(b.Piece); hit.Duel {
		f.duel(a, b)
		return hit
	}
	a.impact, b.impact = impactOf(f.next.roles[b.Piece], c.Toward[1]), impactOf(f.next.roles[a.Piece], c.Toward[0])
	f.takeDamage(a)
	f.takeDamage(b)
	f.strikeBack(a, b)
	f.strikeBack(b, a)
	f.guards.strike(a.Piece)
	f.guards.strike(b.Piece)
	return hit
}

func impactOf(role Role, toward Speed) impact {
	return impact(stats[role].Power) * impactUnit * impact(toward*toward/Launch) / impact(Launch)
}

func stabilityOf(role Role) impact { return impact(stats[role].Stability) * impactUnit / 10 }

// damageOf is what a blow takes from a king who has no guard.
func damageOf(blow impact) Life {
	const mostDamage = 55
	stability := stabilityOf(board.King)
	if blow < stability {
		return 0
	}
	return max(1, Life(mostDamage*(blow-stability)/blow))
}

// A fallen king slides on like any toppled piece: he can take no more damage, and fights no duel.
func (f *flight) isUprightKing(id ID) bool { return f.next.roles[id] == board.King && !f.toppled[id] }

func (f *flight) takeDamage(b *Blow) {
	stability := stabilityOf(f.next.roles[b.Piece])
	switch {
	case b.impact < stability || f.toppled[b.Piece]:
	case f.next.roles[b.Piece] == board.King:
		f.wound(b, f.guards.soften(b, damageOf(b.impact)))
	default:
		b.Topples, f.toppled[b.Piece] = true, true
	}
}

func (f *flight) wound(king *Blow, damage Life) {
	life := &f.next.life[king.Piece.Side()]
	king.Damage = min(damage, *life)
	*life -= king.Damage
	king.Topples, f.toppled[king.Piece] = *life == 0, *life == 0
}

func (f *flight) strikeBack(king, attacker *Blow) {
	if king.Damage > 0 && king.Piece.Side() != attacker.Piece.Side() {
		attacker.Executed, f.next.roles[attacker.Piece] = true, board.NoRole
		f.world.Remove(physics.Index(attacker.Piece))
	}
}

func (f *flight) duel(a, b *Blow) {
	a.Score, b.Score = f.score(a.Piece, b.Piece), f.score(b.Piece, a.Piece)
	if a.Score <= b.Score {
		f.wound(a, FullLife)
	}
	if b.Score <= a.Score {
		f.wound(b, FullLife)
	}
}

// score is a king's life plus his bodyguards.
func (f *flight) score(king, foe ID) int {
	const divisor = 6
	side, front := king.Side(), f.at(foe).Sub(f.at(king))
	var guard Length
	for p := range f.next.Army(side) {
		if p.ID == king || f.toppled[p.ID] {
			continue
		}
		way := f.at(p.ID).Sub(f.at(king))
		worth := Length(stats[p.Role].Power) * max(0, guardReach-way.Length())
		guard += worth
		if way.Dot(front) > 0 {
			guard += worth
		}
	}
	return int(f.next.life[side]) + int(guard/divisor/Span)
}

// land runs the shot to its end, and clears the board of the fallen and the striker.
func (f *flight) land(before *Game) {
	for more := true; more; {
		_, more = f.run()
	}
	next := &f.next
	for id := range NoPiece {
		spent := id == f.striker && next.roles[id] != board.King
		next.at[id] = f.at(id)
		if spent || f.toppled[id] || next.roles[id] == board.NoRole {
			next.put(Piece{ID: id})
		}
	}
	next.pass(next.roles != before.roles || next.life != before.life)
}
