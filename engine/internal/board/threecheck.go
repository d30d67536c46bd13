package board

import "rookery/engine"

// ChecksToWin is how many checks win three-check.
const ChecksToWin = 3

// threeCheck is chess that is also won by giving a third check.
type threeCheck struct{ standard }

func (threeCheck) name() string { return "threecheck" }
func (threeCheck) start() string {
	return "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1"
}

// ChecksGiven counts a side's checks. Only three-check does so.
func (p *Position) ChecksGiven(side engine.Side) int { return int(p.checks[side]) }

func (threeCheck) generate(p *Position, l *MoveList) int {
	if max(p.checks[engine.White], p.checks[engine.Black]) == ChecksToWin {
		return 0
	}
	return standard{}.generate(p, l)
}

func (threeCheck) play(p *Position, m Move) {
	p.play(m)
	if p.InCheck() {
		p.checks[p.turn.Other()&1]++
	}
}

func (threeCheck) decided(p Position) engine.Outcome {
	for side := range engine.Nobody {
		if p.checks[side] == ChecksToWin {
			return engine.Win(side, engine.ThirdCheck)
		}
	}
	return engine.Outcome{}
}

func (threeCheck) lacksMaterial(p Position, side engine.Side) bool {
	return p.Army(side)&^p.All(King) == 0 && p.checks[side] < ChecksToWin
}
