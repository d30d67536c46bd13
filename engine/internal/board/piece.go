package board

import (
	"strings"

	"rookery/engine"
	"rookery/engine/message"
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

var roleNames = [...]message.Message{
	message.New("piece"), message.New("pawn"), message.New("knight"), message.New("bishop"),
	message.New("rook"), message.New("queen"), message.New("king"),
}

func (r Role) String() string { return roleNames[r].Format }

// Name is String, to be put in a message.
func (r Role) Name() message.Message { return roleNames[r] }

var rolePlurals = [...]message.Message{
	message.New("pieces"), message.New("pawns"), message.New("knights"), message.New("bishops"),
	message.New("rooks"), message.New("queens"), message.New("kings"),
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
