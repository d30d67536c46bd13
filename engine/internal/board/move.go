package board

// A Move is packed into one word. Castling is stored as the king taking its rook, which also serves Chess960.
type Move uint32

const (
	flagEnPassant Move = 1 << (18 + iota)
	flagCastle
	flagDrop
)

const fromBits Move = 63

func newMove(role Role, from, to Square) Move { return Move(from) | Move(to)<<6 | Move(role)<<12 }

func (m Move) promoting(to Role) Move { return m | Move(to)<<15 }

// From is the square that the piece leaves. It means nothing in a drop.
func (m Move) From() Square { return Square(m & fromBits) }

// To is the square that the piece reaches, or the rook's square in castling.
func (m Move) To() Square { return Square(m >> 6 & 63) }

// Role is the kind of piece that moves.
func (m Move) Role() Role { return Role(m >> 12 & 7) }

// Promotion is what a pawn becomes, or NoRole.
func (m Move) Promotion() Role { return Role(m >> 15 & 7) }

// IsCastle reports whether the move castles.
func (m Move) IsCastle() bool { return m&flagCastle != 0 }

// IsDrop reports whether the piece comes from a pocket.
func (m Move) IsDrop() bool { return m&flagDrop != 0 }

// IsSpecial reports a promotion or a capture in passing, which gain something though they land on no piece.
func (m Move) IsSpecial() bool { return m&(7<<15|flagEnPassant) != 0 }

// isEnPassant reports whether the move captures in passing.
func (m Move) isEnPassant() bool { return m&flagEnPassant != 0 }

// CastleTargets gives the squares on which a castling king and rook end.
func (m Move) CastleTargets() (king, rook Square) { return CastleTargets(m.From(), m.To()) }

// CastleTargets gives the squares on which a king and a rook end if they castle from the given ones.
func CastleTargets(king, rook Square) (kingTo, rookTo Square) {
	if rook > king {
		return king&56 | 6, king&56 | 5
	}
	return king&56 | 2, king&56 | 3
}
