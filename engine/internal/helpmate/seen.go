package helpmate

import (
	"math/bits"

	"rookery/engine"
	"rookery/engine/internal/board"
)

// An identity is equal for two positions only if they have the same future.
type identity struct {
	roles     [3]squares // the three binary digits of each square's role, with 7 for a rook that may castle
	black     squares
	turn      engine.Side
	enPassant board.Square
}

func identify(p *board.Position) identity {
	castling := p.CastlingRooks()
	return identity{
		roles: [3]squares{
			p.All(board.Pawn) | p.All(board.Bishop) | p.All(board.Queen) | castling,
			p.All(board.Knight) | p.All(board.Bishop) | p.All(board.King) | castling,
			p.All(board.Rook) | p.All(board.Queen) | p.All(board.King),
		},
		black:     p.Army(engine.Black),
		turn:      p.Turn(),
		enPassant: p.EnPassantSquare(),
	}
}

func (id *identity) hash() uint64 {
	const scramble = 0x9e3779b97f4a7c15
	h := uint64(id.turn)
	for _, b := range [...]squares{id.roles[0], id.roles[1], id.roles[2], id.black} {
		high, low := bits.Mul64(h^uint64(b), scramble)
		h = high ^ low
	}
	return h
}

// A positionSet is an open hash table, which the search fills faster than a map.
// The hash only says where to look: members are compared in full.
type positionSet struct {
	members []identity
	slots   []uint32 // a member's index plus one, or 0; a power of two long, and at most half full
}

// add reports whether the position is new.
func (s *positionSet) add(id identity) bool {
	if 2*len(s.members) >= len(s.slots) {
		s.grow()
	}
	slot := s.find(&id)
	if *slot != 0 {
		return false
	}
	s.members = append(s.members, id)
	*slot = uint32(len(s.members))
	return true
}

// find gives the slot that holds the position, or the empty one where it belongs.
func (s *positionSet) find(id *identity) *uint32 {
	for i := id.hash(); ; i++ {
		slot := &s.slots[i&uint64(len(s.slots)-1)]
		if *slot == 0 || s.members[*slot-1] == *id {
			return slot
		}
	}
}

func (s *positionSet) grow() {
	s.slots = make([]uint32, max(256, 2*len(s.slots)))
	s.members = append(make([]identity, 0, len(s.slots)/2), s.members...)
	for i := range s.members {
		*s.find(&s.members[i]) = uint32(i + 1)
	}
}
