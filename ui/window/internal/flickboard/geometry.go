package flickboard

import (
	"math"
	"math/cmplx"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/window/internal/look"
)

// A spot is a place or a way on screen, in squares from the board's centre: right, and down.
type spot = complex128

// rimWidth is in squares. It also holds what stands out over the edge: a figure's top, or a life bar.
const rimWidth = 0.16

// A layout is the board's size on screen. A square's side is a whole number of pixels, so that its edges are sharp.
type layout struct {
	pixels int
	side   float32
	centre fyne.Position
}

func (b *Board) layout() layout {
	scale := look.PixelsPerUnit(b)
	pixels := max(1, int(b.Size().Width*scale/(8+2*rimWidth)))
	return layout{pixels, float32(pixels) / scale, fyne.NewSquareOffsetPos(float32(int(b.Size().Width*scale/2)) / scale)}
}

func (l layout) position(s spot) fyne.Position {
	return l.centre.AddXY(float32(real(s))*l.side, float32(imag(s))*l.side)
}

func (l layout) spot(at fyne.Position) spot {
	return complex(float64((at.X-l.centre.X)/l.side), float64((at.Y-l.centre.Y)/l.side))
}

func squares(l flick.Length) float64 { return float64(l) / float64(flick.Span) }

func radius(role flick.Role) float64 { return squares(flick.StatsOf(role).Radius) }

func times(s spot, factor float64) spot { return s * complex(factor, 0) }

// facing turns the game's directions into the screen's, and also the screen's into the game's.
func (b *Board) facing(s spot) spot {
	if b.state.Bottom == engine.Black {
		s = -s
	}
	return cmplx.Conj(s)
}

func (b *Board) spotOf(p flick.Point) spot { return b.facing(complex(squares(p.X), squares(p.Y))) }

// wayOf is a velocity on screen. Its length is 1 at the speed of a shot.
func (b *Board) wayOf(v flick.Velocity) spot {
	return times(b.facing(complex(float64(v.X), float64(v.Y))), 1/float64(flick.Launch))
}

func (b *Board) angleOf(way spot) flick.Angle {
	return flick.Angle(int(math.Round(cmplx.Phase(b.facing(way)) / (2 * math.Pi) * (1 << 16))))
}

func (b *Board) squareAt(s spot) (flick.Square, bool) {
	s = b.facing(s)
	if max(math.Abs(real(s)), math.Abs(imag(s))) >= 4 {
		return 0, false
	}
	return flick.SquareUnder(flick.Point{
		X: flick.Length(real(s) * float64(flick.Span)), Y: flick.Length(imag(s) * float64(flick.Span)),
	}), true
}

// Locate is where a point of the game is drawn, from the widget's top left corner.
func (b *Board) Locate(p flick.Point) fyne.Position { return b.layout().position(b.spotOf(p)) }

// clipped shortens the way from a spot to another so that it ends inside the rim.
func clipped(from, to spot) spot {
	const limit = 4 + rimWidth/3
	part := 1.0
	for _, axis := range [][2]float64{{real(from), real(to)}, {imag(from), imag(to)}} {
		if math.Abs(axis[1]) > limit {
			part = min(part, (math.Copysign(limit, axis[1])-axis[0])/(axis[1]-axis[0]))
		}
	}
	return from + times(to-from, part)
}
