package board

import "rookery/engine"

// Key is the same for two positions of one variant if Repeats holds.
func (p *Position) Key() engine.PositionKey {
	key := engine.PositionKey(p.bySide[engine.White]).With(0)
	for role := Pawn; role <= King; role++ {
		key = key.With(uint64(p.byRole[role]))
	}
	key = key.With(uint64(p.castling)).
		With(uint64(p.turn) | uint64(p.EnPassantSquare())<<8 | uint64(p.checks[0])<<16 | uint64(p.checks[1])<<24)
	if p.variant == Crazyhouse {
		key = key.With(uint64(p.promoted)).WithText(string(p.pockets[0][:])).WithText(string(p.pockets[1][:]))
	}
	return key
}
