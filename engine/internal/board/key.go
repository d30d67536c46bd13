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

// MoveUnchecked reads a move in UCI form that is known to be legal. Most moves need no list of the legal ones for that.
func (p *Position) MoveUnchecked(uci string) (Move, error) {
	if len(uci) == 4 && uci[1] != '@' {
		from, to := Square(uci[0]-'a'+(uci[1]-'1')*8)&63, Square(uci[2]-'a'+(uci[3]-'1')*8)&63
		role := p.At(from).Role
		mayCastle := role == King && (p.castling&p.Army(p.turn) != 0)
		if !mayCastle && (role != Pawn || to != p.enPassant) {
			return newMove(role, from, to), nil
		}
	}
	var legal MoveList
	p.Generate(&legal)
	return p.ParseMove(uci, legal.All())
}
