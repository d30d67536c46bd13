package board

import (
	"math/bits"

	"rookery/engine"
)

// A Bitboard is a set of squares.
type Bitboard uint64

// Sets that the rules name.
const (
	DarkSquares Bitboard = 0xaa55aa55aa55aa55

	fileA     Bitboard = 0x0101010101010101
	fileH              = fileA << 7
	rank1     Bitboard = 0xff
	rank8              = rank1 << 56
	backRanks          = rank1 | rank8
)

// Has reports whether the square is in the set.
func (b Bitboard) Has(s Square) bool { return b&s.Bit() != 0 }

// Count is the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First is the lowest square, or NoSquare if the set is empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// Rest is the set without its lowest square.
func (b Bitboard) Rest() Bitboard { return b & (b - 1) }

// colourOf holds the squares of one square's colour.
func colourOf(s Square) Bitboard {
	if DarkSquares.Has(s) {
		return DarkSquares
	}
	return ^DarkSquares
}

func (b Bitboard) oneColour() bool { return b&DarkSquares == 0 || b&^DarkSquares == 0 }

func (b Bitboard) last() Square { return Square(63 - bits.LeadingZeros64(uint64(b))) }

// shift moves every square up by n, or down if n is negative. Callers keep squares off the edge that would wrap.
func (b Bitboard) shift(n int) Bitboard { return Bitboard(bits.RotateLeft64(uint64(b), n)) }

func homeRank(s engine.Side) Bitboard { return rank1 << (56 * (s & 1)) }

// forward is what a pawn's step adds to its square.
func forward(s engine.Side) int { return 8 - 16*int(s) }
