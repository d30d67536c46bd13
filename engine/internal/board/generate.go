package board

// Generate fills the list with the legal moves.
func (p *Position) Generate(l *MoveList) {
	var r restraints
	p.restrain(&r)
	ours, occupied, step := p.Army(p.turn), p.Occupied(), forward(p.turn)
	l.count = 0

	pawns := p.pawnTargets(&r)
	l.addPawns(pawns.west, step-1)
	l.addPawns(pawns.east, step+1)
	l.addPawns(pawns.single, step)
	l.addPawns(pawns.double, 2*step)
	for b := p.enPassantCaptors(); b != 0; b = b.Rest() {
		l.add(newMove(Pawn, b.First(), p.enPassant) | flagEnPassant)
	}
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
	l.addAll(King, r.king, p.kingTargets(r.king))
	for b := p.castlingRooks(&r); b != 0; b = b.Rest() {
		l.add(newMove(King, r.king, b.First()) | flagCastle)
	}
}

func (p *Position) queenOr(role Role, s Square) Role {
	if p.byRole[Queen].Has(s) {
		return Queen
	}
	return role
}

// CountMoves is the number of moves that Generate would list, found without listing them.
func (p *Position) CountMoves() int {
	var r restraints
	p.restrain(&r)
	ours, occupied := p.Army(p.turn), p.Occupied()

	pawns := p.pawnTargets(&r)
	n := (pawns.single | pawns.double).Count() + pawns.west.Count() + pawns.east.Count()
	if (pawns.single|pawns.west|pawns.east)&backRanks != 0 {
		n += 3 * ((pawns.single & backRanks).Count() + (pawns.west & backRanks).Count() + (pawns.east & backRanks).Count())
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
	return n + p.enPassantCaptors().Count() + p.kingTargets(r.king).Count() + p.castlingRooks(&r).Count()
}

// Moves lists the legal moves in a new slice. Hot paths use Generate.
func (p *Position) Moves() []Move {
	var l MoveList
	p.Generate(&l)
	return append([]Move(nil), l.All()...)
}
