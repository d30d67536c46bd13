package sketch

import (
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
)

// edited forgets what was true only of the game that the position came from.
func (s Sketch) edited() Sketch {
	s.Passing, s.counters = "", ""
	return s
}

// Put places a piece. On the same piece it clears the square, and so does no piece.
func (s Sketch) Put(at Square, piece string) Sketch {
	if s.Squares[at] == piece {
		piece = ""
	}
	s.Squares[at] = piece
	return s.edited()
}

// Stack puts a piece on top of what is there.
func (s Sketch) Stack(at Square, piece string) Sketch {
	s.Squares[at] = piece + s.Squares[at]
	return s.edited()
}

// Move carries all that is on a square to another, in the place of what is there or on top of it.
func (s Sketch) Move(from, to Square, onTop bool) Sketch {
	if from == to {
		return s
	}
	if !onTop {
		s.Squares[to] = ""
	}
	s.Squares[from], s.Squares[to] = "", s.Squares[from]+s.Squares[to]
	return s.edited()
}

// Cleared has nothing on the board or in the pockets.
func (s Sketch) Cleared() Sketch {
	s.Squares, s.Pockets, s.Castling = [squares]string{}, "", ""
	return s.edited()
}

// WithTurn gives a side the move.
func (s Sketch) WithTurn(side engine.Side) Sketch {
	s.Turn = side
	return s.edited()
}

// Rights are the letters of the four ways to castle.
const Rights = "KQkq"

// WithRight grants or takes one of them. Rights that name a rook's file give way to these.
func (s Sketch) WithRight(right rune, granted bool) Sketch {
	s.Castling = strings.Map(func(r rune) rune {
		if r == right && granted || r != right && strings.ContainsRune(s.Castling, r) {
			return r
		}
		return -1
	}, Rights)
	return s
}

// kept is the sketch as the rules keep it, or false if they refuse it.
func (s Sketch) kept(game games.Entry) (Sketch, bool) {
	position, _, err := s.Position(game)
	kept, _ := read(position) // it is the rules' own, or this one's
	return kept, err == nil
}

// MayCastle reports that the pieces allow a right. In an illegal position that cannot be told, and any is allowed.
func (s Sketch) MayCastle(game games.Entry, right rune) bool {
	s.Castling = string(right)
	kept, legal := s.kept(game)
	return !legal || kept.Castling != ""
}

// Passings lists the squares on which the side to move could capture en passant.
func (s Sketch) Passings(game games.Entry) []string {
	var all []string
	for _, file := range "abcdefgh" {
		all = append(all, string(file)+[...]string{engine.White: "6", engine.Black: "3"}[s.Turn])
	}
	return slices.DeleteFunc(all, func(square string) bool {
		s.Passing = square
		kept, legal := s.kept(game)
		return !legal || kept.Passing != square
	})
}
