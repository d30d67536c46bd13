package ladders

import (
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
)

// openingTurns is for how many turns of each side the audit vouches.
const openingTurns = 3

// A prover searches the opening for a forced win.
type prover struct {
	// Each action may be followed by the draw of a mystery laser.
	line  [4*openingTurns + 1]position
	lists [4*openingTurns + 1][]Play
}

// forcesEarlyWin reports that a side can win within its first turns, whatever the other does.
func forcesEarlyWin(start *position, side engine.Side) bool {
	var v prover
	v.line[0] = *start
	return v.wins(0, side, openingTurns)
}

func (v *prover) wins(ply int, side engine.Side, turns int) bool {
	p := &v.line[ply]
	if ending := p.ending(p.canAct(&v.lists[ply])); ending.Over() || turns == 0 {
		return ending.Over() && ending.Winner == side
	}
	if p.undecided {
		// Luck is on the attacker's side.
		return slices.ContainsFunc([]Pickup{Rail, Prism, Star}, func(kind Pickup) bool {
			v.line[ply+1] = *p
			v.line[ply+1].decide(func() Pickup { return kind }, nil)
			return v.wins(ply+1, side, turns)
		})
	}
	attacking := p.turn == side
	if attacking {
		turns--
	}
	v.lists[ply] = p.legal(v.lists[ply][:0])
	// The attacker needs one action that wins, and the defender one that does not lose.
	return attacking == slices.ContainsFunc(v.lists[ply], func(a Play) bool {
		v.line[ply+1] = *p
		v.line[ply+1].play(a, nil)
		return v.wins(ply+1, side, turns) == attacking
	})
}

// A spreading is everything that may have happened in the opening, as if each side made all its possible moves at
// once. It overstates what can be reached and never understates it, as long as no tank has been collected.
type spreading struct {
	site     *site
	may      [2][Floors][chess.King + 1]squares // where a piece may stand
	certain  [2][Floors]squares                 // where one surely still stands
	unlocked [Floors]bool
	landed   [Floors]squares // where a move may have ended
}

// earlyReach holds every square on which a move could end within either side's first turns, even if the other helps.
func earlyReach(start *position) [Floors]squares {
	s := spreading{site: start.site, unlocked: start.unlocked}
	start.eachUnit(func(at Square, u *unit) {
		s.may[u.Side][at.Floor()][u.Role] |= at.bit()
		s.certain[u.Side][at.Floor()] |= at.bit()
	})
	for ply := range 2 * openingTurns {
		before := s
		for f := range Floors {
			if before.unlocked[f] {
				s.act(&before, engine.Side(ply%2), f, ply >= 2)
			}
		}
	}
	return s.landed
}

// act adds a side's turn on one floor. Once it has had a turn, it may be equipped with a laser or a life.
func (s *spreading) act(before *spreading, side engine.Side, f Floor, equipped bool) {
	blockers := before.certain[engine.White][f] | before.certain[engine.Black][f] | s.site.rungs[f]
	for role := chess.Pawn; role <= chess.King; role++ {
		var targets squares
		for b := before.may[side][f][role]; b != 0; b = b.Rest() {
			targets |= reach(role, f.At(b.First()), blockers)
			if equipped {
				s.certain[side.Other()][f] = 0
			}
		}
		if role == chess.Pawn {
			ahead := forward(side, before.may[side][f][role])
			targets = ahead | sideways(ahead) | forward(side, ahead&ranks(side, 3, 3)&^blockers)
		}
		s.arrive(side, f, role, targets&^before.certain[side][f])
	}
	s.certain[side][f] = 0
	if !equipped {
		return
	}
	// A queen and pawns at the flag cost too much to be summoned and then moved in time.
	for role := chess.Knight; role <= chess.Rook; role++ {
		s.may[side][f][role] |= ranks(side, 1, 2)
	}
	if before.may[side][f][chess.King] != 0 {
		s.may[side][f][chess.Pawn] |= ^backRanks
		// Castling moves the king two squares and the rook past him.
		s.arrive(side, f, chess.King, ranks(side, 1, 1))
		s.arrive(side, f, chess.Rook, ranks(side, 1, 1))
	}
}

func (s *spreading) arrive(side engine.Side, f Floor, role chess.Role, targets squares) {
	for rungs := targets & s.site.rungs[f]; rungs != 0; rungs = rungs.Rest() {
		beside, exits := s.site.landing(s.site.ladderAt(f.At(rungs.First())), side)
		s.unlocked[beside.Floor()] = true
		s.may[side][beside.Floor()][role] |= exits
		s.landed[beside.Floor()] |= exits
	}
	targets &^= s.site.rungs[f]
	s.may[side][f][role] |= targets
	s.landed[f] |= targets
	s.certain[side.Other()][f] &^= targets
	if role == chess.Pawn {
		s.may[side][f][chess.Queen] |= targets & ranks(side, 8, 8)
		s.may[side][f][chess.Knight] |= targets & ranks(side, 8, 8)
	}
}
