package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

type squares = board.Bitboard

const (
	fileA     squares = 0x0101010101010101
	fileH             = fileA << 7
	backRanks squares = 0xff000000000000ff
)

// beside holds the squares to the left and right of the given ones.
func beside(b squares) squares { return b&^fileA>>1 | b&^fileH<<1 }

// ahead holds the squares to which a side's pawns step from the given ones.
func ahead(side engine.Side, b squares) squares {
	if side == engine.White {
		return b << 8
	}
	return b >> 8
}

func pawnAttacks(side engine.Side, b squares) squares { return ahead(side, beside(b)) }

// step holds the squares one shortest move away from the given ones, for any role but the pawn.
// A slider's long move is a row of such steps.
func step(role board.Role, b squares) squares {
	near := beside(b)
	switch role {
	case board.Knight:
		far := b&^(fileA|fileA<<1)>>2 | b&^(fileH|fileH>>1)<<2
		return near<<16 | near>>16 | far<<8 | far>>8
	case board.Bishop:
		return near<<8 | near>>8
	case board.Rook:
		return near | b<<8 | b>>8
	default:
		return near | (near|b)<<8 | (near|b)>>8
	}
}

// zone holds a king's square and those around it, where the other king cannot be.
func zone(king squares) squares { return king | step(board.King, king) }

// flood adds every square that pieces of a role can get to by way of the open ones.
func flood(role board.Role, b, open squares) squares {
	for fresh := b; fresh != 0; b |= fresh {
		fresh = step(role, fresh) & open &^ b
	}
	return b
}

// march adds every square that a side's pawns can advance to by way of the open ones.
func march(side engine.Side, b, open squares) squares {
	for fresh := b; fresh != 0; b |= fresh {
		fresh = ahead(side, fresh) & open &^ b
	}
	return b
}
