// Package tavreli holds the rules of Russian chess with towers, in which a captured piece is buried and can be freed.
// It knows nothing of matches, clocks or screens.
package tavreli

import (
	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// A Square is numbered as in chess.
type Square = board.Square

const noSquare = board.NoSquare

// A Kind is how a piece moves. Those that chess has are numbered as its roles are.
type Kind uint8

// The kinds.
const (
	NoKind Kind = iota
	Warrior
	Rider
	Archer
	Champion
	Prince
	Magus
	Helgi
)

const letters = " PNBRQKH"

// Letter is the kind's capital, as in chess.
func (k Kind) Letter() byte { return letters[k] }

var kindNames = [...]message.Message{
	message.New("piece"), message.New("warrior"), message.New("rider"), message.New("archer"),
	message.New("champion"), message.New("prince"), message.New("magus"), message.New("helgi"),
}

func (k Kind) String() string { return kindNames[k].Format }

// Name is String, to be put in a message.
func (k Kind) Name() message.Message { return kindNames[k] }

// ChessName is the name of the chess piece that moves alike. The helgi has no other.
func (k Kind) ChessName() string {
	if k == Helgi {
		return k.String()
	}
	return board.Role(k).String()
}

// fileMarks gives the mark of the warrior that starts on each file.
var fileMarks = [8]Kind{Champion, Rider, Archer, Prince, Helgi, Archer, Rider, Champion}

// A Piece is all that tells one from another, so two that are equal are interchangeable.
type Piece uint8

const (
	kindBits Piece = 7 // a warrior's mark, or another piece's kind
	isBlack  Piece = 1 << (iota + 2)
	isWarrior
	isPromoted
	// hasRight marks a warrior that may step twice, or a champion that may castle. Either is at the bottom of its tower.
	hasRight
)

func newPiece(side engine.Side, kind Kind) Piece { return Piece(kind) | Piece(side)*isBlack }

// Side is the piece's owner.
func (p Piece) Side() engine.Side { return engine.Side(p / isBlack & 1) }

// Kind is how the piece moves now.
func (p Piece) Kind() Kind {
	if p&(isWarrior|isPromoted) == isWarrior {
		return Warrior
	}
	return Kind(p & kindBits)
}

// Mark is what a warrior becomes, or has become. For other pieces it is NoKind.
func (p Piece) Mark() Kind {
	if p&isWarrior == 0 {
		return NoKind
	}
	return Kind(p & kindBits)
}

// onTopOf is the piece once it is uppermost on a square: a warrior on its last rank is promoted.
func (p Piece) onTopOf(s Square) Piece {
	if p&isWarrior != 0 && s.Rank() == 7*int(p.Side().Other()) {
		return p | isPromoted
	}
	return p
}

func (p Piece) attacks(from Square, occupied board.Bitboard) board.Bitboard {
	if p.Kind() == Helgi {
		return board.Attacks(board.Piece{Role: board.Queen}, from, occupied) |
			board.Attacks(board.Piece{Role: board.Knight}, from, 0)
	}
	return board.Attacks(board.Piece{Side: p.Side(), Role: board.Role(p.Kind())}, from, occupied)
}

// ahead is the square in front of a side's warrior, who is never on his last rank.
func ahead(side engine.Side, s Square) Square { return s + 8 - 16*Square(side) }
