package flickboard

import (
	"math"
	"math/cmplx"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"rookery/engine/flick"
	"rookery/lockstep"
	"rookery/ui/window/internal/board"
)

// A sketch is an arrow that is drawn with the right button. This board keeps none itself.
type sketch struct {
	keep func(from, to fyne.Position, held fyne.KeyModifier) // may be nil
	from *fyne.Position
}

func (s *sketch) end(e *desktop.MouseEvent) {
	if s.keep != nil && s.from != nil {
		s.keep(*s.from, e.Position, e.Modifier)
	}
	s.from = nil
}

// HandOverArrows implements field.Plane.
func (b *Board) HandOverArrows(keep func(from, to fyne.Position, held fyne.KeyModifier)) {
	b.sketch.keep = keep
}

// SquareAt implements field.Plane.
func (b *Board) SquareAt(at fyne.Position) string {
	if s, found := b.squareAt(b.layout().spot(at)); found {
		return s.String()
	}
	return ""
}

// CentreOf implements field.Plane.
func (b *Board) CentreOf(square string) (_ fyne.Position, inSight bool) {
	s, found := board.Named(square)
	return b.Locate(flick.Centre(s)), found && !b.Playing()
}

// WayOf implements field.Plane. A shot's arrow ends at its first contact, unless that is too near to show the way.
func (b *Board) WayOf(action *lockstep.Ply) (from, to fyne.Position, inSight bool) {
	switch e := action.Step.Events[0].(type) {
	case flick.Shot:
		const shortest = 1.5
		start := b.spotOf(e.Before.Piece(e.Striker).At)
		length := max(shortest, cmplx.Abs(b.spotOf(e.Before.Preview(e.Aim).At)-start))
		end := clipped(start, start+b.facing(cmplx.Rect(length, 2*math.Pi*float64(e.Angle)/(1<<16))))
		return b.layout().position(start), b.layout().position(end), !b.Playing()
	case flick.KingMove:
		return b.Locate(e.From), b.Locate(e.To), !b.Playing()
	}
	return from, to, false
}
