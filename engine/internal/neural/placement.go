package neural

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// A Feature is one piece on one square, as one side sees it.
type Feature uint16

// Features is how many there are.
const Features = 2 * 6 * 64

// A Placement is where the pieces stand. Two are compared in four steps.
type Placement struct {
	black board.Bitboard
	roles [3]board.Bitboard // one for each bit of a role
}

// PlacementOf leaves out all else of a position.
func PlacementOf(p *board.Position) Placement {
	return Placement{p.Army(engine.Black), [3]board.Bitboard{
		p.All(board.Pawn) | p.All(board.Bishop) | p.All(board.Queen),
		p.All(board.Knight) | p.All(board.Bishop) | p.All(board.King),
		p.All(board.Rook) | p.All(board.Queen) | p.All(board.King),
	}}
}

func (p *Placement) occupied() board.Bitboard { return p.roles[0] | p.roles[1] | p.roles[2] }

func (p *Placement) changedFrom(q *Placement) board.Bitboard {
	return p.black ^ q.black | (p.roles[0] ^ q.roles[0]) | (p.roles[1] ^ q.roles[1]) | (p.roles[2] ^ q.roles[2])
}

// Stage chooses the output weights.
func (p *Placement) Stage() int { return min(Stages-1, (p.occupied().Count()-1)/4) }

// Material is White's lead. The network only corrects it, so a lead greater than any that it was shown still counts.
func (p *Placement) Material() engine.Score {
	lead := func(b board.Bitboard) engine.Score { return engine.Score(b.Count() - 2*(b&p.black).Count()) }
	low, middle, high := p.roles[0], p.roles[1], p.roles[2]
	return 80*lead(low&^middle&^high) + 280*lead(middle&^high) + 420*lead(high&^low&^middle) + 800*lead(high&low)
}

// A facing is one of four ways to see the board. A side sees its own pieces as White's, and its king on the right.
type facing uint8

const (
	asBlack facing = 1 << iota
	mirrored
	facings
)

func (p *Placement) facing(side engine.Side) facing {
	const leftHalf = 0x0f0f0f0f0f0f0f0f
	f, king := mirrored, p.roles[1]&p.roles[2]&^p.black
	if side == engine.Black {
		f, king = mirrored|asBlack, p.roles[1]&p.roles[2]&p.black
	}
	if king&leftHalf == 0 {
		f &^= mirrored
	}
	return f
}

// SeenBy appends the features of all the pieces, as one side sees them.
func (p *Placement) SeenBy(list []Feature, side engine.Side) []Feature {
	return p.appendFeatures(list, p.occupied(), p.facing(side))
}

// appendFeatures adds those of the pieces on some squares.
func (p *Placement) appendFeatures(list []Feature, on board.Bitboard, f facing) []Feature {
	turn := Feature(f&asBlack)*(64|56) | Feature(f/mirrored)*7
	for on &= p.occupied(); on != 0; on = on.Rest() {
		s := on.First() & 63
		role := p.roles[0]>>s&1 | p.roles[1]>>s&1<<1 | p.roles[2]>>s&1<<2
		list = append(list, (Feature(role-1)<<7|Feature(p.black>>s&1)<<6|Feature(s))^turn)
	}
	return list
}
