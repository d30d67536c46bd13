package bot

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// goal values what only the variant has.
func (c *sideEval) goal(p *board.Position, them *sideEval) {
	switch p.Variant() {
	case board.Antichess:
		c.antichessTerms(p, them)
	case board.Atomic:
		c.explosions(p, them)
	case board.Crazyhouse:
		for role, count := range p.Pocket(c.side) {
			c.add(&c.Pocket[role], int(count))
			c.add(&c.FirstInPocket[role], one(count > 0))
		}
	case board.Horde:
		c.hordeTerms(p, them)
	case board.KingOfTheHill:
		c.stepsToGoal(board.Hill, them)
	case board.RacingKings:
		c.stepsToGoal(rank8, them)
		// Black has the last move, so White must be a step faster.
		c.add(&c.Clinch, one(c.side == engine.Black)*c.king.Rank())
		c.add(&c.Gap, (ahead(engine.White, spread(c.king.Bit())) &^ spread(c.king.Bit()) &^ them.attacked).Count())
		c.add(&c.Choice, c.king.Rank()*one(c.kingRing&(rank1<<(8*c.king.Rank())<<8)&^them.attacked&^c.army != 0))
	case board.ThreeCheck:
		c.add(&c.Checks[min(p.ChecksGiven(c.side), board.ChecksToWin-1)], 1)
	default:
	}
}

// stepsToGoal counts the king's steps to a goal, round the squares that are attacked.
func (c *sideEval) stepsToGoal(goal squares, them *sideEval) {
	open, steps := ^(them.attacked | c.pawns), 0
	for reached := c.king.Bit(); reached&goal == 0 && steps < len(c.Goal)-1; steps++ {
		reached |= spread(reached) & open
	}
	c.add(&c.Goal[steps][c.moves], 1)
}

// antichessTerms values the ways to make the other side capture, and having moves that do not.
func (c *sideEval) antichessTerms(p *board.Position, them *sideEval) {
	officers := c.attackedBy[board.Knight] | c.attackedBy[board.Bishop] |
		c.attackedBy[board.Rook] | c.attackedBy[board.Queen] | c.attackedBy[board.King]
	steps := (officers | ahead(c.side, c.pawns)) &^ p.Occupied()
	c.add(&c.Offer[c.moves], min(4, (steps&them.attacked).Count()))
	c.add(&c.Fuse[c.moves], one(c.attacked&them.army != 0))
	c.add(&c.Choice, min(6, (steps&^them.attacked).Count()))
	c.add(&c.Goal[min(c.army.Count(), len(c.Goal)-1)][c.moves], 1)
}

// explosions values the captures that would blow up the other king, or more than they cost.
func (c *sideEval) explosions(p *board.Position, them *sideEval) {
	targets := c.attacked & them.army &^ c.kingRing
	c.add(&c.Fuse[c.moves], min(2, (targets&them.kingRing).Count()))
	var best engine.Score
	for b := targets &^ them.kingRing &^ p.All(board.King); b != 0; b = b.Rest() {
		captor := board.Pawn
		for !c.attackedBy[captor].Has(b.First()) {
			captor++
		}
		best = max(best, balance(p, c.side, b.First().Bit()|spread(b.First().Bit())&^p.All(board.Pawn))-pieceValue[captor])
	}
	c.add(&c.Blast[c.moves], int(best/100))
	// A king beside the other cannot be checked, which suits whoever has less.
	c.add(&c.Clinch, one(c.kingRing.Has(them.king))*(c.army&^c.pawns).Count())
	c.add(&c.Gap, (them.kingRing & them.army).Count())
}

// hordeTerms values a horde that has no gap, and black pieces that have got behind it.
func (c *sideEval) hordeTerms(p *board.Position, them *sideEval) {
	if c.side == engine.White {
		c.add(&c.Gap, (rank1 &^ files(c.pawns)).Count())
		c.add(&c.Choice, min(4, (ahead(c.side, c.pawns)&^p.Occupied()&(c.attacked|^them.attacked)).Count()))
		return
	}
	behind := ^beyond(engine.White, them.pawns|beside(them.pawns))
	heavy := c.army & (p.All(board.Rook) | p.All(board.Queen))
	c.add(&c.Breakthrough, min(2, (heavy&behind&^(rank8|rank8>>8|rank8>>16)).Count()))
	c.add(&c.Choice, one((c.attackedBy[board.Rook]|c.attackedBy[board.Queen])&behind&(rank1|rank1<<8)&^them.attacked != 0))
}
