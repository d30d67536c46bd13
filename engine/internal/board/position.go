package board

import (
	"encoding/binary"
	"slices"

	"rookery/engine"
)

// A Position is copied to make a move, never unmade. It holds no pointer and is comparable.
type Position struct {
	bySide    [2]Bitboard
	byRole    [8]Bitboard // eight slots, so that a mask replaces the bounds check
	castling  Bitboard    // the rooks that may still castle
	plies     uint32      // since the game began
	quiet     uint16      // plies since a capture or a pawn move
	turn      engine.Side
	enPassant Square
	variant   Variant

	checks   [2]uint8 // given by each side
	pockets  [2]Pocket
	promoted Bitboard // the pieces that would be pocketed as pawns
}

// Variant is the game whose rules the position follows.
func (p *Position) Variant() Variant { return p.variant }

// Turn is the side to move.
func (p *Position) Turn() engine.Side { return p.turn }

// QuietPlies counts the plies since the last capture or pawn move.
func (p *Position) QuietPlies() int { return int(p.quiet) }

// MoveNumber is the number that a score sheet gives the next move.
func (p *Position) MoveNumber() int { return int(p.plies/2) + 1 }

// Occupied holds the squares of all pieces.
func (p *Position) Occupied() Bitboard { return p.bySide[0] | p.bySide[1] }

// Army holds the squares of one side's pieces.
func (p *Position) Army(s engine.Side) Bitboard { return p.bySide[s&1] }

// All holds the squares of both sides' pieces of one role.
func (p *Position) All(r Role) Bitboard { return p.byRole[r&7] }

// King is the square of a side's king, or NoSquare.
func (p *Position) King(s engine.Side) Square { return (p.byRole[King] & p.Army(s)).First() }

// At is the piece on a square.
func (p *Position) At(s Square) Piece {
	for role := Pawn; role <= King; role++ {
		if p.byRole[role].Has(s) {
			return Piece{engine.Side(p.bySide[engine.Black] >> s & 1), role}
		}
	}
	return Piece{}
}

// CastlingRooks holds the rooks that keep their right to castle.
func (p *Position) CastlingRooks() Bitboard { return p.castling }

// CastlesAsUsual reports that every right to castle is one that standard chess could have.
func (p *Position) CastlesAsUsual() bool {
	for b := p.castling; b != 0; b = b.Rest() {
		if !(fileA | fileH).Has(b.First()) || !p.byRole[King].Has(b.First()&56|4) {
			return false
		}
	}
	return true
}

// Victim is the square of the piece that a move captures, or NoSquare.
func (p *Position) Victim(m Move) Square {
	switch {
	case m&flagEnPassant != 0:
		return m.To() ^ 8
	case p.Army(p.turn.Other()).Has(m.To()):
		return m.To()
	}
	return NoSquare
}

func (p *Position) put(piece Piece, s Square) {
	p.bySide[piece.Side] |= s.Bit()
	p.byRole[piece.Role] |= s.Bit()
}

func (p *Position) clear(squares Bitboard) {
	p.bySide[engine.White] &^= squares
	p.bySide[engine.Black] &^= squares
	p.castling &^= squares
	for role := Pawn; role <= King; role++ {
		p.byRole[role] &^= squares
	}
}

// Pass hands the turn over. No rule allows that alone, but a search asks what it would cost.
func (p *Position) Pass() {
	p.turn, p.enPassant = p.turn.Other(), NoSquare
	p.plies++
	p.quiet++
}

func (p *Position) straightSliders() Bitboard { return p.byRole[Rook] | p.byRole[Queen] }
func (p *Position) diagonalSliders() Bitboard { return p.byRole[Bishop] | p.byRole[Queen] }

// Attackers holds those of a side's pieces among the occupied squares that attack a square.
func (p *Position) Attackers(s Square, by engine.Side, occupied Bitboard) Bitboard {
	s &= 63
	return p.Army(by) & occupied & (knightTable[s]&p.byRole[Knight] |
		kingTable[s]&p.byRole[King] |
		pawnTable[by.Other()&1][s]&p.byRole[Pawn] |
		rookAttacks(s, occupied)&p.straightSliders() |
		bishopAttacks(s, occupied)&p.diagonalSliders())
}

// play makes a move as standard chess does.
func (p *Position) play(m Move) {
	us, them := p.turn&1, p.turn.Other()&1
	from, to, role := m.From().Bit(), m.To().Bit(), m.Role()
	p.Pass()
	p.castling &^= from | to
	if role == King {
		p.castling &^= homeRank(us)
		if m.IsCastle() {
			king, rook := m.CastleTargets()
			p.byRole[King] = p.byRole[King]&^from | king.Bit()
			p.byRole[Rook] = p.byRole[Rook]&^to | rook.Bit()
			p.bySide[us] = p.bySide[us]&^(from|to) | king.Bit() | rook.Bit()
			return
		}
	}
	if p.bySide[them]&to != 0 {
		p.quiet = 0
		p.bySide[them] ^= to
		for r := Pawn; r <= King; r++ {
			p.byRole[r] &^= to
		}
	}
	p.bySide[us] ^= from | to
	p.byRole[role] ^= from | to
	if role == Pawn {
		p.finishPawnMove(m)
	}
}

func (p *Position) finishPawnMove(m Move) {
	p.quiet = 0
	switch {
	case m.From()^m.To() == 16 && !backRanks.Has(m.From()):
		p.enPassant = m.To() ^ 8
	case m.Promotion() != NoRole:
		p.byRole[Pawn] ^= m.To().Bit()
		p.byRole[m.Promotion()] |= m.To().Bit()
	case m&flagEnPassant != 0:
		victim := (m.To() ^ 8).Bit()
		p.byRole[Pawn] ^= victim
		p.bySide[p.turn&1] ^= victim
	}
}

// EnPassantSquare is the en passant square if the capture is legal. Only then does it tell positions apart.
func (p *Position) EnPassantSquare() Square {
	if p.enPassantNeighbours() != 0 && slices.ContainsFunc(p.Moves(), Move.isEnPassant) {
		return p.enPassant
	}
	return NoSquare
}

// Repeats reports whether two positions are the same under the repetition rules.
func (p *Position) Repeats(q *Position) bool {
	return p.bySide == q.bySide && p.byRole == q.byRole && p.turn == q.turn &&
		p.castling == q.castling && p.checks == q.checks && p.pockets == q.pockets && p.promoted == q.promoted &&
		(p.enPassant == q.enPassant || p.EnPassantSquare() == q.EnPassantSquare())
}

// AppendState appends the position's canonical bytes.
func (p *Position) AppendState(b []byte) []byte {
	b = binary.BigEndian.AppendUint64(b, uint64(p.bySide[engine.White]))
	for role := Pawn; role <= King; role++ {
		b = binary.BigEndian.AppendUint64(b, uint64(p.byRole[role]))
	}
	b = binary.BigEndian.AppendUint64(b, uint64(p.castling))
	b = append(b, byte(p.turn), byte(p.EnPassantSquare()))
	b = binary.BigEndian.AppendUint16(b, p.quiet)
	b = binary.BigEndian.AppendUint32(b, p.plies)
	switch p.variant {
	case Crazyhouse:
		b = append(append(b, p.pockets[engine.White][Pawn:]...), p.pockets[engine.Black][Pawn:]...)
		b = binary.BigEndian.AppendUint64(b, uint64(p.promoted))
	case ThreeCheck:
		b = append(b, p.checks[:]...)
	}
	return b
}
