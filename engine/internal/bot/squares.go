package bot

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

const (
	fileA squares = 0x0101010101010101
	fileH         = fileA << 7
	rank1 squares = 0xff
	rank8         = rank1 << 56
)

func beside(b squares) squares { return b&^fileA>>1 | b&^fileH<<1 }

// spread adds every neighbouring square.
func spread(b squares) squares {
	b |= beside(b)
	return b | b<<8 | b>>8
}

// ahead moves squares one step the way that a side's pawns go.
func ahead(side engine.Side, b squares) squares {
	if side == engine.White {
		return b << 8
	}
	return b >> 8
}

// beyond holds all the squares ahead of some, on their files.
func beyond(side engine.Side, b squares) squares {
	if side == engine.White {
		b |= b << 8
		b |= b << 16
		return (b | b<<32) << 8
	}
	b |= b >> 8
	b |= b >> 16
	return (b | b>>32) >> 8
}

func files(b squares) squares { return b | beyond(engine.White, b) | beyond(engine.Black, b) }

// advance is a square's rank as a side counts them, from 0.
func advance(side engine.Side, s board.Square) int { return s.Rank() ^ 7*int(side&1) }

// inward counts files from the nearer edge.
func inward(s board.Square) int { return min(s.File(), 7-s.File()) }

// centrality runs from 0 in a corner to 6 in the centre.
func centrality(s board.Square) int { return inward(s) + min(s.Rank(), 7-s.Rank()) }

func attacks(role board.Role, from board.Square, occupied squares) squares {
	return board.Attacks(board.Piece{Role: role}, from, occupied)
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
