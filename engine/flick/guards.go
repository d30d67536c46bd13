package flick

import (
	"rookery/engine/internal/board"
)

// guardReach is how near to their king bodyguards stand.
const guardReach = 3 * Span

// isBodyguard reports whether a piece is one of its king's.
func (g *Game) isBodyguard(id ID) bool {
	way, reach := g.at[id].Sub(g.at[g.King(id.Side())]), Point{X: guardReach}
	return g.roles[id] != board.King && way.Dot(way) < reach.Dot(reach)
}

// guards is what stands between the kings and one shot.
type guards struct {
	before  *Game // nil under rules that have no guards
	struck  [NoPiece]bool
	weight  [2]Tenths // of each side's bodyguards that the shot has struck so far
	hardest [2]Life   // blow on each king so far
}

func (s *guards) post(g *Game) {
	if g.version >= Guarded {
		s.before = g
	}
}

// strike counts a piece that has been in a collision. It guards by where it stood when the shot was fired.
func (s *guards) strike(id ID) {
	if s.before != nil && !s.struck[id] && s.before.isBodyguard(id) {
		s.weight[id.Side()] += stats[s.before.roles[id]].Weight
	}
	s.struck[id] = true
}

// soften gives what a blow takes from a king beyond the hardest that this shot has landed on him.
func (s *guards) soften(king *Blow, bare Life) Life {
	if s.before == nil {
		return bare
	}
	const one Tenths = 10
	side := king.Piece.Side()
	damage := bare * Life(one) / Life(one+2*s.weight[side])
	more := max(0, damage-s.hardest[side])
	if more > 0 {
		king.Soaked = bare - damage
	}
	s.hardest[side] += more
	return more
}
