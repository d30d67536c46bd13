package tavreli

import (
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// A moveList holds a position's moves without allocating. Each piece can be the lowest that moves, under a helgi with
// 35 squares. Its method says how many moves it adds. On a nil list it only counts.
type moveList struct {
	moves [35*maxPieces + 2]move
	count int
}

func (l *moveList) all() []move { return l.moves[:l.count] }

func (l *moveList) add(from Square, count uint8, targets board.Bitboard) int {
	for b := targets; l != nil && b != 0; b = b.Rest() {
		l.moves[l.count] = move{from, b.First(), count}
		l.count++
	}
	return targets.Count()
}

func (p *position) moves() []move {
	var l moveList
	p.generate(&l)
	return append([]move(nil), l.all()...)
}

// generate counts the legal moves, and fills the list with them unless it is nil.
func (p *position) generate(l *moveList) int {
	if l != nil {
		l.count = 0
	}
	magus, occupied, checkers := p.magus(p.turn), p.occupied(), p.checkers(p.turn)
	n := p.addMagus(l, magus) + p.addPassing(l)
	allowed := ^p.byKind[Magus]
	switch {
	case checkers == 0:
		n += p.addCastling(l, magus)
	case checkers.Rest() == 0:
		allowed = checkers | board.Between(magus, checkers.First())
	default:
		return n
	}
	pinned, pinLines := p.pins(magus)
	for b := p.bySide[p.turn&1] &^ magus.Bit(); b != 0; b = b.Rest() {
		from := b.First()
		targets, height, at := p.destinations(from)&allowed, p.heights[from], p.tops[from]
		// What stays behind keeps any line closed, but may itself attack. Then the moving part has to come between.
		for count := uint8(1); count < height; count++ {
			at = p.below[at%maxPieces]
			if left := p.pieces[at%maxPieces].onTopOf(from); left.Side() != p.turn &&
				left.attacks(from, occupied).Has(magus) {
				n += l.add(from, count, targets&board.Between(from, magus))
			} else {
				n += l.add(from, count, targets)
			}
		}
		if pinned.Has(from) {
			targets &= pinLines & (board.Between(magus, from) | beyond(magus, from, pinLines))
		}
		n += l.add(from, height, targets)
	}
	return n
}

// beyond holds those of the squares that lie past one square, as seen from another.
func beyond(origin, through Square, squares board.Bitboard) (found board.Bitboard) {
	for ; squares != 0; squares = squares.Rest() {
		if board.Between(origin, squares.First()).Has(through) {
			found |= squares.First().Bit()
		}
	}
	return found
}

// pins gives the towers that alone shield the magus, and the lines from him to each of the towers that pin them.
func (p *position) pins(magus Square) (pinned, lines board.Bitboard) {
	snipers := p.bySide[p.turn.Other()&1] &
		(reach(board.Rook, magus, 0)&p.straightSliders() | reach(board.Bishop, magus, 0)&p.diagonalSliders())
	for ; snipers != 0; snipers = snipers.Rest() {
		line := board.Between(magus, snipers.First())
		if shield := line & p.occupied(); shield.Count() == 1 {
			pinned, lines = pinned|shield, lines|line|snipers.First().Bit()
		}
	}
	return pinned, lines
}

// destinations is where a tower's top piece could go if no magus mattered. En passant and castling are apart.
func (p *position) destinations(from Square) board.Bitboard {
	piece := p.top(from)
	attacks := piece.attacks(from, p.occupied())
	if piece.Kind() != Warrior {
		return attacks
	}
	side := piece.Side()
	theirs, next := p.bySide[side.Other()], ahead(side, from)
	steps := next.Bit() &^ theirs
	if piece&hasRight != 0 && steps != 0 {
		steps |= ahead(side, next).Bit() &^ theirs
	}
	return steps | attacks&theirs
}

func (p *position) addMagus(l *moveList, magus Square) (n int) {
	safe := func(occupied board.Bitboard) (squares board.Bitboard) {
		for b := reach(board.King, magus, 0); b != 0; b = b.Rest() {
			if p.attackers(b.First(), p.turn.Other(), occupied) == 0 {
				squares |= b.First().Bit()
			}
		}
		return squares
	}
	height, occupied := p.heights[magus&63], p.occupied()
	if height > 1 {
		screened := safe(occupied)
		for count := uint8(1); count < height; count++ {
			if left := p.pieces[p.slotAt(magus, count)].onTopOf(magus); left.Side() == p.turn {
				n += l.add(magus, count, screened)
			} else {
				n += l.add(magus, count, screened&^left.attacks(magus, occupied))
			}
		}
	}
	return n + l.add(magus, height, safe(occupied^magus.Bit()))
}

// addPassing tries each capture on a copy, because it changes three squares.
func (p *position) addPassing(l *moveList) (n int) {
	if p.skipped == noSquare {
		return 0
	}
	captors := board.Attacks(board.Piece{Side: p.turn.Other(), Role: board.Pawn}, p.skipped, 0) &
		p.byKind[Warrior] & p.bySide[p.turn&1]
	for ; captors != 0; captors = captors.Rest() {
		for count := range p.heights[captors.First()] {
			after := *p
			after.play(move{captors.First(), p.skipped, count + 1})
			if after.checkers(p.turn) == 0 {
				n += l.add(captors.First(), count+1, p.skipped.Bit())
			}
		}
	}
	return n
}

func castling(magus Square, kingside bool) move {
	if kingside {
		return move{magus, magus + 2, 1}
	}
	return move{magus, magus - 2, 1}
}

func (p *position) addCastling(l *moveList, magus Square) (n int) {
	for _, kingside := range [...]bool{true, false} {
		if m := castling(magus, kingside); magus == 4+56*Square(p.turn) && p.castlingFault(m) == "" {
			n += l.add(magus, 1, m.to.Bit())
		}
	}
	return n
}

// castlingFault says why a magus who is at home and not in check may not castle, or is empty.
func (p *position) castlingFault(m move) string {
	partner := champion(m)
	switch height := p.heights[partner.from]; {
	case height == 0 || p.pieces[p.slotAt(partner.from, height-1)] != newPiece(p.turn, Champion)|hasRight:
		return message.Fixed("the magus or that champion has left his square")
	case height > 1:
		return message.Fixed("the champion is covered")
	case board.Between(m.from, partner.from)&p.occupied() != 0:
		return message.Fixed("the squares between the magus and the champion are not empty")
	case p.attackers(partner.to, p.turn.Other(), p.occupied())|p.attackers(m.to, p.turn.Other(), p.occupied()) != 0:
		return message.Fixed("the magus cannot castle through or into check")
	}
	return ""
}

// A perftFrame is the working space of one ply.
type perftFrame struct {
	moves moveList
	next  position
}

func (p *position) perft(frames []perftFrame) (paths uint64) {
	if len(frames) == 0 {
		return uint64(p.generate(nil))
	}
	f := &frames[0]
	p.generate(&f.moves)
	for _, m := range f.moves.all() {
		f.next = *p
		f.next.play(m)
		paths += f.next.perft(frames[1:])
	}
	return paths
}
