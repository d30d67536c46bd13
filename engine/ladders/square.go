package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/board"
)

// A Floor is numbered from the lowest, which players call -2. In Classic it is a board, and the number of its lane.
type Floor uint8

const (
	// Ground is floor 0, where both armies start.
	Ground Floor = 2
	// Floors is how many there are.
	Floors Floor = 5
)

func (f Floor) String() string { return [...]string{"-2", "-1", "0", "+1", "+2", "?"}[min(f, Floors)] }

// At is a square of the floor.
func (f Floor) At(s chess.Square) Square { return Square(f)<<6 | Square(s) }

func (f Floor) mirror() Floor { return Floors - 1 - f }

// height is the number that players give the floor.
func (f Floor) height() int { return int(f) - int(Ground) }

// GoalFloor is where a side's objective lies.
func GoalFloor(side engine.Side) Floor { return (Floors - 1) * Floor(side.Other()) }

// A Square is a square of one floor.
type Square uint16

// NoSquare stands where there is no square.
const NoSquare = Square(Floors) << 6

// Floor is the floor that the square is on.
func (s Square) Floor() Floor { return Floor(s >> 6) }

// Flat is the square's place on its floor.
func (s Square) Flat() chess.Square { return chess.Square(s & 63) }

func (s Square) String() string { return string(s.appendTo(nil)) }

func (s Square) appendTo(b []byte) []byte {
	if s >= NoSquare {
		return append(b, '-')
	}
	return append(append(b, s.Floor().String()...), 'a'+byte(s&7), '1'+byte(s>>3&7))
}

func (s Square) bit() squares { return s.Flat().Bit() }

// mirror is the square that is to the other side what this one is to one.
func (s Square) mirror() Square { return s.Floor().mirror().At(s.Flat() ^ 56) }

// squares is a set of one floor's squares.
type squares = board.Bitboard

const (
	everywhere         = ^squares(0)
	fileA      squares = 0x0101010101010101
	fileH              = fileA << 7
	backRanks  squares = 0xff000000000000ff
	// middleRanks are 4 and 5, which an airstrike hits.
	middleRanks squares = 0x000000ffff000000
)

// ranks holds a side's ranks from first to last, counted from 1 at its home.
func ranks(side engine.Side, first, last int) squares {
	if side == engine.Black {
		first, last = 9-last, 9-first
	}
	return everywhere << (8 * (first - 1)) & (everywhere >> (8 * (8 - last)))
}

func half(side engine.Side) squares { return ranks(side, 1, 4) }

// forward moves every square one rank away from a side's home.
func forward(side engine.Side, b squares) squares {
	if side == engine.White {
		return b << 8
	}
	return b >> 8
}

func sideways(b squares) squares { return b&^fileA>>1 | b&^fileH<<1 }

// spread adds every square that touches the set.
func spread(b squares) squares {
	b |= sideways(b)
	return b | b<<8 | b>>8
}

type direction struct{ file, rank int }

var tankDirections = [...]direction{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}

// step gives the next square in a direction, or NoSquare at the edge.
func (s Square) step(d direction) Square {
	file, rank := s.Flat().File()+d.file, s.Flat().Rank()+d.rank
	if (file|rank)&^7 != 0 {
		return NoSquare
	}
	return s.Floor().At(chess.SquareAt(file, rank))
}

// nearest finds the square of a set that is closest in a straight line. Ties go to the rank nearer
// the side's home, and then to the lower file.
func nearest(set squares, to chess.Square, side engine.Side) chess.Square {
	best, least := chess.NoSquare, 1<<30
	for ; set != 0; set = set.Rest() {
		s := set.First()
		files, ranks := s.File()-to.File(), s.Rank()-to.Rank()
		if order := (files*files+ranks*ranks)<<6 | (int(s) ^ 56*int(side)); order < least {
			best, least = s, order
		}
	}
	return best
}

// between holds the squares strictly between two of one floor that share a line.
func between(a, b Square) squares { return board.Between(a.Flat(), b.Flat()) }
