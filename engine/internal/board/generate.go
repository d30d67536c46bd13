package board

// Generate fills the list with the legal moves.
func (p *Position) Generate(l *MoveList) {
	l.count = 0
	p.generate(l)
}

// CountMoves is the number of moves that Generate would list, found without listing them.
func (p *Position) CountMoves() int { return p.generate(nil) }

// Moves lists the legal moves in a new slice. Hot paths use Generate.
func (p *Position) Moves() []Move {
	var l MoveList
	p.Generate(&l)
	return append([]Move(nil), l.All()...)
}

// Each of the functions below counts some moves, and adds them to the list unless that is nil.

func (p *Position) addOrthodox(l *MoveList, r *restraints) int {
	n := p.addMen(l, r, Queen) + l.addAll(King, r.king, p.kingTargets(r.king))
	if p.enPassant != NoSquare {
		n += p.addEnPassant(l, p.enPassantCaptors())
	}
	for b := p.castling & homeRank(p.turn); b != 0 && r.checkers == 0; b = b.Rest() {
		if m := newMove(King, r.king, b.First()) | flagCastle; p.castlingPathClear(m) && p.castlingPathSafe(m) {
			n += l.add(m)
		}
	}
	return n
}

// addMen is for all but kings and en passant. A pawn may become anything from a knight to the highest role.
func (p *Position) addMen(l *MoveList, r *restraints, highest Role) int {
	if l == nil {
		return p.countMen(r, highest)
	}
	ours, occupied, step, before := p.Army(p.turn), p.Occupied(), forward(p.turn), l.count
	pawns := p.pawnTargets(r)
	l.addPawns(pawns.west, step-1, highest)
	l.addPawns(pawns.east, step+1, highest)
	l.addPawns(pawns.single, step, highest)
	l.addPawns(pawns.double, 2*step, highest)
	for b := p.byRole[Knight] & ours &^ (r.straightPins | r.diagonalPins); b != 0; b = b.Rest() {
		l.addAll(Knight, b.First(), knightTable[b.First()&63]&r.targets)
	}
	for b := p.diagonalSliders() & ours &^ r.straightPins; b != 0; b = b.Rest() {
		from := b.First()
		l.addAll(p.queenOr(Bishop, from), from, bishopAttacks(from, occupied)&r.along(r.diagonalPins, from))
	}
	for b := p.straightSliders() & ours &^ r.diagonalPins; b != 0; b = b.Rest() {
		from := b.First()
		l.addAll(p.queenOr(Rook, from), from, rookAttacks(from, occupied)&r.along(r.straightPins, from))
	}
	return l.count - before
}

// countMen is where perft spends its time, so it has no list to think of.
func (p *Position) countMen(r *restraints, highest Role) int {
	ours, occupied := p.Army(p.turn), p.Occupied()
	pawns := p.pawnTargets(r)
	n := (pawns.single | pawns.double).Count() + pawns.west.Count() + pawns.east.Count()
	if (pawns.single|pawns.west|pawns.east)&backRanks != 0 {
		n += int(highest-Knight) *
			((pawns.single & backRanks).Count() + (pawns.west & backRanks).Count() + (pawns.east & backRanks).Count())
	}
	for b := p.byRole[Knight] & ours &^ (r.straightPins | r.diagonalPins); b != 0; b = b.Rest() {
		n += (knightTable[b.First()&63] & r.targets).Count()
	}
	for b := p.diagonalSliders() & ours &^ r.straightPins; b != 0; b = b.Rest() {
		n += (bishopAttacks(b.First(), occupied) & r.along(r.diagonalPins, b.First())).Count()
	}
	for b := p.straightSliders() & ours &^ r.diagonalPins; b != 0; b = b.Rest() {
		n += (rookAttacks(b.First(), occupied) & r.along(r.straightPins, b.First())).Count()
	}
	return n
}

func (p *Position) addEnPassant(l *MoveList, captors Bitboard) (n int) {
	for ; captors != 0; captors = captors.Rest() {
		n += l.add(newMove(Pawn, captors.First(), p.enPassant) | flagEnPassant)
	}
	return n
}

func (p *Position) queenOr(role Role, s Square) Role {
	if p.byRole[Queen].Has(s) {
		return Queen
	}
	return role
}
