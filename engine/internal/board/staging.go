package board

import "rookery/engine"

// A stage is an attempt to set up a mate by a kingless White, from the material of a position.
// The king stands at the edge, where he has the fewest squares, and his own pieces take those that White does not.
type stage struct {
	set     Position
	king    Square
	hunters []hunter
	// Black's spare pieces by role, with the bishops on light squares under NoRole. A pawn can stand in for any.
	spare [King]int
}

// A hunter is a white piece: the roles that it can have, and the squares on which it can ever stand.
type hunter struct {
	roles   []Role
	squares Bitboard
}

// enoughHunters mate even a bare king, whatever they are, if no more than two are bishops of one colour.
const enoughHunters = 4

func canStageMate(p *Position) bool {
	var s stage
	var bishops [2]int
	for b := p.Army(engine.White); b != 0 && len(s.hunters) < enoughHunters; b = b.Rest() {
		h := hunter{[]Role{p.At(b.First()).Role}, ^Bitboard(0)}
		switch h.roles[0] {
		case Pawn:
			h.roles = []Role{Queen, Knight}
		case Bishop:
			h.squares = colourOf(b.First())
			bishops[h.squares&1]++
			if bishops[h.squares&1] > 2 {
				continue
			}
		}
		s.hunters = append(s.hunters, h)
	}
	if len(s.hunters) == enoughHunters {
		return true
	}
	for b := p.Army(engine.Black) &^ p.All(King); b != 0; b = b.Rest() {
		s.spare[stockIndex(p.At(b.First()).Role, b.First())]++
	}
	for b := backRanks | fileA | fileH; b != 0; b = b.Rest() {
		s.king, s.set = b.First(), Position{turn: engine.Black, enPassant: NoSquare}
		s.set.put(Piece{engine.Black, King}, s.king)
		if s.hunt(s.hunters) {
			return true
		}
	}
	return false
}

func stockIndex(role Role, on Square) Role {
	if role == Bishop && !DarkSquares.Has(on) {
		return NoRole
	}
	return role
}

// hunt tries each of White's pieces off the board, and wherever it bears on the king's squares.
func (s *stage) hunt(hunters []hunter) bool {
	if len(hunters) == 0 {
		// No move gives check with two pieces of one role.
		checkers := s.set.Attackers(s.king, engine.White, s.set.Occupied())
		twins := checkers.Count() > 1 && checkers&^s.set.All(s.set.At(checkers.First()).Role) == 0
		return checkers != 0 && !twins && s.hemIn(s.set.kingTargets(s.king))
	}
	before, zone := s.set, kingTable[s.king]|s.king.Bit()
	for _, role := range hunters[0].roles {
		for b := hunters[0].squares &^ before.Occupied(); b != 0; b = b.Rest() {
			if piece := (Piece{engine.White, role}); Attacks(piece, b.First(), 0)&zone != 0 {
				s.set.put(piece, b.First())
				if s.hunt(hunters[1:]) {
					return true
				}
				s.set = before
			}
		}
	}
	return s.hunt(hunters[1:])
}

// hemIn fills the king's flight squares with his own pieces, in such a way that none of them can parry the check.
func (s *stage) hemIn(flights Bitboard) bool {
	if flights&s.set.Occupied() != 0 {
		return false
	}
	if flights == 0 {
		return s.set.InCheck() && s.set.CountMoves() == 0
	}
	before, square := s.set, flights.First()
	for role := Pawn; role <= Queen; role++ {
		taken := stockIndex(role, square)
		if s.spare[taken] == 0 {
			taken = Pawn
		}
		if s.spare[taken] == 0 || role == Pawn && backRanks.Has(square) {
			continue
		}
		s.spare[taken]--
		s.set.put(Piece{engine.Black, role}, square)
		if s.hemIn(flights.Rest()) {
			return true
		}
		s.spare[taken]++
		s.set = before
	}
	return false
}
