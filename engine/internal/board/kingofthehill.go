package board

import "rookery/engine"

// Hill holds d4, e4, d5 and e5.
const Hill Bitboard = 0x1818 << 24

// kingOfTheHill is chess in which a king who reaches the centre wins.
type kingOfTheHill struct{ standard }

func (kingOfTheHill) name() string { return "kingofthehill" }

func (kingOfTheHill) generate(p *Position, l *MoveList) int {
	if p.byRole[King]&Hill != 0 {
		return 0
	}
	return standard{}.generate(p, l)
}

func (kingOfTheHill) decided(p Position) engine.Outcome {
	if climber := p.byRole[King] & Hill; climber != 0 {
		return engine.Win(p.At(climber.First()).Side, engine.HillReached)
	}
	return engine.Outcome{}
}

func (kingOfTheHill) lacksMaterial(Position, engine.Side) bool { return false }
