package bot

import (
	"slices"

	"rookery/engine/internal/board"
	"rookery/engine/internal/search"
)

// tacticalSquares gives, for each role, the squares on which it gives check or nears the variant's goal.
func tacticalSquares(p *board.Position) (by [board.King + 1]squares) {
	us := p.Turn()
	switch p.Variant() {
	case board.Antichess:
		return by
	case board.RacingKings:
		by[board.King] = ^squares(0) << (8 * max(4, p.King(us).Rank()+1))
		return by
	case board.KingOfTheHill:
		by[board.King] = spread(board.Hill)
	default:
	}
	if king := p.King(us.Other()); king != board.NoSquare {
		for role := board.Pawn; role <= board.Rook; role++ {
			by[role] = board.Attacks(board.Piece{Side: us.Other(), Role: role}, king, p.Occupied())
		}
		by[board.Queen] = by[board.Bishop] | by[board.Rook]
	}
	return by
}

// tacticalPlies says for how many plies past the horizon a variant's quiet threats are as forcing as captures.
func tacticalPlies(v board.Variant) int {
	switch v {
	case board.RacingKings:
		return search.MaxPly
	case board.ThreeCheck, board.KingOfTheHill, board.Crazyhouse:
		return 1
	default:
		return 0
	}
}

// attackedBy holds the squares that the side that waits attacks.
func attackedBy(p *board.Position) (attacked squares) {
	them, occupied := p.Turn().Other(), p.Occupied()
	army := p.Army(them)
	attacked = beside(ahead(them, army&p.All(board.Pawn))) | spread(army&p.All(board.King))
	for b := army & p.All(board.Knight); b != 0; b = b.Rest() {
		attacked |= attacks(board.Knight, b.First(), 0)
	}
	for b := army & (p.All(board.Bishop) | p.All(board.Queen)); b != 0; b = b.Rest() {
		attacked |= attacks(board.Bishop, b.First(), occupied)
	}
	for b := army & (p.All(board.Rook) | p.All(board.Queen)); b != 0; b = b.Rest() {
		attacked |= attacks(board.Rook, b.First(), occupied)
	}
	return attacked
}

// codeOf has a move's squares, and what it makes of a pawn or drops.
func codeOf(m board.Move) search.Code {
	code := search.Code(m.From()) | search.Code(m.To())<<6 | search.Code(m.Promotion())<<12
	if m.IsDrop() {
		code |= 1<<15 | search.Code(m.Role())<<12
	}
	return code
}

func slotOf(m board.Move) search.Slot {
	slot := search.Slot(m.Role())<<6 | search.Slot(m.To())
	if m.IsDrop() {
		return slot | 1<<9
	}
	return slot | search.Slot(m.From().File()/2)<<10
}

func dangerOf(m board.Move, attacked squares) search.Danger {
	return search.Danger(attacked>>m.From()&1)*search.Flees | search.Danger(attacked>>m.To()&1)*search.Braves
}

func (t *tree) Options(ply, qdepth int, list []option) []option {
	p := &t.line[ply]
	if qdepth > 0 {
		return t.forcing(p, qdepth, list)
	}
	p.Generate(&t.scratch)
	tactical, attacked, enemies := tacticalSquares(p), attackedBy(p), p.Army(p.Turn().Other())
	moves, start := t.scratch.All(), len(list)
	list = slices.Grow(list, len(moves))[:start+len(moves)]
	for i, m := range moves {
		o := &list[start+i]
		o.Move, o.Gain, o.Slot, o.Code = m, 0, slotOf(m), codeOf(m)
		o.Danger, o.Tactical = dangerOf(m, attacked), tactical[m.Role()].Has(m.To())
		if enemies.Has(m.To()) || m.IsSpecial() {
			o.Gain = gain(p, m)
		}
	}
	return list
}

func (t *tree) forcing(p *board.Position, qdepth int, list []option) []option {
	var tactical [board.King + 1]squares
	wantTactical := qdepth <= tacticalPlies(p.Variant())
	if wantTactical {
		tactical = tacticalSquares(p)
	}
	promotions := ahead(p.Turn(), p.All(board.Pawn)&p.Army(p.Turn())) & (rank1 | rank8)
	p.GenerateOnto(&t.scratch, p.Army(p.Turn().Other())|promotions|tactical[board.Knight]|
		tactical[board.Queen]|tactical[board.King], wantTactical)
	for _, m := range t.scratch.All() {
		o := option{Move: m, Gain: gain(p, m), Slot: slotOf(m), Code: codeOf(m), Tactical: tactical[m.Role()].Has(m.To())}
		if o.Gain > 0 || o.Tactical && (p.Variant() == board.ThreeCheck || staticExchange(p, m) >= 0) {
			list = append(list, o)
		}
	}
	return list
}

// recall may miss a move, such as castling. That is then found among all the others.
func (t *tree) recall(ply int, code search.Code) (option, bool) {
	p, to := &t.line[ply], board.Square(code>>6&63)
	p.GenerateOnto(&t.scratch, to.Bit(), code>>15 != 0)
	for _, m := range t.scratch.All() {
		if codeOf(m) == code {
			o := option{Move: m, Gain: gain(p, m), Slot: slotOf(m), Code: code}
			if o.Gain == 0 {
				o.Danger = dangerOf(m, attackedBy(p))
			}
			return o, true
		}
	}
	return option{}, false
}
