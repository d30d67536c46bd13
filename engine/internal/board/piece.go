package board

import (
	"strings"

	"rookery/engine"
)

// A Role is a kind of piece.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

const roleLetters = " PNBRQK"

// Letter is the role's capital letter in FEN and SAN.
func (r Role) Letter() byte { return roleLetters[r] }

func (r Role) String() string {
	return [...]string{"piece", "pawn", "knight", "bishop", "rook", "queen", "king"}[r]
}

// RoleOf reads a role's letter in either case, and gives NoRole for anything else.
func RoleOf(letter byte) Role {
	if 'a' <= letter && letter <= 'z' {
		letter -= 'a' - 'A'
	}
	return Role(max(0, strings.IndexByte(roleLetters, letter)))
}

// A Piece is a role of one side. The zero value is an empty square.
type Piece struct {
	Side engine.Side
	Role Role
}

// Letter is the piece's letter in FEN: a capital for White.
func (p Piece) Letter() byte { return p.Role.Letter() + byte(p.Side)*('a'-'A') }
