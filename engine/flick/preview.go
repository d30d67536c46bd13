package flick

import (
	"slices"
)

// A Preview is a shot's first contact, and nothing beyond it.
type Preview struct {
	At      Point // where the striker is then
	Striker Blow
	Target  Blow // of NoPiece, if the rim comes first
	Duel    bool
	force   Speed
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
	return Preview{f.at(a.Striker), hit.Blows[0], hit.Blows[1], hit.Duel, hit.Force}
}
