package board

import (
	"cmp"

	"rookery/engine"
	"rookery/engine/message"
)

// atomic is chess in which a capture explodes. Blowing up the enemy king wins, and overrides check.
type atomic struct{ standard }

func (atomic) name() string { return "atomic" }

// Blast holds the squares that a capture empties in atomic chess: the captor's, the victim's, and those of all but
// pawns around.
func (p *Position) Blast(m Move) Bitboard {
	return m.From().Bit() | p.Victim(m).Bit() | kingTable[m.To()]&p.Occupied()&^p.byRole[Pawn]
}

// threatens is false beside the attacker's king, who would blow up with any capture there.
func (atomic) threatens(p *Position, by engine.Side, s Square, occupied Bitboard) bool {
	king := p.byRole[King] & p.Army(by)
	return king != 0 && kingTable[s&63]&king == 0 && p.Attackers(s, by, occupied) != 0
}

func (a atomic) generate(p *Position, l *MoveList) int {
	if p.byRole[King].Rest() == 0 {
		return 0
	}
	them, empty, r := p.turn.Other(), ^p.Occupied(), restraints{king: p.King(p.turn), targets: ^Bitboard(0)}
	if kingTable[r.king&63]&p.byRole[King] == 0 {
		p.restrain(&r)
	}
	r.targets &= empty
	var steps Bitboard
	for b := kingTable[r.king&63] & empty; b != 0; b = b.Rest() {
		if !a.threatens(p, them, b.First(), ^empty^r.king.Bit()) {
			steps |= b.First().Bit()
		}
	}
	n := p.addMen(l, &r, Queen) + l.addAll(King, r.king, steps) + a.addCaptures(p, l)
	for b := p.castling & homeRank(p.turn); b != 0 && r.checkers == 0; b = b.Rest() {
		if m := newMove(King, r.king, b.First()) | flagCastle; p.castlingPathClear(m) && a.castlesSafely(p, m) {
			n += l.add(m)
		}
	}
	return n
}

// addCaptures tries each one, because a blast can open or close any line.
func (a atomic) addCaptures(p *Position, l *MoveList) (n int) {
	occupied, king := p.Occupied(), p.King(p.turn)
	prey := p.Army(p.turn.Other()) &^ kingTable[king&63]
	for role := Pawn; role < King; role++ {
		for b := p.byRole[role] & p.Army(p.turn); b != 0; b = b.Rest() {
			for targets := Attacks(Piece{p.turn, role}, b.First(), occupied) & prey; targets != 0; targets = targets.Rest() {
				switch m := newMove(role, b.First(), targets.First()); {
				case !a.survives(p, m):
				case role == Pawn:
					n += l.addPawns(m.To().Bit(), int(m.To())-int(m.From()), Queen)
				default:
					n += l.add(m)
				}
			}
		}
	}
	for b := p.enPassantNeighbours(); b != 0; b = b.Rest() {
		if m := newMove(Pawn, b.First(), p.enPassant) | flagEnPassant; a.survives(p, m) {
			n += l.add(m)
		}
	}
	return n
}

func (a atomic) survives(p *Position, capture Move) bool {
	blast, king := p.Blast(capture), p.King(p.turn)
	return !blast.Has(king) && (blast&p.byRole[King] != 0 || !a.threatens(p, p.turn.Other(), king, p.Occupied()&^blast))
}

// castlesSafely differs from chess because the king may start in the line of a piece, and the rook then shields him.
func (a atomic) castlesSafely(p *Position, m Move) bool {
	king, rook := m.CastleTargets()
	occupied := p.Occupied() ^ m.From().Bit()
	for b := Between(m.From(), king); b != 0; b = b.Rest() {
		if a.threatens(p, p.turn.Other(), b.First(), occupied) {
			return false
		}
	}
	return !a.threatens(p, p.turn.Other(), king, occupied^m.To().Bit()|rook.Bit())
}

func (atomic) play(p *Position, m Move) {
	if p.Victim(m) == NoSquare {
		p.play(m)
		return
	}
	blast := p.Blast(m)
	p.Pass()
	p.quiet = 0
	p.clear(blast)
	for side := range engine.Nobody {
		if p.King(side) == NoSquare {
			p.castling &^= homeRank(side)
		}
	}
}

func (atomic) accept(p Position) error {
	if p.King(p.turn) == NoSquare && p.King(p.turn.Other()) != NoSquare {
		return cmp.Or(p.wantKings(p.turn.Other(), 1), p.wantNoPawnsOn(backRanks))
	}
	if p.King(p.turn.Other()) == NoSquare {
		return message.Errorf("the side that has just moved has no king")
	}
	return standard{}.accept(p)
}

func (atomic) decided(p Position) engine.Outcome {
	if p.King(p.turn) == NoSquare {
		return engine.Win(p.turn.Other(), engine.Explosion)
	}
	return engine.Outcome{}
}

func (atomic) lacksMaterial(p Position, side engine.Side) bool {
	ours, theirs := p.Army(side)&^p.All(King), p.Army(side.Other())&^p.All(King)
	switch {
	case p.King(side) == NoSquare || p.King(side.Other()) == NoSquare:
		return p.King(side) == NoSquare
	case ours == 0:
		return true
	case theirs != 0:
		// Any piece can be blown up beside its king, unless only bishops are left that can never meet.
		return ours|theirs == p.All(Bishop) && ours.oneColour() && theirs.oneColour() && !(ours | theirs).oneColour()
	}
	// A bare king has to be mated.
	return ours&(p.All(Queen)|p.All(Pawn)) == 0 && (ours.Count() == 1 || ours == p.All(Knight) && ours.Count() == 2)
}

func (atomic) objection(p Position, from, to Square) message.Message {
	captures := p.Occupied().Has(to) || p.byRole[Pawn].Has(from) && to == p.enPassant
	switch king := p.King(p.turn); {
	case captures && from == king:
		return message.New("a king cannot capture, because he would explode")
	case captures && king.Distance(to) == 1:
		return message.New("the blast would take %s's own king", p.turn.Name())
	}
	return standard{}.objection(p, from, to)
}
