// Package board is the packed chess position that the chess games, their search and perft share:
// copy-make, magic bitboards and legal move generation with no allocation.
// It knows all that one position decides in each variant, but nothing of a game's past.
package board

// A Square is numbered from a1 (0), along each rank, to h8 (63).
type Square uint8

// NoSquare stands where there is no square.
const NoSquare Square = 64

// SquareAt is the square on a file and a rank, both counted from 0.
func SquareAt(file, rank int) Square { return Square(rank<<3 | file) }

// File counts from 0 for the a-file.
func (s Square) File() int { return int(s & 7) }

// Rank counts from 0 for White's home rank.
func (s Square) Rank() int { return int(s >> 3) }

func (s Square) String() string {
	if s >= NoSquare {
		return "-"
	}
	return string([]byte{'a' + byte(s&7), '1' + byte(s>>3)})
}

// Bit is the set that holds only this square.
func (s Square) Bit() Bitboard { return 1 << (s & 63) }

// Distance is the number of king steps between two squares.
func (s Square) Distance(to Square) int {
	return max(s.File()-to.File(), to.File()-s.File(), s.Rank()-to.Rank(), to.Rank()-s.Rank())
}

// ParseSquare reads a square's name in small letters.
func ParseSquare(text string) (Square, bool) {
	if len(text) != 2 || !isFile(text[0]) || !isRank(text[1]) {
		return NoSquare, false
	}
	return SquareAt(int(text[0]-'a'), int(text[1]-'1')), true
}

func isFile(c byte) bool { return 'a' <= c && c <= 'h' }
func isRank(c byte) bool { return '1' <= c && c <= '8' }
