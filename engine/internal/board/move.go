package board

// A Move is packed into one word. Castling is stored as the king taking its rook, which also serves Chess960.
type Move uint32

const (
	flagEnPassant Move = 1 << (18 + iota)
	flagCastle
)

func newMove(role Role, from, to Square) Move { return Move(from) | Move(to)<<6 | Move(role)<<12 }

func (m Move) promoting(to Role) Move { return m | Move(to)<<15 }

// From is the square that the piece leaves.
func (m Move) From() Square { return Square(m & 63) }

// To is the square that the piece reaches, or the rook's square in castling.
func (m Move) To() Square { return Square(m >> 6 & 63) }

// Role is the kind of piece that moves.
func (m Move) Role() Role { return Role(m >> 12 & 7) }

// Promotion is what a pawn becomes, or NoRole.
func (m Move) Promotion() Role { return Role(m >> 15 & 7) }

// IsCastle reports whether the move castles.
func (m Move) IsCastle() bool { return m&flagCastle != 0 }

// CastleTargets gives the squares on which a castling king and rook end.
func (m Move) CastleTargets() (king, rook Square) { return CastleTargets(m.From(), m.To()) }

// CastleTargets gives the squares on which a king and a rook end if they castle from the given ones.
func CastleTargets(king, rook Square) (kingTo, rookTo Square) {
	if rook > king {
		return king&56 | 6, king&56 | 5
	}
	return king&56 | 2, king&56 | 3
}

// A MoveList holds one position's moves without allocating. Its size is a bound that any FEN obeys:
// each of 64 squares is reached from at most 16 others, and promotion adds three choices to 22 pawn moves.
type MoveList struct {
	moves [64*16 + 3*22 + 2]Move
	count int
}

// All returns the moves. They are overwritten when the list is filled again.
func (l *MoveList) All() []Move { return l.moves[:l.count] }

func (l *MoveList) add(m Move) {
	l.moves[l.count] = m
	l.count++
}

func (l *MoveList) addAll(role Role, from Square, targets Bitboard) {
	for ; targets != 0; targets = targets.Rest() {
		l.add(newMove(role, from, targets.First()))
	}
}

// addPawns adds the pawn moves that reach the targets by a step of the given length.
func (l *MoveList) addPawns(targets Bitboard, step int) {
	for ; targets != 0; targets = targets.Rest() {
		to := targets.First()
		m := newMove(Pawn, Square(int(to)-step), to)
		if !backRanks.Has(to) {
			l.add(m)
			continue
		}
		for role := Queen; role >= Knight; role-- {
			l.add(m.promoting(role))
		}
	}
}
