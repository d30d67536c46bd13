package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// A reach bounds all the future of a position: no piece ever stands or strikes outside it.
//
// It starts by assuming that nothing moves or is captured, and drops each assumption that the
// remaining ones do not bear out. What is left holds while the game goes on,
// because no move can be the first to break it.
type reach struct {
	p      *board.Position
	walls  squares // the pieces that never move and are never captured
	steady squares // the pawns that never capture and are never captured
	armies [2]armyReach
}

type armyReach struct {
	guarded squares // attacked by the side's walls, and so closed to the other king
	king    squares // where the king may stand
	finals  squares // where he may capture, but only as the last move of the game
	men     squares // where the other pieces and the pawns may stand
	runs    squares // where the pawns may stand before they first capture
	strays  squares // where they may stand after that
	attacks squares // what the men may attack
}

// lockedOut reports that the pieces can never get to where they would form a mate.
// A reach does not allow for castling or for en passant at once: the searches play on until those rights are gone.
func lockedOut(p *board.Position, winner engine.Side, b *budget) bool {
	if hasSpecialRight(p) {
		return false
	}
	r := reach{p: p, walls: p.Occupied(), steady: p.All(board.Pawn)}
	return r.fixpoint(b) && !r.allowsMate(winner, b)
}

func hasSpecialRight(p *board.Position) bool {
	return p.CastlingRooks() != 0 || p.EnPassantSquare() != board.NoSquare
}

// fixpoint drops assumptions until a whole round changes nothing. It gives up if a pawn may promote.
func (r *reach) fixpoint(b *budget) bool {
	for b.spend(roundCost) {
		before := *r
		for side := range engine.Nobody {
			r.armies[side.Other()].guarded = r.guardedBy(side.Other())
			r.freeMovers(side)
		}
		for side := range engine.Nobody {
			r.spread(side)
			if (r.armies[side].runs|r.armies[side].strays)&backRanks != 0 {
				return false
			}
			r.allowCaptures(side)
		}
		if *r == before {
			return true
		}
	}
	return false
}

func (r *reach) pieces(side engine.Side, role board.Role) squares {
	return r.p.Army(side) & r.p.All(role)
}

func (r *reach) guardedBy(side engine.Side) squares {
	guarded := pawnAttacks(side, r.pieces(side, board.Pawn)&r.walls)
	for role := board.Knight; role <= board.King; role++ {
		if fixed := r.pieces(side, role) & r.walls; fixed != 0 {
			guarded |= step(role, fixed)
		}
	}
	return guarded
}

// freeMovers takes from the walls each piece that has somewhere to go.
func (r *reach) freeMovers(side engine.Side) {
	r.walls &^= r.pieces(side, board.Pawn) & ahead(side.Other(), ^r.walls)
	for role := board.Knight; role < board.King; role++ {
		if fixed := r.pieces(side, role) & r.walls; fixed != 0 {
			r.walls &^= fixed & step(role, ^(r.walls&r.p.Army(side)))
		}
	}
	r.walls &^= r.pieces(side, board.King) & step(board.King, r.openToKing(side))
}

// openToKing holds the squares that a side's king might step to or capture on, if he stood beside them.
func (r *reach) openToKing(side engine.Side) squares {
	return ^(r.walls&r.p.Army(side) | r.armies[side.Other()].guarded)
}

// spread lets a side's pieces go wherever the walls allow.
func (r *reach) spread(side engine.Side) {
	ours, theirs := &r.armies[side], &r.armies[side.Other()]
	ours.king = flood(board.King, r.pieces(side, board.King), ^r.walls&^theirs.guarded)
	ours.runs = r.run(side, r.pieces(side, board.Pawn))
	ours.strays = march(side, pawnAttacks(side, ours.runs|ours.strays)&theirs.men, ^r.walls)
	ours.men = ours.runs | ours.strays
	ours.attacks = pawnAttacks(side, ours.men)
	for role := board.Knight; role < board.King; role++ {
		if pieces := r.pieces(side, role); pieces != 0 {
			region := flood(role, pieces, ^r.walls)
			ours.men |= region
			ours.attacks |= step(role, region)
		}
	}
}

// run is where pawns may advance on their own files. They never pass a steady pawn that comes to meet them.
func (r *reach) run(side engine.Side, pawns squares) squares {
	return march(side, pawns, ^(r.walls | r.steady&r.p.Army(side.Other())))
}

// allowCaptures drops what was assumed of the pieces that the side may capture, and of its pawns that may capture.
// A pawn's run includes the square that a double step passes, which covers en passant.
func (r *reach) allowCaptures(side engine.Side) {
	other := side.Other()
	ours, theirs := &r.armies[side], &r.armies[other]
	kingStrikes := step(board.King, ours.king) &^ theirs.guarded
	ours.finals = r.finalCaptures(other, kingStrikes)
	struck := ours.attacks | kingStrikes&^ours.finals
	victims := r.p.Army(other) &^ r.p.All(board.King) & (struck | march(side, struck&theirs.runs, theirs.runs))
	captors := r.pieces(side, board.Pawn) & march(other, ours.runs&pawnAttacks(other, theirs.men), ours.runs)
	r.walls &^= victims | captors
	r.steady &^= victims | captors
}
