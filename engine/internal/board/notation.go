package board

// UCI writes a move as its two squares. Castling is the king's two steps, unless kingTakesRook is set
// or the pieces start where standard chess never has them, which would make that form ambiguous.
func (m Move) UCI(kingTakesRook bool) string {
	to := m.To()
	if m.IsCastle() && !kingTakesRook && m.From().File() == 4 && (fileA | fileH).Has(to) {
		to, _ = m.CastleTargets()
	}
	text := m.From().String() + to.String()
	if m.Promotion() != NoRole {
		text += string(m.Promotion().Letter() | 0x20)
	}
	return text
}

// SAN writes one of the legal moves in standard algebraic notation, without a mark for check.
func (p *Position) SAN(m Move, legal []Move) string {
	if m.IsCastle() {
		if m.To() > m.From() {
			return "O-O"
		}
		return "O-O-O"
	}
	text, captures := "", p.Victim(m) != NoSquare
	switch {
	case m.Role() != Pawn:
		text = string(m.Role().Letter()) + origin(m, legal)
	case captures:
		text = m.From().String()[:1]
	}
	if captures {
		text += "x"
	}
	text += m.To().String()
	if m.Promotion() != NoRole {
		text += "=" + string(m.Promotion().Letter())
	}
	return text
}

// origin is as much of the move's first square as tells it from its rivals.
func origin(m Move, legal []Move) string {
	var rivals Bitboard
	for _, other := range legal {
		if other != m && other.Role() == m.Role() && other.To() == m.To() {
			rivals |= other.From().Bit()
		}
	}
	switch from := m.From(); {
	case rivals == 0:
		return ""
	case rivals&(fileA<<from.File()) == 0:
		return from.String()[:1]
	case rivals&(rank1<<(8*from.Rank())) == 0:
		return from.String()[1:]
	default:
		return from.String()
	}
}
