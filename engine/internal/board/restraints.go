package board

import "rookery/engine"

// restraints is what checks and pins leave to the side to move, worked out once for a position.
type restraints struct {
	king         Square
	checkers     Bitboard
	targets      Bitboard // where a piece other than the king may land
	straightPins Bitboard // the lines from the king to each pinning rook or queen
	diagonalPins Bitboard
}

func (p *Position) restrain(r *restraints) {
	ours, theirs := p.Army(p.turn), p.Army(p.turn.Other())
	king := p.King(p.turn) & 63
	r.king = king
	r.checkers = theirs & (knightTable[king]&p.byRole[Knight] | pawnTable[p.turn&1][king]&p.byRole[Pawn])
	r.straightPins = r.pins(rookRays[king]&theirs&p.straightSliders(), ours, theirs)
	r.diagonalPins = r.pins(bishopRays[king]&theirs&p.diagonalSliders(), ours, theirs)
	switch {
	case r.checkers == 0:
		r.targets = ^ours
	case r.checkers.Rest() == 0:
		r.targets = r.checkers | Between(king, r.checkers.First())
	default:
		r.targets = 0
	}
}

// pins gives the lines on which the snipers pin a piece, and notes the snipers that give check.
func (r *restraints) pins(snipers, ours, theirs Bitboard) (lines Bitboard) {
	for ; snipers != 0; snipers = snipers.Rest() {
		line := Between(r.king, snipers.First())
		switch shield := line & (ours | theirs); {
		case shield == 0:
			r.checkers |= snipers.First().Bit()
		case shield.Rest() == 0 && shield&ours != 0:
			lines |= line | snipers.First().Bit()
		}
	}
	return lines
}

// along is where a slider may go that moves on the kind of line that pins holds.
func (r *restraints) along(pins Bitboard, from Square) Bitboard {
	if pins.Has(from) {
		return r.targets & pins
	}
	return r.targets
}

// pawnTargets holds the squares that pawns reach, by kind of step. En passant is apart.
type pawnTargets struct{ single, double, west, east Bitboard }

func (p *Position) pawnTargets(r *restraints) pawnTargets {
	pawns, empty, step := p.byRole[Pawn]&p.Army(p.turn), ^p.Occupied(), forward(p.turn)
	pushers, captors := pawns&^r.diagonalPins, pawns&^r.straightPins
	single := empty & ((pushers &^ r.straightPins).shift(step) | (pushers&r.straightPins).shift(step)&r.straightPins)
	free, pinned := captors&^r.diagonalPins, captors&r.diagonalPins
	prey := p.Army(p.turn.Other()) & r.targets
	return pawnTargets{
		single: single & r.targets,
		double: (single & launchRanks(p.turn)).shift(step) & empty & r.targets,
		west:   prey & ((free &^ fileA).shift(step-1) | (pinned&^fileA).shift(step-1)&r.diagonalPins),
		east:   prey & ((free &^ fileH).shift(step+1) | (pinned&^fileH).shift(step+1)&r.diagonalPins),
	}
}

// launchRanks are those from which a pawn that has just stepped may step again.
func launchRanks(s engine.Side) Bitboard { return rank1 * 0x0101 << (8 + 32*(s&1)) }

// enPassantNeighbours holds the pawns that could capture in passing if no king mattered.
func (p *Position) enPassantNeighbours() Bitboard {
	if p.enPassant == NoSquare {
		return 0
	}
	return pawnTable[p.turn.Other()&1][p.enPassant&63] & p.byRole[Pawn] & p.Army(p.turn)
}

// enPassantCaptors tries each capture on the board, because it empties two squares and pins do not cover that.
func (p *Position) enPassantCaptors() (captors Bitboard) {
	them := p.turn.Other()
	for b := p.enPassantNeighbours(); b != 0; b = b.Rest() {
		after := p.Occupied() ^ b.First().Bit() ^ p.enPassant.Bit() ^ (p.enPassant ^ 8).Bit()
		if p.Attackers(p.King(p.turn), them, after) == 0 {
			captors |= b.First().Bit()
		}
	}
	return captors
}

func (p *Position) kingTargets(king Square) (safe Bitboard) {
	// Without the king on the board, a slider's check reaches the square behind him too.
	occupied := p.Occupied() ^ king.Bit()
	for b := kingTable[king&63] &^ p.Army(p.turn); b != 0; b = b.Rest() {
		if p.Attackers(b.First(), p.turn.Other(), occupied) == 0 {
			safe |= b.First().Bit()
		}
	}
	return safe
}

func (p *Position) castlingPathClear(m Move) bool {
	king, rook := m.CastleTargets()
	path := Between(m.From(), king) | king.Bit() | Between(m.To(), rook) | rook.Bit()
	return path&p.Occupied()&^m.From().Bit()&^m.To().Bit() == 0
}

func (p *Position) castlingPathSafe(m Move) bool {
	king, _ := m.CastleTargets()
	// In Chess960 the castling rook may be all that shields the king's destination.
	occupied := p.Occupied() ^ m.From().Bit() ^ m.To().Bit()
	for b := Between(m.From(), king) | king.Bit(); b != 0; b = b.Rest() {
		if p.Attackers(b.First(), p.turn.Other(), occupied) != 0 {
			return false
		}
	}
	return true
}
