package board

import "rookery/engine"

type direction struct{ file, rank int }

var (
	straights = []direction{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	diagonals = []direction{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	jumps     = []direction{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

// A magic maps the blockers on a slider's lines to a slot of sliderTable with one multiplication.
type magic struct {
	mask   Bitboard
	factor uint64
	offset uint32
	shift  uint8
}

// The table's size is a power of two so that a mask replaces the bounds check.
const sliderSlots = 1 << 17

// These tables are written once, at start-up.
var (
	knightTable, kingTable   [64]Bitboard
	rookRays, bishopRays     [64]Bitboard
	pawnTable                [2][64]Bitboard
	betweenTable             [64][64]Bitboard
	rookMagics, bishopMagics [64]magic
	sliderTable              [sliderSlots]Bitboard
)

func (m *magic) slot(occupied Bitboard) uint32 {
	return (m.offset + uint32(uint64(occupied&m.mask)*m.factor>>(m.shift&63))) % sliderSlots
}

func rookAttacks(s Square, occupied Bitboard) Bitboard {
	return sliderTable[rookMagics[s&63].slot(occupied)]
}

func bishopAttacks(s Square, occupied Bitboard) Bitboard {
	return sliderTable[bishopMagics[s&63].slot(occupied)]
}

// Between holds the squares strictly between two that share a line.
func Between(a, b Square) Bitboard { return betweenTable[a&63][b&63] }

// lineThrough holds the other squares of the line through two that share one.
func lineThrough(a, b Square) Bitboard {
	if rookRays[a&63].Has(b) {
		return rookRays[a&63] & rookRays[b&63]
	}
	return bishopRays[a&63] & bishopRays[b&63]
}

// Attacks holds the squares that a piece on s attacks, given the occupied squares.
func Attacks(p Piece, s Square, occupied Bitboard) Bitboard {
	switch p.Role {
	case Pawn:
		return pawnTable[p.Side][s]
	case Knight:
		return knightTable[s]
	case Bishop:
		return bishopAttacks(s, occupied)
	case Rook:
		return rookAttacks(s, occupied)
	case Queen:
		return bishopAttacks(s, occupied) | rookAttacks(s, occupied)
	case King:
		return kingTable[s]
	default:
		return 0
	}
}

// walk follows each direction up to and including the first occupied square.
func walk(from Square, directions []direction, occupied Bitboard) Bitboard {
	var reached Bitboard
	for _, d := range directions {
		for f, r := from.File()+d.file, from.Rank()+d.rank; (f|r)&^7 == 0; f, r = f+d.file, r+d.rank {
			reached |= SquareAt(f, r).Bit()
			if occupied.Has(SquareAt(f, r)) {
				break
			}
		}
	}
	return reached
}

func fillSlider(s Square, directions []direction, factor uint64, offset *uint32) magic {
	// A blocker on the far edge hides nothing, so it stays out of the index.
	edges := backRanks&^(rank1<<(8*s.Rank())) | (fileA|fileH)&^(fileA<<s.File())
	mask := walk(s, directions, 0) &^ edges
	m := magic{mask: mask, factor: factor, offset: *offset, shift: uint8(64 - mask.Count())}
	*offset += 1 << mask.Count()
	for blockers := mask; ; blockers = (blockers - 1) & mask {
		sliderTable[m.slot(blockers)] = walk(s, directions, blockers)
		if blockers == 0 {
			return m
		}
	}
}

func init() {
	const full = ^Bitboard(0)
	var offset uint32
	for s := range NoSquare {
		knightTable[s] = walk(s, jumps, full)
		kingTable[s] = walk(s, straights, full) | walk(s, diagonals, full)
		pawnTable[engine.White][s] = walk(s, diagonals[:2], full)
		pawnTable[engine.Black][s] = walk(s, diagonals[2:], full)
		rookRays[s], bishopRays[s] = walk(s, straights, 0), walk(s, diagonals, 0)
		rookMagics[s] = fillSlider(s, straights, rookFactors[s], &offset)
		bishopMagics[s] = fillSlider(s, diagonals, bishopFactors[s], &offset)
	}
	for a := range NoSquare {
		for b := range NoSquare {
			switch {
			case rookRays[a].Has(b):
				betweenTable[a][b] = rookAttacks(a, b.Bit()) & rookAttacks(b, a.Bit())
			case bishopRays[a].Has(b):
				betweenTable[a][b] = bishopAttacks(a, b.Bit()) & bishopAttacks(b, a.Bit())
			}
		}
	}
}
