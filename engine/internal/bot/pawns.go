package bot

import "rookery/engine/internal/board"

func (c *sideEval) pawnStructure(p *board.Position, them *sideEval) {
	pawns, occupied := c.pawns, p.Occupied()
	c.add(&c.Doubled, (pawns & beyond(c.side, pawns)).Count())
	c.add(&c.Isolated, (pawns &^ beside(files(pawns))).Count())
	c.add(&c.Backward, (ahead(c.side, pawns) & them.attackedBy[board.Pawn] &^ beside(beyond(c.side, pawns))).Count())
	c.add(&c.Blocked, (ahead(c.side, pawns) & occupied).Count())
	var supported, abreast int
	for b := pawns & (c.attackedBy[board.Pawn] | beside(pawns)); b != 0; b = b.Rest() {
		rank := advance(c.side, b.First())
		supported += rank * one(c.attackedBy[board.Pawn].Has(b.First()))
		abreast += rank * one(beside(pawns).Has(b.First()))
	}
	c.add(&c.Supported, supported)
	c.add(&c.Abreast, abreast)

	c.add(&c.Pawned, one(pawns != 0))

	guarded := beyond(them.side, them.pawns)
	for b := pawns &^ guarded & beside(guarded) & (c.attackedBy[board.Pawn] | beside(pawns)); b != 0; b = b.Rest() {
		if (beside(beyond(c.side, b.First().Bit())) & them.pawns).Rest() == 0 {
			c.add(&c.Candidate, advance(c.side, b.First()))
		}
	}
	for b := pawns &^ (guarded | beside(guarded) | beyond(them.side, pawns)); b != 0; b = b.Rest() {
		rank, step := advance(c.side, b.First()), ahead(c.side, b.First().Bit())
		c.add(&c.Passed[rank&7], 1)
		urge := max(0, rank-2)
		c.add(&c.FreePath, urge*urge*one(beyond(c.side, b.First().Bit())&(occupied|them.attacked) == 0))
		c.add(&c.SafeStep, urge*urge*one(step&(occupied|them.attacked&^c.attacked) == 0))
		if c.king != board.NoSquare {
			c.add(&c.Escorted, urge*(4-c.king.Distance(step.First())))
		}
		if them.king != board.NoSquare {
			c.add(&c.Chased, urge*(4-them.king.Distance(step.First())))
			queening := (beyond(c.side, b.First().Bit()) & (rank1 | rank8)).First()
			c.add(&c.Runaway, one(them.army&^them.pawns == them.king.Bit() &&
				queening != board.NoSquare && them.king.Distance(queening)-them.moves > 7-rank))
		}
	}
}

// shelter values the pawns on the three files at the king.
func (c *sideEval) shelter(them *sideEval) {
	level := rank1 << (8 * c.king.Rank())
	before, middle := level|beyond(c.side, level), min(max(c.king.File(), 1), 6)
	nearest := func(pawns squares) int {
		if pawns &^= beyond(c.side, pawns); pawns == 0 {
			return 0
		}
		return advance(c.side, pawns.First()) & 7
	}
	for file := middle - 1; file <= middle+1; file++ {
		own, other := nearest(c.pawns&before&(fileA<<file)), nearest(them.pawns&before&(fileA<<file))
		c.add(&c.Shelter[one(file == c.king.File())][own], 1)
		c.add(&c.Storm[one(other == own+1)][other], 1)
	}
}
