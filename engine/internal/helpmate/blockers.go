package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// blockers holds, for each man that may come to stand in its own king's way, the squares it can get to.
type blockers struct {
	regions [64]squares
	count   int
}

func (bs *blockers) gather(r *reach, side engine.Side) {
	for role := board.Pawn; role < board.King; role++ {
		for men := r.pieces(side, role) &^ r.walls; men != 0; men = men.Rest() {
			bs.regions[bs.count] = r.region(board.Piece{Side: side, Role: role}, men.First().Bit())
			bs.count++
		}
	}
}

// region is where one man may stand.
func (r *reach) region(man board.Piece, from squares) squares {
	switch {
	case man.Role != board.Pawn:
		return flood(man.Role, from, ^r.walls)
	case from&r.steady != 0:
		return r.run(man.Side, from)
	}
	return r.run(man.Side, from) | r.armies[man.Side].strays
}

// canFill reports whether each of the squares can have a man of its own.
// By Hall's theorem they can, unless some of them are together reached by too few men.
func (bs *blockers) canFill(flights squares) bool {
	for some := flights; some != 0; some = (some - 1) & flights {
		short := some.Count()
		for i := 0; i < bs.count && short > 0; i++ {
			if bs.regions[i]&some != 0 {
				short--
			}
		}
		if short > 0 {
			return false
		}
	}
	return true
}
