package board

import "rookery/engine"

// crazyhouse is chess in which a captured piece goes to the captor's pocket, from which it may be dropped.
type crazyhouse struct{ standard }

func (crazyhouse) name() string  { return "crazyhouse" }
func (crazyhouse) start() string { return "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1" }

// A Pocket counts the pieces in hand, by role.
type Pocket [King]uint8

// Pocket is what a side may drop.
func (p *Position) Pocket(side engine.Side) Pocket { return p.pockets[side] }

func (crazyhouse) generate(p *Position, l *MoveList) int {
	var r restraints
	p.restrain(&r)
	n, pocket, targets := p.addOrthodox(l, &r), &p.pockets[p.turn&1], r.targets&^p.Occupied()
	if pocket[Pawn] > 0 {
		n += l.addDrops(Pawn, targets&^backRanks)
	}
	for role := Knight; role <= Queen; role++ {
		if pocket[role] > 0 {
			n += l.addDrops(role, targets)
		}
	}
	return n
}

func (crazyhouse) play(p *Position, m Move) {
	pocket, from, to := &p.pockets[p.turn&1], m.From().Bit(), m.To().Bit()
	if m.IsDrop() {
		pocket[m.Role()]--
		p.put(Piece{p.turn, m.Role()}, m.To())
		p.Pass()
		if m.Role() == Pawn {
			p.quiet = 0
		}
		return
	}
	switch victim := p.Victim(m); {
	case victim == NoSquare:
	case p.promoted.Has(victim):
		pocket[Pawn]++
	default:
		pocket[p.At(victim).Role]++
	}
	promoted := p.promoted&from != 0 || m.Promotion() != NoRole
	p.promoted &^= from | to
	if promoted {
		p.promoted |= to
	}
	p.play(m)
}

// Nothing leaves the game, so only one minor piece in all is too little.
func (crazyhouse) lacksMaterial(p Position, _ engine.Side) bool {
	minors := (p.All(Knight) | p.All(Bishop)).Count()
	for _, pocket := range p.pockets {
		minors += int(pocket[Knight] + pocket[Bishop])
		if pocket[Pawn]|pocket[Rook]|pocket[Queen] != 0 {
			return false
		}
	}
	return minors <= 1 && p.All(Pawn)|p.straightSliders()|p.promoted == 0
}
