package board

import "rookery/engine"

// GenerateOnto lists at least the legal moves that end on the wanted squares, or capture in passing, which is all that
// a search past its horizon needs. Drops are listed only if asked for. The game must not be over.
func (p *Position) GenerateOnto(l *MoveList, wanted Bitboard, drops bool) {
	if p.variant == Antichess || p.variant == Atomic || p.variant == RacingKings ||
		p.enPassantNeighbours() != 0 || drops && p.variant == Crazyhouse {
		p.Generate(l)
		return
	}
	l.count = 0
	r := restraints{targets: ^p.Army(p.turn)}
	if p.variant != Horde || p.turn == engine.Black {
		p.restrain(&r)
		if kingTable[r.king&63]&wanted&^p.Army(p.turn) != 0 {
			l.addAll(King, r.king, p.kingTargets(r.king)&wanted)
		}
	}
	r.targets &= wanted
	p.addMen(l, &r, Queen)
}

// Words gives all that tells the position from others, for a hash. It may tell apart two that differ by an illegal
// capture in passing.
func (p *Position) Words() (words [10]uint64) {
	for role := Pawn; role <= King; role++ {
		words[role] = uint64(p.byRole[role])
	}
	words[0], words[7] = uint64(p.bySide[engine.White]), uint64(p.castling^p.promoted<<8^p.promoted>>56)
	words[8] = uint64(p.turn) | uint64(p.checks[engine.White])<<1 | uint64(p.checks[engine.Black])<<3
	if p.enPassantNeighbours() != 0 {
		words[8] |= uint64(p.enPassant) << 5
	}
	if p.variant == Crazyhouse {
		for role := Pawn; role < King; role++ {
			words[9] = words[9]<<12 ^ uint64(p.pockets[engine.White][role])<<6 ^ uint64(p.pockets[engine.Black][role])
		}
	}
	return words
}
