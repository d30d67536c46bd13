package flick

import (
	"slices"

	"rookery/engine"
	"rookery/engine/internal/physics"
)

// A Preview is a shot's first contact, and nothing beyond it.
type Preview struct {
	At      Point // where the striker is then
	Striker Blow
	Target  Blow // of NoPiece, if the rim comes first
	Duel    bool
}

// Preview runs a shot as far as its first contact. The striker must be on the board.
func (g *Game) Preview(a Aim) Preview {
	var f flight
	f.start(g, a.Striker, a.Angle)
	// There always is a contact: a shot could slide farther than from corner to corner.
	hit, _ := f.run()
	if hit.Blows[0].Piece != a.Striker {
		slices.Reverse(hit.Blows[:])
	}
	return Preview{f.at(a.Striker), hit.Blows[0], hit.Blows[1], hit.Duel}
}

// Exposed reports whether an enemy piece that may be fired has a clear straight lane to a side's king.
func (g *Game) Exposed(side engine.Side) bool {
	king := g.King(side)
	if g.arranging || king == NoPiece || g.turn == engine.TurnOver {
		return false
	}
	return slices.ContainsFunc(g.shooters(side.Other()), func(striker Piece) bool {
		return slices.ContainsFunc(g.lanes(striker, g.Piece(king)), func(angle Angle) bool {
			return g.Preview(Aim{striker.ID, angle}).Target.Piece == king
		})
	})
}

// sector gives the angles at which a striker would touch a target on an empty board.
func sector(striker, target Piece) (middle, spread Angle) {
	way := target.At.Sub(striker.At)
	return physics.Bearing(way), physics.Spread(way, stats[striker.Role].Radius+stats[target.Role].Radius)
}

// lanes lists the angles worth trying at a target: some across its width, and those that just clear another piece.
func (g *Game) lanes(striker, target Piece) (angles []Angle) {
	const across = 8
	middle, spread := sector(striker, target)
	first, width := middle-spread+1, 2*(spread-1)
	for i := range across + 1 {
		angles = append(angles, first+Angle(int(width)*i/across))
	}
	for p := range g.Pieces() {
		if p.ID == striker.ID || p.ID == target.ID {
			continue
		}
		toward, clearance := sector(striker, p)
		// Both figures are rounded, so the first clear angle is one of three.
		for off := clearance; off <= clearance+2; off++ {
			angles = append(angles, toward-off, toward+off)
		}
	}
	return slices.DeleteFunc(angles, func(a Angle) bool { return a-first > width })
}
