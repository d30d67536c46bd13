package ladders

import (
	"slices"

	"rookery/engine/chess"
)

// legal appends the mover's legal actions to an empty list.
func (p *position) legal(list []Play) []Play {
	if p.won != "" {
		return list
	}
	for f := range Floors {
		if p.unlocked[f] {
			list = p.addWeapons(p.addMoves(list, f, everywhere), f)
		}
	}
	return p.keepSafe(p.addSummons(p.addCastling(list)))
}

// keepSafe drops the actions that neither win at once nor leave the mover's king alive and out of check.
func (p *position) keepSafe(list []Play) []Play {
	checked, king := p.inCheck(p.turn), p.kings[p.turn]
	shields := p.shields() | king.bit()
	return slices.DeleteFunc(list, func(a Play) bool {
		// A step or a summons on another floor neither wins nor answers a check.
		if checked && (a.Kind == Move && a.Exit == NoSquare || a.Kind == Summon) && a.To.Floor() != king.Floor() {
			return true
		}
		harmless := a.Cost() > 0 ||
			a.Kind == Move && a.To != p.enPassant && (a.From.Floor() != king.Floor() || !shields.Has(a.From.Flat()))
		return (checked || !harmless) && !p.isSafe(a)
	})
}

// shields holds the squares of the king's floor from which a piece of the mover's might be pinned.
func (p *position) shields() (lines squares) {
	king := p.kings[p.turn]
	floor, blockers := &p.floors[king.Floor()], p.blockers(king.Floor())
	for _, role := range [...]chess.Role{chess.Bishop, chess.Rook} {
		if reach(role, king, 0)&floor.armies[p.turn.Other()]&(floor.roles[role]|floor.roles[chess.Queen]) != 0 {
			lines |= reach(role, king, blockers)
		}
	}
	return lines
}

func (p *position) isSafe(a Play) bool {
	next := *p
	next.play(a, nil)
	return next.kings[p.turn] != NoSquare && (next.won != "" || !next.inCheck(p.turn))
}

// destinations holds where the piece on a square may go by its own way of moving, ladders included.
func (p *position) destinations(from Square) squares {
	f, u := from.Floor(), p.unit(from)
	floor, blockers := &p.floors[f], p.blockers(f)
	open := ^floor.armies[u.Side] &^ p.site.forbidden(u.Side, f)
	if u.Role != chess.Pawn {
		return reach(u.Role, from, blockers) & open
	}
	ahead := forward(u.Side, from.bit())
	prizes := floor.armies[u.Side.Other()] | floor.pickups[NoPickup] | p.site.rungs[f]
	if p.enPassant.Floor() == f && u.Side == p.turn {
		prizes |= p.enPassant.bit()
	}
	straight := ahead | forward(u.Side, ahead&ranks(u.Side, 3, 3)&^blockers)
	return (straight&^floor.occupied() | sideways(ahead)&prizes) & open
}

// addMoves adds one floor's moves to the wanted squares.
func (p *position) addMoves(list []Play, f Floor, wanted squares) []Play {
	floor := &p.floors[f]
	for pieces := floor.armies[p.turn]; pieces != 0; pieces = pieces.Rest() {
		from := f.At(pieces.First())
		for b := p.destinations(from) & wanted; b != 0; b = b.Rest() {
			a := Play{Move, chess.NoRole, from, f.At(b.First()), NoSquare}
			switch {
			case p.site.isLadder(a.To):
				list = p.addTrips(list, a, from, a.To)
			case p.unit(from).Role == chess.Pawn && ranks(p.turn, 8, 8).Has(b.First()):
				for a.Role = chess.Queen; a.Role > chess.Pawn; a.Role-- {
					list = append(list, a)
				}
			default:
				list = append(list, a)
			}
		}
	}
	return list
}

// exits holds the empty squares on which the piece on one square could come out of the ladder on another.
func (p *position) exits(climber, rung Square) (Floor, squares) {
	l, u := p.site.ladderAt(rung), p.unit(climber)
	beside, exits := p.site.landing(l, u.Side)
	if u.record&l.bit() != 0 {
		exits = 0
	}
	return beside.Floor(), exits &^ p.floors[beside.Floor()].occupied()
}

func (p *position) addTrips(list []Play, a Play, climber, rung Square) []Play {
	for f, exits := p.exits(climber, rung); exits != 0; exits = exits.Rest() {
		a.Exit = f.At(exits.First())
		list = append(list, a)
	}
	return list
}

func castlingPlay(king Square, rook chess.Square) Play {
	if rook < king.Flat() {
		return Play{Castle, chess.NoRole, king, king - 2, NoSquare}
	}
	return Play{Castle, chess.NoRole, king, king + 2, NoSquare}
}

// castlingWith gives the play with the rook on a square, the squares that must be empty, and those that must not be
// attacked.
func (p *position) castlingWith(rook chess.Square) (a Play, empty, crossed squares) {
	king := p.kings[p.turn]
	a = castlingPlay(king, rook)
	corner, passed := a.Rook()
	// The king passes over a ladder, which is never attacked.
	return a, between(king, corner), king.bit() | passed.bit()&^p.site.rungs[king.Floor()]
}

func (p *position) attacksAny(f Floor, set squares) bool {
	for ; set != 0; set = set.Rest() {
		if p.attackers(f.At(set.First()), p.turn.Other()) != 0 {
			return true
		}
	}
	return false
}

func (p *position) addCastling(list []Play) []Play {
	ground := p.site.ground
	for rooks := p.castling & half(p.turn); rooks != 0; rooks = rooks.Rest() {
		a, empty, crossed := p.castlingWith(rooks.First())
		switch from, to := a.Rook(); {
		case empty&p.floors[ground].occupied() != 0 || p.attacksAny(ground, crossed):
		case p.site.isLadder(to):
			list = p.addTrips(list, a, from, to)
		default:
			list = append(list, a)
		}
	}
	return list
}

// canAct reports whether the mover has a legal action. It lists them, in the scratch space, only if none is plain to see.
func (p *position) canAct(scratch *[]Play) bool {
	if p.won != "" {
		return false
	}
	if king := p.kings[p.turn]; !p.inCheck(p.turn) {
		for f := range Floors {
			pieces := p.floors[f].armies[p.turn] &^ p.floors[f].roles[chess.Pawn]
			if f == king.Floor() {
				pieces &^= p.shields() | king.bit()
			}
			for ; pieces != 0 && p.unlocked[f]; pieces = pieces.Rest() {
				if p.destinations(f.At(pieces.First()))&^p.site.rungs[f] != 0 {
					return true
				}
			}
		}
	}
	*scratch = p.legal((*scratch)[:0])
	return len(*scratch) > 0
}
