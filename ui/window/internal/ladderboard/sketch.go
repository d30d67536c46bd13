package ladderboard

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"rookery/engine/ladders"
	"rookery/lockstep"
)

// HandOverArrows implements field.Plane.
func (b *Board) HandOverArrows(keep func(from, to fyne.Position, held fyne.KeyModifier)) {
	b.Large.HandOverArrows(keep)
}

// SquareAt implements field.Plane.
func (b *Board) SquareAt(at fyne.Position) string {
	if flat := b.Large.SquareAt(at); flat != "" {
		return b.floor.String() + flat
	}
	return ""
}

// CentreOf implements field.Plane.
func (b *Board) CentreOf(square string) (_ fyne.Position, inSight bool) {
	flat, onFloor := strings.CutPrefix(square, b.floor.String())
	centre, found := b.Large.CentreOf(flat)
	return centre, onFloor && found
}

// WayOf implements field.Plane. An action with one square has both ends there.
func (b *Board) WayOf(action *lockstep.Ply) (from, to fyne.Position, inSight bool) {
	plays := floorsOf(action.Previous).Plays()
	i := slices.IndexFunc(plays, func(a ladders.Play) bool { return a.Action() == action.Action })
	if i < 0 {
		return from, to, false
	}
	ends := slices.DeleteFunc([]ladders.Square{plays[i].From, plays[i].To}, func(s ladders.Square) bool {
		return s == ladders.NoSquare || s.Floor() != b.floor
	})
	if len(ends) == 0 {
		return from, to, false
	}
	return b.Large.Centre(ends[0].Flat()), b.Large.Centre(ends[len(ends)-1].Flat()), true
}
