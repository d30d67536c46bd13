package chess

import "rookery/engine/internal/board"

// MayPremove reports whether a piece might be able to go between two squares once the opponent has moved.
func (g *Game) MayPremove(piece Piece, from, to Square) bool {
	if from > NoSquare {
		return piece.Role != Pawn || to.Rank()%7 != 0
	}
	if _, _, castles := g.PremoveCastles(piece, from, to); castles || board.Attacks(piece, from, 0).Has(to) {
		return true
	}
	ahead, unmoved := (to.Rank()-from.Rank())*(1-2*int(piece.Side)), from.Rank()^(7*int(piece.Side)) <= 1
	return piece.Role == Pawn && from.File() == to.File() && (ahead == 1 || ahead == 2 && unmoved)
}

// PremoveCastles reports whether sending a piece between two squares means castling, by the rights that
// remain, and how the king and the rook would go.
func (g *Game) PremoveCastles(piece Piece, from, to Square) (king, rook Slide, castles bool) {
	if piece.Role != King || from != g.position.King(piece.Side) {
		return king, rook, false
	}
	for rooks := g.position.CastlingRooks() & g.position.Army(piece.Side); rooks != 0; rooks = rooks.Rest() {
		king, rook = Slide{From: from}, Slide{From: rooks.First()}
		king.To, rook.To = board.CastleTargets(king.From, rook.From)
		if to == rook.From || to == king.To && from.Distance(to) > 1 {
			return king, rook, true
		}
	}
	return Slide{}, Slide{}, false
}
