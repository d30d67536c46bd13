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

// PlainlyMoves reports that the game goes on, if a glance shows it: the mover, who must not be in check, has a pawn that can
// step and is on no line to its king.
func (p *Position) PlainlyMoves() bool {
	switch p.variant {
	case Standard, Chess960, Crazyhouse:
		king := p.King(p.turn) & 63
		return (p.byRole[Pawn]&p.Army(p.turn)&^rookRays[king]&^bishopRays[king]).shift(forward(p.turn))&^p.Occupied() != 0
	default:
		return false
	}
}

// Extras gives what tells the position from others besides its pieces and castling rooks, for a hash. It may tell apart two
// that differ by an illegal capture in passing.
func (p *Position) Extras() (rights, pockets uint64) {
	rights = uint64(p.turn) | uint64(p.checks[engine.White])<<1 | uint64(p.checks[engine.Black])<<3
	if p.enPassantNeighbours() != 0 {
		rights |= uint64(p.enPassant) << 5
	}
	if p.variant == Crazyhouse {
		for role := Pawn; role < King; role++ {
			pockets = pockets<<12 ^ uint64(p.pockets[engine.White][role])<<6 ^ uint64(p.pockets[engine.Black][role])
		}
		pockets ^= uint64(p.promoted) * 0x2545f4914f6cdd1d
	}
	return rights, pockets
}
