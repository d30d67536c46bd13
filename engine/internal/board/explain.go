package board

import (
	"rookery/engine/message"
)

// whyIllegal names the rule that keeps a spec from matching any legal move.
func (p *Position) whyIllegal(w moveSpec) message.Message {
	if w.drop {
		return p.whyNoDrop(w)
	}
	pieces := w.origins & p.Army(p.turn)
	if w.role != NoRole {
		pieces &= p.byRole[w.role]
	}
	var able Bitboard
	for b := pieces; b != 0; b = b.Rest() {
		if p.reach(b.First()).Has(w.to) {
			able |= b.First().Bit()
		}
	}
	switch named := w.origins.Count() == 1; {
	case named && w.origins&p.Occupied() == 0:
		return message.New("there is no piece on %v", w.origins.First())
	case named && w.origins&p.Army(p.turn) == 0:
		return message.New("the piece on %v is %s's, and it is %s's turn",
			w.origins.First(), p.turn.Other().Name(), p.turn.Name())
	case p.Army(p.turn).Has(w.to):
		return message.New("%s's own %v is on %v", p.turn.Name(), p.At(w.to).Role.Name(), w.to)
	case able == 0 && pieces.Count() == 1:
		return message.New("the %v on %v cannot go to %v", p.At(pieces.First()).Role.Name(), pieces.First(), w.to)
	case able == 0:
		return message.New("no such %v can go to %v", w.role.Name(), w.to)
	case w.promotion != NoRole && (able&p.byRole[Pawn] == 0 || !backRanks.Has(w.to)):
		return message.New("only a pawn that reaches the last rank is promoted")
	case w.promotion == Pawn || w.promotion == King && p.variant != Antichess:
		return message.New("a pawn becomes a queen, rook, bishop or knight")
	}
	return allRules[p.variant].objection(*p, able.First(), w.to)
}

func (p *Position) whyNoDrop(w moveSpec) message.Message {
	switch {
	case p.variant != Crazyhouse:
		return message.New("pieces are dropped only in crazyhouse")
	case w.role == King || p.pockets[p.turn][w.role] == 0:
		return message.New("%s has no %v in the pocket", p.turn.Name(), w.role.Name())
	case p.Occupied().Has(w.to):
		return message.New("%v is not empty", w.to)
	case w.role == Pawn && backRanks.Has(w.to):
		return message.New("a pawn is not dropped on the first or last rank")
	}
	return standard{}.objection(*p, NoSquare, w.to)
}

// reach holds the squares that the piece on s could go to if check did not matter.
func (p *Position) reach(s Square) Bitboard {
	piece, empty := p.At(s), ^p.Occupied()
	attacks := Attacks(piece, s, ^empty)
	if piece.Role != Pawn {
		return attacks
	}
	prey := ^empty
	if p.enPassant != NoSquare {
		prey |= p.enPassant.Bit()
	}
	step := forward(piece.Side)
	single := s.Bit().shift(step) & empty
	return attacks&prey | single | (single&launchRanks(piece.Side)).shift(step)&empty
}

func (p *Position) whyNoCastling(kingside bool) message.Message {
	switch rook := p.castling & p.wing(p.turn, kingside); {
	case p.variant == Antichess || p.variant == RacingKings:
		return message.New("this game has no castling")
	case rook == 0:
		return message.New("%s has no right to castle on that side", p.turn.Name())
	case p.InCheck():
		return message.New("a king cannot castle out of check")
	case !p.castlingPathClear(newMove(King, p.King(p.turn), rook.First())):
		return message.New("a piece is in the way of castling")
	}
	return message.New("a king cannot castle through or into check")
}
