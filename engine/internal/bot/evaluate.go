package bot

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// A Use is a weight with how often it counts.
type Use struct {
	Weight *weight
	Count  int
}

// A sideEval is one side's part of an evaluation.
type sideEval struct {
	*weights
	side        engine.Side
	moves       int // 1 if it is this side's turn, to index a byTurn
	army, pawns squares
	king        board.Square
	kingRing    squares // round its king

	attackedBy              [board.King + 1]squares // by each role
	attacked, attackedTwice squares
	kingAttackers           int
	ringAttacks             [board.King + 1]int // on the other king's ring

	early, late int32
	uses        *[]Use // only while the weights are being fitted
}

func (c *sideEval) add(w *weight, count int) {
	c.early += w.Early * int32(count)
	c.late += w.Late * int32(count)
	if Recording && c.uses != nil {
		*c.uses = append(*c.uses, Use{w, count})
	}
}

func (c *sideEval) addAttacks(role board.Role, reached squares) {
	c.attackedBy[role] |= reached
	c.attackedTwice |= c.attacked & reached
	c.attacked |= reached
}

// fullBoard is the phase at the start.
const fullBoard = 24

func phase(p *board.Position) int32 {
	switch p.Variant() {
	case board.Horde:
		return int32(min(fullBoard, p.Army(engine.White).Count()*2/3))
	case board.Antichess:
		return int32(min(fullBoard, p.Occupied().Count()*3/4))
	default:
		return int32(min(fullBoard,
			(p.All(board.Knight)|p.All(board.Bishop)).Count()+2*p.All(board.Rook).Count()+4*p.All(board.Queen).Count()))
	}
}

// evaluate sums the terms, for White.
func evaluate(p *board.Position, sides *[2]sideEval) engine.Score {
	white, black := &sides[engine.White], &sides[engine.Black]
	white.begin(p, engine.White)
	black.begin(p, engine.Black)
	white.pieces(p, black)
	black.pieces(p, white)
	white.positional(p, black)
	black.positional(p, white)
	full := phase(p)
	return engine.Score(((white.early-black.early)*full + (white.late-black.late)*(fullBoard-full)) / fullBoard)
}

func (c *sideEval) begin(p *board.Position, side engine.Side) {
	c.weights, c.side, c.moves, c.army = weightsOf(p.Variant(), side), side, one(p.Turn() == side), p.Army(side)
	c.pawns, c.king = c.army&p.All(board.Pawn), p.King(side)
	next := ahead(side, c.pawns)
	c.addAttacks(board.Pawn, next&^fileA>>1)
	c.addAttacks(board.Pawn, next&^fileH<<1)
	if p.Variant() == board.Antichess {
		c.king = board.NoSquare
	} else if c.king != board.NoSquare {
		c.kingRing = attacks(board.King, c.king, 0)
	}
	c.add(&c.Tempo, c.moves)
}

// pieces values where each stands and what it reaches.
func (c *sideEval) pieces(p *board.Position, them *sideEval) {
	occupied, forward := p.Occupied(), c.side
	if p.Variant() == board.RacingKings {
		forward = engine.White
	}
	mobilityArea := ^(them.attackedBy[board.Pawn] | c.pawns | c.army&p.All(board.King))
	zone := them.kingRing | ahead(them.side, them.kingRing)
	facing, kings := board.Square(56*int(forward&1)), c.king != board.NoSquare && them.king != board.NoSquare
	if kings && c.king.File() < 4 {
		facing |= 7
	}
	for role := board.Pawn; role <= board.King; role++ {
		pieces := c.army & p.All(role)
		c.add(&c.Material[role], pieces.Count())
		c.add(&c.WithPawns[role], pieces.Count()*(min(8, c.pawns.Count())-5))
		for ; pieces != 0; pieces = pieces.Rest() {
			s := pieces.First()
			if Recording {
				c.add(&c.File[role][inward(s)&3], 1)
				c.add(&c.Rank[role][advance(forward, s)&7], 1)
			}
			c.add(&c.Square[role][(s^facing)&63], 1)
			if role == board.Pawn {
				continue
			}
			if kings {
				c.add(&c.Near[role], 4-s.Distance(them.king))
				c.add(&c.Far[role], s.Distance(c.king)-3)
			}
			reached := attacks(role, s, occupied)
			room := (reached & mobilityArea).Count()
			c.add(&c.Room[role][min(room, 15)], 1)
			c.add(&c.Mobility[role], room)
			if Recording {
				c.add(&c.Cramped[role], max(0, 4-room))
			}
			if role == board.King && p.Variant() == board.Atomic {
				continue
			}
			c.addAttacks(role, reached)
			if reached&zone != 0 && role != board.King {
				c.kingAttackers++
				c.ringAttacks[role] += (reached & zone).Count()
			}
		}
	}
	c.ringAttacks[board.Pawn] = (c.attackedBy[board.Pawn] & them.kingRing).Count()
}

func (c *sideEval) positional(p *board.Position, them *sideEval) {
	if p.Variant() != board.RacingKings {
		c.pawnStructure(p, them)
		c.piecePlacement(p, them)
		c.add(&c.Castling, one(p.CastlingRooks()&c.army != 0))
		if them.king != board.NoSquare {
			c.kingAttack(p, them)
			them.shelter(c)
		}
	}
	c.threats(p, them)
	c.goal(p, them)
}

func (c *sideEval) piecePlacement(p *board.Position, them *sideEval) {
	knights, bishops, rooks := c.army&p.All(board.Knight), c.army&p.All(board.Bishop), c.army&p.All(board.Rook)
	dark, light := one(bishops&board.DarkSquares != 0), one(bishops&^board.DarkSquares != 0)
	c.add(&c.BishopPair, dark*light)
	c.add(&c.BadBishop, dark*(c.pawns&board.DarkSquares).Count()+light*(c.pawns&^board.DarkSquares).Count())
	c.add(&c.Outpost, ((knights | bishops) & c.attackedBy[board.Pawn] &^ beside(beyond(them.side, them.pawns))).Count())
	c.add(&c.Sheltered, (ahead(c.side, knights|bishops) & p.All(board.Pawn)).Count())
	rooks &^= files(c.pawns)
	c.add(&c.OpenFile, (rooks &^ files(them.pawns)).Count())
	c.add(&c.HalfOpenFile, rooks.Count())
	const middle = 0x003c3c3c3c3c3c00
	c.add(&c.Space, (beyond(them.side, c.pawns) & middle &^ them.attacked).Count())
}

func (c *sideEval) threats(p *board.Position, them *sideEval) {
	officers := them.army &^ them.pawns &^ p.All(board.King)
	byMinors := (c.attackedBy[board.Knight] | c.attackedBy[board.Bishop]) & (p.All(board.Rook) | p.All(board.Queen))
	c.add(&c.PawnThreat[c.moves], (officers & c.attackedBy[board.Pawn]).Count())
	c.add(&c.LesserThreat[c.moves], (officers & (byMinors | c.attackedBy[board.Rook]&p.All(board.Queen))).Count())
	c.add(&c.Hanging[c.moves], (officers & c.attacked &^ them.attacked).Count())
	c.add(&c.HangingPawn[c.moves], (them.pawns & c.attacked &^ them.attacked).Count())
	pushes := ahead(c.side, c.pawns) &^ p.Occupied() &^ them.attackedBy[board.Pawn] & (c.attacked | ^them.attacked)
	c.add(&c.PushThreat[c.moves], (beside(ahead(c.side, pushes)) & officers).Count())
	c.add(&c.Contested,
		(c.attacked & them.attacked &^ them.attackedBy[board.Pawn] & (c.attackedTwice | ^them.attackedTwice)).Count())
	for role := board.Knight; role <= board.King; role++ {
		for b := c.attackedBy[role] & them.army &^ them.attackedBy[board.Pawn]; b != 0; b = b.Rest() {
			c.add(&c.Threat[role][roleOn(p, b.First())], 1)
		}
	}
}
