package flick

import (
	"cmp"
	"slices"

	"rookery/engine"
	"rookery/engine/internal/physics"
)

// A Threat is a shot whose first contact is the enemy's king.
type Threat struct {
	Aim
	Preview
}

// Exposed reports whether an enemy piece that may be fired has a clear straight lane to a side's king.
func (g *Game) Exposed(side engine.Side) bool { return len(g.Threats(side)) > 0 }

// Threats gives the best lane of each enemy piece that has one to a side's king, the hardest first.
func (g *Game) Threats(side engine.Side) (threats []Threat) {
	king := g.King(side)
	if g.arranging || king == NoPiece || g.turn == engine.TurnOver {
		return nil
	}
	for _, striker := range g.shooters(side.Other()) {
		if lanes := g.lanes(striker, g.Piece(king)); len(lanes) > 0 {
			threats = append(threats, slices.MinFunc(lanes, harderFirst))
		}
	}
	slices.SortStableFunc(threats, harderFirst)
	return threats
}

func harderFirst(a, b Threat) int {
	return cmp.Or(cmp.Compare(b.Target.Damage, a.Target.Damage), cmp.Compare(b.force, a.force))
}

// lanes gives shots of a striker's that hit a target first. There is at least one for each gap.
func (g *Game) lanes(striker, target Piece) (lanes []Threat) {
	try := func(angle Angle) Threat {
		aim := Aim{striker.ID, angle}
		shot := Threat{aim, g.Preview(aim)}
		if shot.Target.Piece == target.ID {
			lanes = append(lanes, shot)
		}
		return shot
	}
	// Between two edges the same discs lie in the way. A king is the widest, so he can only show between two others.
	var search func(left, right Threat)
	search = func(left, right Threat) {
		a, b := left.Target.Piece, right.Target.Piece
		if width := right.Angle - left.Angle; width > 1 && a != b && a != target.ID && b != target.ID {
			middle := try(left.Angle + width/2)
			search(left, middle)
			search(middle, right)
		}
	}
	var last Threat
	for i, angle := range g.edges(striker, target) {
		shot := try(angle)
		if i > 0 {
			search(last, shot)
		}
		last = shot
	}
	return lanes
}

// sector gives the angles at which a striker would touch a target on an empty board.
func sector(striker, target Piece) (middle, spread Angle) {
	way := target.At.Sub(striker.At)
	return physics.Bearing(way), physics.Spread(way, stats[striker.Role].Radius+stats[target.Role].Radius)
}

// edges lists in order the angles across a target at which a striker just clears or just touches something, and the middle.
func (g *Game) edges(striker, target Piece) []Angle {
	// A sector's figures are rounded, so its true edge is one of a few angles.
	const doubt = 2
	middle, spread := sector(striker, target)
	first, width := middle-spread-doubt, 2*(spread+doubt)
	angles := []Angle{middle}
	for p := range g.Pieces() {
		if p.ID == striker.ID {
			continue
		}
		toward, clearance := sector(striker, p)
		for off := clearance - doubt; off <= clearance+doubt; off++ {
			angles = append(angles, toward-off, toward+off)
		}
	}
	angles = slices.DeleteFunc(angles, func(a Angle) bool { return a-first > width })
	slices.SortFunc(angles, func(a, b Angle) int { return cmp.Compare(a-first, b-first) })
	return slices.Compact(angles)
}

// Pass hands the turn over, to find what is threatened. Both armies must be set up.
func (g *Game) Pass() *Game {
	passed := *g
	passed.turn = engine.TurnOf(g.turn.Side().Other())
	return &passed
}
