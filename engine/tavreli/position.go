package tavreli

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

const maxPieces = 32

// A slot is a piece's place in the position's arrays, which it keeps for the whole game.
type slot uint8

// A position is copied to make a move. Each tower is a list from its top down, so a move of any height relinks two pieces.
type position struct {
	// Both hold the towers by their top pieces.
	bySide [2]board.Bitboard
	byKind [8]board.Bitboard

	heights [noSquare]uint8
	tops    [noSquare]slot
	below   [maxPieces]slot // meaningless for a piece at the bottom
	pieces  [maxPieces]Piece

	plies   uint32
	quiet   uint16
	turn    engine.Side
	skipped Square // by a double step just made, if that square is empty
}

// A move takes the top pieces of a tower. In castling, the magus takes two steps.
type move struct {
	from, to Square
	count    uint8
}

func (p *position) occupied() board.Bitboard { return p.bySide[0] | p.bySide[1] }

func (p *position) magus(side engine.Side) Square {
	return (p.byKind[Magus] & p.bySide[side&1]).First()
}

func (p *position) top(s Square) Piece { return p.pieces[p.tops[s&63]%maxPieces] }

// slotAt is that of the piece with depth others on top of it.
func (p *position) slotAt(s Square, depth uint8) slot {
	at := p.tops[s&63]
	for range depth {
		at = p.below[at%maxPieces]
	}
	return at % maxPieces
}

func (p *position) tower(s Square) []Piece {
	pieces := make([]Piece, p.heights[s])
	for depth := range p.heights[s] {
		pieces[depth] = p.pieces[p.slotAt(s, depth)]
	}
	return pieces
}

// cover makes a tower's top piece inactive, and uncover makes it active.
func (p *position) cover(s Square) {
	piece := p.top(s)
	p.bySide[piece.Side()] &^= s.Bit()
	p.byKind[piece.Kind()] &^= s.Bit()
}

func (p *position) uncover(s Square) {
	piece := p.top(s).onTopOf(s)
	p.pieces[p.tops[s&63]%maxPieces] = piece
	p.bySide[piece.Side()] |= s.Bit()
	p.byKind[piece.Kind()] |= s.Bit()
}

// carry is all of a move but its effect on the turn.
func (p *position) carry(m move) {
	from, to := m.from&63, m.to&63
	head, foot := p.tops[from], p.slotAt(from, m.count-1)
	p.cover(from)
	p.pieces[foot] &^= hasRight
	if p.heights[from] -= m.count; p.heights[from] > 0 {
		p.tops[from] = p.below[foot]
		p.uncover(from)
	}
	if p.heights[to] > 0 {
		p.cover(to)
		p.below[foot] = p.tops[to]
		p.pieces[p.tops[to]%maxPieces] &^= isPromoted
	}
	p.tops[to], p.heights[to] = head, p.heights[to]+m.count
	p.uncover(to)
}

func (p *position) castles(m move) bool {
	return p.byKind[Magus].Has(m.from) && m.from.Distance(m.to) == 2
}

func (p *position) takesInPassing(m move) bool {
	return m.to == p.skipped && p.byKind[Warrior].Has(m.from) && m.from.File() != m.to.File()
}

// champion gives the champion's part in castling.
func champion(castling move) move {
	from := castling.to&56 | 7*(castling.to&4>>2)
	return move{from, (castling.from + castling.to) / 2, 1}
}

// play makes a move that is legal, or would be but for the mover's magus.
func (p *position) play(m move) {
	kind, skipped := p.top(m.from).Kind(), noSquare
	p.quiet++
	if kind == Warrior || p.bySide[p.turn.Other()&1].Has(m.to) {
		p.quiet = 0
	}
	switch {
	case p.takesInPassing(m):
		// A warrior with the right to step twice has nothing under him, so he made the step alone.
		p.carry(move{m.to ^ 8, m.to, 1})
	case kind == Warrior && m.from^m.to == 16 && m.from.Distance(m.to) == 2 && p.heights[ahead(p.turn, m.from)] == 0:
		skipped = ahead(p.turn, m.from)
	case kind == Magus:
		if p.castles(m) {
			p.carry(champion(m))
		}
		p.forfeitCastling()
	}
	p.carry(m)
	p.turn, p.skipped = p.turn.Other(), skipped
	p.plies++
}

func (p *position) forfeitCastling() {
	champion := newPiece(p.turn, Champion)
	for i, piece := range p.pieces {
		if piece == champion|hasRight {
			p.pieces[i] = champion
		}
	}
}

func (p *position) straightSliders() board.Bitboard {
	return p.byKind[Champion] | p.byKind[Prince] | p.byKind[Helgi]
}

func (p *position) diagonalSliders() board.Bitboard {
	return p.byKind[Archer] | p.byKind[Prince] | p.byKind[Helgi]
}

func reach(role board.Role, s Square, occupied board.Bitboard) board.Bitboard {
	return board.Attacks(board.Piece{Role: role}, s, occupied)
}

func (p *position) attackers(s Square, by engine.Side, occupied board.Bitboard) board.Bitboard {
	return p.bySide[by&1] & (reach(board.Knight, s, 0)&(p.byKind[Rider]|p.byKind[Helgi]) |
		reach(board.King, s, 0)&p.byKind[Magus] |
		board.Attacks(board.Piece{Side: by.Other(), Role: board.Pawn}, s, 0)&p.byKind[Warrior] |
		reach(board.Rook, s, occupied)&p.straightSliders() |
		reach(board.Bishop, s, occupied)&p.diagonalSliders())
}

func (p *position) checkers(side engine.Side) board.Bitboard {
	return p.attackers(p.magus(side), side.Other(), p.occupied())
}

// An identity is what the rule of repetition compares.
type identity struct {
	occupied board.Bitboard
	pieces   [maxPieces]Piece // tower by tower, each from the top
	bottoms  uint32           // a bit for the last piece of each
	turn     engine.Side
	passing  Square
}

func (p *position) identity() identity {
	id, n := identity{occupied: p.occupied(), turn: p.turn, passing: p.passing()}, 0
	for b := id.occupied; b != 0; b = b.Rest() {
		for at, left := p.tops[b.First()], p.heights[b.First()]; left > 0; at, left = p.below[at], left-1 {
			id.pieces[n] = p.pieces[at]
			n++
		}
		id.bottoms |= 1 << (n - 1)
	}
	return id
}

// passing is the skipped square, if a capture there is legal.
func (p *position) passing() Square {
	if p.addPassing(nil) == 0 {
		return noSquare
	}
	return p.skipped
}
