package board

import (
	"rookery/engine"
	"rookery/engine/message"
)

// racingKings is won by the first king on the eighth rank. No move may give check.
type racingKings struct{ standard }

func (racingKings) name() string  { return "racingkings" }
func (racingKings) start() string { return "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1" }

func (racingKings) generate(p *Position, l *MoveList) (n int) {
	var r restraints
	p.restrain(&r)
	ours, occupied, rival := p.Army(p.turn), p.Occupied(), p.King(p.turn.Other())&63
	// A piece that alone stands between one of our sliders and their king must stay on that line.
	screened := restraints{king: rival}
	snipers := ours & (rookRays[rival]&p.straightSliders() | bishopRays[rival]&p.diagonalSliders())
	screens := screened.pins(snipers, ours, occupied) &^ snipers
	discreet := func(from Square, targets Bitboard) Bitboard {
		if screens.Has(from) {
			return targets & lineThrough(rival, from)
		}
		return targets
	}
	steps := discreet(r.king, p.kingTargets(r.king))
	// When White has arrived, Black has one more move, but only if it could arrive with it.
	if arrived := p.byRole[King] & rank8; arrived != 0 && (arrived&ours != 0 || p.turn == engine.White || steps&rank8 == 0) {
		return 0
	}
	straight, diagonal := rookAttacks(rival, occupied), bishopAttacks(rival, occupied)
	checking := [...]Bitboard{Knight: knightTable[rival], Bishop: diagonal, Rook: straight, Queen: straight | diagonal}
	for role := Knight; role <= Queen; role++ {
		for b := p.byRole[role] & ours; b != 0; b = b.Rest() {
			from := b.First()
			targets := Attacks(Piece{p.turn, role}, from, occupied) &^ ours &^ checking[role]
			if (r.straightPins | r.diagonalPins).Has(from) {
				targets &= lineThrough(r.king, from)
			}
			n += l.addAll(role, from, discreet(from, targets))
		}
	}
	return n + l.addAll(King, r.king, steps)
}

func (racingKings) accept(p Position) error {
	if p.All(Pawn) != 0 || p.InCheck() {
		return message.Errorf("racing kings has no pawns and no checks")
	}
	return standard{}.accept(p)
}

func (racingKings) decided(p Position) engine.Outcome {
	switch arrived := p.byRole[King] & rank8; arrived.Count() {
	case 0:
		return engine.Outcome{}
	case 1:
		return engine.Win(p.At(arrived.First()).Side, engine.RaceWon)
	}
	return engine.Draw(engine.RaceTied)
}

func (racingKings) lacksMaterial(Position, engine.Side) bool { return false }

func (racingKings) objection(p Position, from, to Square) message.Message {
	after := p
	after.play(newMove(p.At(from).Role, from, to))
	if after.checked(p.turn) {
		return standard{}.objection(p, from, to)
	}
	return message.New("no move may give check")
}
