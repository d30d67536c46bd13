package board

import (
	"cmp"

	"rookery/engine"
)

// horde sets 36 white pawns and no king against Black's army. Black wins by capturing them all.
// A pawn on the first rank may step twice, which all games allow because no other has one.
type horde struct{ standard }

func (horde) name() string { return "horde" }

func (horde) start() string {
	return "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"
}

func (horde) generate(p *Position, l *MoveList) int {
	switch white := p.Army(engine.White); {
	case white == 0:
		return 0
	case p.turn == engine.White:
		return p.addMen(l, &restraints{targets: ^white}, Queen) + p.addEnPassant(l, p.enPassantNeighbours())
	}
	return standard{}.generate(p, l)
}

func (horde) accept(p Position) error {
	return cmp.Or(p.wantKings(engine.White, 0), p.wantKings(engine.Black, 1),
		p.wantNoPawnsOn(rank8|rank1&p.Army(engine.Black)), p.wantWaiterSafe())
}

func (horde) decided(p Position) engine.Outcome {
	if p.Army(engine.White) == 0 {
		return engine.Win(engine.Black, engine.HordeTaken)
	}
	return engine.Outcome{}
}

func (horde) lacksMaterial(p Position, side engine.Side) bool {
	return side == engine.White && (p.Outcome() == engine.Draw(engine.Stalemate) || !canStageMate(&p))
}
