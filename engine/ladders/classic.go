package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
)

// isPlain reports that a Classic board has nothing left to collect or to spend.
func (p *position) isPlain() bool {
	floor := &p.floors[p.site.ground]
	if p.site.mode != Classic || floor.pickups[NoPickup] != 0 || p.late != (latePickups{}) {
		return false
	}
	for _, s := range p.stocks {
		if s.bank > 0 || s.airstrikes > 0 {
			return false
		}
	}
	for b := floor.occupied(); b != 0; b = b.Rest() {
		if u := &floor.units[b.First()]; u.laser.Shots > 0 || u.tanks > 0 {
			return false
		}
	}
	return true
}

// asChess gives a plain board as standard chess, which knows the dead positions. It is nil for any other.
func (p *position) asChess() engine.Game {
	if !p.isPlain() {
		return nil
	}
	fen := p.appendCounters(p.appendPlacement(nil, p.site.ground), false)
	// Summons can make an army too large for chess. Such a board is never called dead.
	if lanes, err := (chess.Rules{Variant: chess.Standard}).Start(engine.Setup{Position: string(fen)}); err == nil {
		return lanes[0]
	}
	return nil
}

// combineBoards gives the match to the first side with three boards, and draws it once neither can have them.
func combineBoards(boards []engine.Outcome) engine.Outcome {
	var won [3]int
	open := 0
	for _, o := range boards {
		if o.Over() {
			won[o.Winner]++
		} else {
			open++
		}
	}
	for side := range engine.Nobody {
		if won[side] >= boardsToWin {
			return engine.Win(side, ThreeBoards)
		}
	}
	if max(won[engine.White], won[engine.Black])+open < boardsToWin {
		return engine.Draw(BoardsSplit)
	}
	return engine.Outcome{}
}
