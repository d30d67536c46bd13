package board

import "rookery/engine"

func (s Square) appendTo(b []byte) []byte { return append(b, 'a'+byte(s&7), '1'+byte(s>>3)) }

// UCI writes a move as its two squares. Castling is the king's two steps, except in Chess960 and when
// the pieces start where standard chess never has them, which would make that form ambiguous.
func (m Move) UCI(v Variant) string {
	b, to := make([]byte, 0, 5), m.To()
	if m.IsDrop() {
		return string(to.appendTo(append(b, m.Role().Letter(), '@')))
	}
	if m.IsCastle() && v != Chess960 && m.From().File() == 4 && (fileA | fileH).Has(to) {
		to, _ = m.CastleTargets()
	}
	b = to.appendTo(m.From().appendTo(b))
	if m.Promotion() != NoRole {
		b = append(b, m.Promotion().Letter()|0x20)
	}
	return string(b)
}

// SAN writes one of the legal moves in standard algebraic notation, without its Mark.
func (p *Position) SAN(m Move, legal []Move) string {
	return string(p.AppendSAN(make([]byte, 0, 8), m, legal))
}

// AppendSAN appends what SAN gives.
func (p *Position) AppendSAN(b []byte, m Move, legal []Move) []byte {
	captures := p.Victim(m) != NoSquare
	switch {
	case m.IsCastle() && m.To() > m.From():
		return append(b, "O-O"...)
	case m.IsCastle():
		return append(b, "O-O-O"...)
	case m.IsDrop() && m.Role() == Pawn:
		b = append(b, '@')
	case m.IsDrop():
		b = append(b, m.Role().Letter(), '@')
	case m.Role() != Pawn:
		b = appendOrigin(append(b, m.Role().Letter()), m, legal)
	case captures:
		b = append(b, 'a'+byte(m.From().File()))
	}
	if captures {
		b = append(b, 'x')
	}
	b = m.To().appendTo(b)
	if m.Promotion() != NoRole {
		b = append(b, '=', m.Promotion().Letter())
	}
	return b
}

// Mark ends the SAN of the move that led here: # if that decided the game, or else + for check.
// The caller says whether there is a legal move, which it usually knows.
func (p *Position) Mark(canMove bool) string {
	switch {
	case !canMove && p.Outcome().Winner != engine.Nobody:
		return "#"
	case p.InCheck():
		return "+"
	}
	return ""
}

// appendOrigin adds as much of the move's first square as tells it from its rivals.
func appendOrigin(b []byte, m Move, legal []Move) []byte {
	var rivals Bitboard
	for _, other := range legal {
		if other != m && (other^m)&^fromBits == 0 {
			rivals |= other.From().Bit()
		}
	}
	switch from := m.From(); {
	case rivals == 0:
		return b
	case rivals&(fileA<<from.File()) == 0:
		return append(b, 'a'+byte(from.File()))
	case rivals&(rank1<<(8*from.Rank())) == 0:
		return append(b, '1'+byte(from.Rank()))
	default:
		return from.appendTo(b)
	}
}
