package bot

import "rookery/engine/internal/board"

// urgency is how much more than in chess an attack on the king is worth to a side.
func urgency(p *board.Position, c *sideEval) int {
	switch p.Variant() {
	case board.ThreeCheck:
		return p.ChecksGiven(c.side)
	case board.Crazyhouse:
		pocket := p.Pocket(c.side)
		return min(5, int(min(1, pocket[board.Pawn])+pocket[board.Knight]+
			pocket[board.Bishop]+pocket[board.Rook]+2*pocket[board.Queen]))
	default:
		return one(c.army&p.All(board.Queen) != 0)
	}
}

// kingAttack values the attack on the other king.
func (c *sideEval) kingAttack(p *board.Position, them *sideEval) {
	occupied, urgency, pocket := p.Occupied(), urgency(p, c), p.Pocket(c.side)
	plain, urgent := &c.Siege[0], &c.Siege[1]
	add := func(plain, urgent *weight, count int) {
		if count != 0 {
			c.add(plain, count)
			c.add(urgent, count*urgency)
		}
	}
	// Only the king guards a weak square.
	weak := them.kingRing &^ them.attackedTwice
	safe := ^c.army & (^them.attacked | weak&c.attackedTwice)
	straight, diagonal := attacks(board.Rook, them.king, occupied), attacks(board.Bishop, them.king, occupied)
	checking := [...]squares{
		board.Pawn: beside(ahead(them.side, them.king.Bit())), board.Knight: attacks(board.Knight, them.king, 0),
		board.Bishop: diagonal, board.Rook: straight, board.Queen: straight | diagonal,
	}
	var checks squares
	for role := board.Pawn; role <= board.Queen; role++ {
		add(&plain.Hits[role], &urgent.Hits[role], c.ringAttacks[role]*min(c.kingAttackers, 4))
		if pocket[role] > 0 {
			add(&plain.DropCheck[role], &urgent.DropCheck[role],
				one(checking[role]&^occupied&(^them.attacked|weak&c.attacked) != 0))
		}
		if role != board.Pawn {
			checks |= checking[role] & c.attackedBy[role] &^ c.army
			add(&plain.SafeCheck[role], &urgent.SafeCheck[role], one(checking[role]&c.attackedBy[role]&safe != 0))
		}
	}
	add(&plain.Check[c.moves], &urgent.Check[c.moves], min(2, checks.Count()))
	add(&plain.Weak, &urgent.Weak, (weak & c.attacked).Count())
	add(&plain.Holes, &urgent.Holes, (weak &^ occupied).Count())
	front := ahead(them.side, them.king.Bit()|beside(them.king.Bit()))
	add(&plain.Shield, &urgent.Shield, (front & them.pawns).Count())
	add(&plain.FarShield, &urgent.FarShield, (ahead(them.side, front) & them.pawns).Count())
	add(&plain.OpenFile, &urgent.OpenFile, (front &^ beyond(c.side, them.pawns) &^ them.pawns).Count())
	add(&plain.Guards, &urgent.Guards, (them.kingRing & them.army &^ them.pawns).Count())
	add(&plain.Flights, &urgent.Flights, min(3, (them.kingRing&^them.army&^c.attacked).Count()))
	add(&plain.Air, &urgent.Air, ((straight | diagonal) &^ them.army).Count())
}
