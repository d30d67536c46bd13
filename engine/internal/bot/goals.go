package bot

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// goal values what only the variant has.
func (c *camp) goal(p *board.Position, them *camp) {
	switch p.Variant() {
	case board.Antichess:
		c.offers(p, them)
	case board.Atomic:
		c.fuses(p, them)
	case board.Crazyhouse:
		for role, count := range p.Pocket(c.side) {
			c.add(&c.Pocket[role], int(count))
			c.add(&c.FirstInPocket[role], one(count > 0))
		}
	case board.Horde:
		c.wall(p, them)
	case board.KingOfTheHill:
		c.march(board.Hill, them)
	case board.RacingKings:
		c.march(rank8, them)
		// Black has the last move, so White must be a step faster.
		c.add(&c.Clinch, one(c.side == engine.Black)*c.king.Rank())
		c.add(&c.Gap, (ahead(engine.White, spread(c.king.Bit())) &^ spread(c.king.Bit()) &^ them.covered).Count())
		c.add(&c.Choice, c.king.Rank()*one(c.court&(rank1<<(8*c.king.Rank())<<8)&^them.covered&^c.army != 0))
	case board.ThreeCheck:
		c.add(&c.Checks[min(p.ChecksGiven(c.side), board.ChecksToWin-1)], 1)
	default:
	}
}

// march counts the king's steps to a goal, round the squares that are attacked.
func (c *camp) march(goal squares, them *camp) {
	open, steps := ^(them.covered | c.pawns), 0
	for reached := c.king.Bit(); reached&goal == 0 && steps < len(c.Goal)-1; steps++ {
		reached |= spread(reached) & open
	}
	c.add(&c.Goal[steps][c.moves], 1)
}

// offers values the ways to make the other side capture, and having moves that do not.
func (c *camp) offers(p *board.Position, them *camp) {
	officers := c.covers[board.Knight] | c.covers[board.Bishop] | c.covers[board.Rook] | c.covers[board.Queen] | c.covers[board.King]
	steps := (officers | ahead(c.side, c.pawns)) &^ p.Occupied()
	c.add(&c.Offer[c.moves], min(4, (steps&them.covered).Count()))
	c.add(&c.Fuse[c.moves], one(c.covered&them.army != 0))
	c.add(&c.Choice, min(6, (steps&^them.covered).Count()))
	c.add(&c.Goal[min(c.army.Count(), len(c.Goal)-1)][c.moves], 1)
}

// fuses values the captures that would blow up the other king, or more than they cost.
func (c *camp) fuses(p *board.Position, them *camp) {
	targets := c.covered & them.army &^ c.court
	c.add(&c.Fuse[c.moves], min(2, (targets&them.court).Count()))
	var best engine.Score
	for b := targets &^ them.court &^ p.All(board.King); b != 0; b = b.Rest() {
		captor := board.Pawn
		for !c.covers[captor].Has(b.First()) {
			captor++
		}
		best = max(best, balance(p, c.side, b.First().Bit()|spread(b.First().Bit())&^p.All(board.Pawn))-worth[captor])
	}
	c.add(&c.Blast[c.moves], int(best/100))
	// A king beside the other cannot be checked, which suits whoever has less.
	c.add(&c.Clinch, one(c.court.Has(them.king))*(c.army&^c.pawns).Count())
	c.add(&c.Gap, (them.court & them.army).Count())
}

// wall values a horde that has no gap, and black pieces that have got behind it.
func (c *camp) wall(p *board.Position, them *camp) {
	if c.side == engine.White {
		c.add(&c.Gap, (rank1 &^ files(c.pawns)).Count())
		c.add(&c.Choice, min(4, (ahead(c.side, c.pawns)&^p.Occupied()&(c.covered|^them.covered)).Count()))
		return
	}
	behind := ^beyond(engine.White, them.pawns|beside(them.pawns))
	heavy := c.army & (p.All(board.Rook) | p.All(board.Queen))
	c.add(&c.Breakthrough, min(2, (heavy&behind&^(rank8|rank8>>8|rank8>>16)).Count()))
	c.add(&c.Choice, one((c.covers[board.Rook]|c.covers[board.Queen])&behind&(rank1|rank1<<8)&^them.covered != 0))
}
