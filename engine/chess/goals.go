package chess

import (
	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/search"
)

// prospects values one side's position by the variant's own goal.
func prospects(p *board.Position, side engine.Side) search.Score {
	switch p.Variant() {
	case Antichess:
		// Every piece is a burden, but those who have moves to choose from can force the other to capture.
		return search.Score(6*freedom(p, side) - 60*p.Army(side).Count())
	case Atomic:
		return strength(p, side)/2 + 90*search.Score(fuses(p, side).Count())
	case Crazyhouse:
		return strength(p, side) + pocketWorth(p, side) + 25*search.Score(pressure(p, side))
	case KingOfTheHill:
		nearness := search.Score(centrality(p.King(side)))
		return strength(p, side) + 12*nearness*nearness
	case RacingKings:
		rank := search.Score(p.King(side).Rank())
		return material(p, side)/2 + 120*rank + 15*rank*rank
	case ThreeCheck:
		checks := search.Score(p.ChecksGiven(side))
		return strength(p, side) + 220*checks*(checks+1)/2 + 15*search.Score(pressure(p, side))
	default:
		return strength(p, side)
	}
}

func attacked(p *board.Position, side engine.Side) (squares board.Bitboard) {
	for role := Pawn; role < King; role++ {
		for b := p.All(role) & p.Army(side); b != 0; b = b.Rest() {
			squares |= board.Attacks(Piece{Side: side, Role: role}, b.First(), p.Occupied())
		}
	}
	return squares
}

func freedom(p *board.Position, side engine.Side) int {
	return (attacked(p, side) &^ p.Occupied()).Count()
}

func court(p *board.Position, side engine.Side) board.Bitboard {
	return board.Attacks(Piece{Role: King}, p.King(side), 0)
}

// pressure counts the squares beside the other king that a side attacks.
func pressure(p *board.Position, side engine.Side) int {
	return (attacked(p, side) & court(p, side.Other())).Count()
}

// fuses holds the enemy pieces whose capture would blow up their king.
func fuses(p *board.Position, side engine.Side) board.Bitboard {
	return attacked(p, side) & court(p, side.Other()) & p.Army(side.Other())
}

// A piece in hand can go anywhere, so it is worth a little more than one on the board.
func pocketWorth(p *board.Position, side engine.Side) (total search.Score) {
	for role, count := range p.Pocket(side) {
		total += (worth[role] + 25) * search.Score(count)
	}
	return total
}
