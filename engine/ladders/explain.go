package ladders

import (
	"cmp"

	"rookery/engine/chess"
	"rookery/engine/message"
)

// whyNot names the rule that a spec breaks. No legal action matches it.
func (p *position) whyNot(w actionSpec) message.Message {
	for _, place := range []spot{w.from, w.to, w.exit} {
		if place.floor != Floors && !p.site.has(place.floor) {
			return message.New("nothing travels between the boards")
		}
	}
	// A floor that was left out is the one with a piece of the mover's on that square, or else the king's.
	f := min(w.from.floor, w.to.floor)
	if w.from.floor != Floors {
		f = w.from.floor
	}
	for open := range Floors {
		if f == Floors && p.unlocked[open] && w.from.flat != chess.NoSquare &&
			p.floors[open].armies[p.turn].Has(w.from.flat) {
			f = open
		}
	}
	if f == Floors {
		f = p.kings[p.turn].Floor()
	}
	a := Play{w.kind, w.role, w.from.on(f), w.to.on(f), NoSquare}
	switch {
	case !p.unlocked[f]:
		return message.New("floor %v is locked until a piece or a tank enters it by ladder", f)
	case a.Cost() > 0:
		return p.whyNoSummons(a, f)
	case w.kind == CallAirstrike && p.stocks[p.turn].airstrikes == 0:
		return message.New("%s holds no airstrike", p.turn.Name())
	case w.kind == CallAirstrike:
		a.To = f.At(0)
		return p.whyUnsafe(a)
	case w.kind == Castle:
		return p.whyNoCastling(w.to.flat == 6, w.exit)
	case a.From == NoSquare && w.kind == Move:
		return message.New("no %v can go to %v", w.mover.Name(), a.To)
	case a.From == NoSquare:
		return message.New("no piece of yours can do that now")
	case !p.floors[f].armies[p.turn].Has(a.From.Flat()) || w.mover != chess.NoRole && w.mover != p.unit(a.From).Role:
		return message.New("%s has no %v on %v", p.turn.Name(), w.mover.Name(), a.From)
	case w.kind == CallTanks && p.unit(a.From).tanks == 0:
		return message.New("the %v holds no tank call", p.unit(a.From).Role.Name())
	case w.kind == CallTanks:
		return p.whyUnsafe(a)
	case w.kind == Shoot:
		return p.whyNoShot(a)
	}
	return p.whyNoMove(a, w.exit)
}

func (s spot) on(usual Floor) Square {
	switch {
	case s.flat == chess.NoSquare:
		return NoSquare
	case s.floor == Floors:
		return usual.At(s.flat)
	}
	return s.floor.At(s.flat)
}

// whyUnsafe is for an action that only the king's safety forbids.
func (p *position) whyUnsafe(a Play) message.Message {
	next := *p
	next.play(a, nil)
	king := next.kings[p.turn]
	switch {
	case king == NoSquare:
		return message.New("it would kill your own king")
	case next.underAirstrike(king, p.turn):
		return message.New("while %s holds an airstrike, a king on rank 4 or 5 is in check", p.turn.Other().Name())
	case a.Kind == Move && a.Exit == king:
		return message.New("a king may not exit onto an attacked square")
	}
	return message.New("it leaves %s's king in check", p.turn.Name())
}

func (p *position) whyNoSummons(a Play, f Floor) message.Message {
	switch bank := p.stocks[p.turn].bank; {
	case a.Kind == SummonFlagPawns && p.site.mode != Flag:
		return message.New("only Capture the Flag has that summons")
	case a.Kind == Summon && (a.Role == chess.Pawn || a.Role == chess.King):
		return message.New("a summons brings three pawns, a rook, a bishop, a knight or a queen")
	case bank < a.Cost():
		return message.New("that summons costs %d from the bank of lives, which holds %d", a.Cost(), bank)
	case a.Kind == SummonPawns && f != p.kings[p.turn].Floor():
		return message.New("pawns are summoned to the king's floor")
	case a.Kind != Summon && p.roomForPawns(p.musterPoint(a.Kind).Floor()).Count() < summonedPawns:
		return message.New("there are not three free squares for the pawns")
	case a.Kind != Summon:
	case a.Role == chess.Queen && !p.musterArea(a.Role, f).Has(a.To.Flat()):
		return message.New("a queen is summoned to your first three ranks on the king's floor")
	case !p.musterArea(a.Role, f).Has(a.To.Flat()):
		return message.New("a %v is summoned to your first two ranks, within two floors of the king", a.Role.Name())
	case !p.free(f).Has(a.To.Flat()):
		return message.New("a summons needs a square with no piece, ladder, pickup or objective")
	}
	return p.whyUnsafe(a)
}

func (p *position) whyNoShot(a Play) message.Message {
	laser, f := p.laserOf(a.From), a.From.Floor()
	switch {
	case laser.Shots == 0:
		return message.New("the %v holds no laser", p.unit(a.From).Role.Name())
	case a.To.Floor() != f:
		return message.New("a beam stays on its floor")
	case !p.floors[f].armies[p.turn.Other()].Has(a.To.Flat()):
		return message.New("a laser is fired at an enemy, and there is none on %v", a.To)
	case !lineOfFire(a.From, laser.Kind, 0).Has(a.To.Flat()):
		return message.New("a %v laser fires %s", laser.Kind.Name(), laser.Kind.PatternMessage())
	case !p.targets(a.From, laser.Kind).Has(a.To.Flat()):
		return message.New("a piece or a ladder is in the beam's way")
	}
	return p.whyUnsafe(a)
}

func (p *position) whyNoMove(a Play, exit spot) message.Message {
	f, to, role := a.From.Floor(), a.To.Flat(), p.unit(a.From).Role
	switch promotes := role == chess.Pawn && ranks(p.turn, 8, 8).Has(to); {
	case a.To.Floor() != f:
		return message.New("a piece changes floors only by a ladder: name the ladder, and then the exit")
	case role == chess.King && f == p.site.ground && a.From.Flat()%56 == 4 &&
		(to == a.From.Flat()+2 || to == a.From.Flat()-2):
		return p.whyNoCastling(a.To > a.From, exit)
	case !p.destinations(a.From).Has(to):
		return p.whyUnreachable(a.From, a.To)
	case p.site.isLadder(a.To) && a.Role != chess.NoRole:
		return message.New("a piece that takes a ladder does not promote")
	case p.site.isLadder(a.To):
		return p.whyNoTrip(a, a.From, a.To, exit)
	case exit != anywhere:
		return message.New("%v is not a ladder", a.To)
	case a.Role != chess.NoRole && (!promotes || a.Role == chess.Pawn || a.Role == chess.King):
		return message.New("only a pawn promotes, on its last rank, to a queen, rook, bishop or knight")
	case promotes:
		a.Role = cmp.Or(a.Role, chess.Queen)
	}
	return p.whyUnsafe(a)
}

// openReach holds where a piece could go on an empty floor, or with something to take.
func openReach(piece chess.Piece, from Square) squares {
	if piece.Role != chess.Pawn {
		return reach(piece.Role, from, 0)
	}
	ahead := forward(piece.Side, from.bit())
	return ahead | sideways(ahead) | forward(piece.Side, ahead&ranks(piece.Side, 3, 3))
}

func (p *position) whyUnreachable(from, to Square) message.Message {
	f, piece := from.Floor(), p.unit(from).Piece
	switch {
	case !openReach(piece, from).Has(to.Flat()):
		return message.New("a %v does not move that way", piece.Role.Name())
	case p.floors[f].armies[p.turn].Has(to.Flat()):
		return message.New("your own %v is on %v", p.unit(to).Role.Name(), to)
	case p.site.forbidden(p.turn, f).Has(to.Flat()):
		return message.New("a side may not stop on its own flag's home")
	case between(from, to)&p.site.rungs[f] != 0:
		return message.New("no piece passes over a ladder")
	case piece.Role == chess.Pawn && from.Flat().File() != to.Flat().File():
		return message.New("a pawn goes diagonally only onto an enemy, a ladder or a pickup")
	}
	return message.New("a piece is in the way")
}

func (p *position) whyNoTrip(a Play, climber, rung Square, exit spot) message.Message {
	l := p.site.ladderAt(rung)
	beside, _ := p.site.landing(l, p.turn)
	f, exits := p.exits(climber, rung)
	a.Exit = exit.on(f)
	switch {
	case p.unit(climber).record&l.bit() != 0:
		return message.New("this %v has used that ladder's link before, and may not step on it again",
			p.unit(climber).Role.Name())
	case exits == 0:
		return message.New("there is no empty exit on your half beside %v", beside)
	case a.Exit == NoSquare:
		a.Exit = f.At(exits.First())
	case a.Exit.Floor() != f || !exits.Has(a.Exit.Flat()):
		return message.New("an exit is an empty square on your own half beside %v", beside)
	}
	return p.whyUnsafe(a)
}

func (p *position) whyNoCastling(kingside bool, exit spot) message.Message {
	rooks := p.castling & half(p.turn) & fileA
	if kingside {
		rooks = p.castling & half(p.turn) & fileH
	}
	if rooks == 0 {
		return message.New("castling needs a king and a rook that have not moved")
	}
	a, empty, crossed := p.castlingWith(rooks.First())
	switch from, to := a.Rook(); {
	case empty&p.floors[p.site.ground].occupied() != 0:
		return message.New("a piece stands between the king and the rook")
	case p.attacksAny(p.site.ground, crossed):
		return message.New("a king may not castle out of check or through it")
	case p.site.isLadder(to):
		return p.whyNoTrip(a, from, to, exit)
	case exit != anywhere:
		return message.New("that rook lands on no ladder")
	}
	return p.whyUnsafe(a)
}
