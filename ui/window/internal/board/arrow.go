package board

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"golang.org/x/image/vector"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/ui/window/internal/look"
)

var arrowColour = color.NRGBA{0xd9, 0x6a, 0x0b, 0xc0}

// An arrow from a square to itself is a ring.
type arrow struct{ from, to chess.Square }

// drawArrows makes one bitmap for the whole board.
func (b *Board) drawArrows(arrows []arrow, squarePixels int) image.Image {
	bitmap := image.NewRGBA(image.Rect(0, 0, 8*squarePixels, 8*squarePixels))
	pen := vector.NewRasterizer(8*squarePixels, 8*squarePixels)
	centre := func(s chess.Square) complex128 {
		column, row := b.cell(s)
		return complex(float64(column)+0.5, float64(row)+0.5)
	}
	for _, a := range arrows {
		look.TraceArrow(pen, centre(a.from), centre(a.to), float64(squarePixels))
	}
	pen.Draw(bitmap, bitmap.Bounds(), image.NewUniform(arrowColour), image.Point{})
	return bitmap
}

// HandOverArrows has an arrow that the player draws given to keep, and not left on the board. With nil it is left again.
func (b *Board) HandOverArrows(keep func(from, to fyne.Position, held fyne.KeyModifier)) {
	b.keepArrow = keep
}

// SquareAt names the square at a place, as in e4. It is empty off the board.
func (b *Board) SquareAt(at fyne.Position) string {
	if s := b.squareAt(at); s != chess.NoSquare {
		return s.String()
	}
	return ""
}

// CentreOf is Centre for a square's name.
func (b *Board) CentreOf(square string) (_ fyne.Position, found bool) {
	s, found := Named(square)
	return b.Centre(s), found
}

// Named is the square with a name such as e4.
func Named(name string) (_ chess.Square, found bool) {
	if len(name) != 2 || name[0]-'a' > 7 || name[1]-'1' > 7 {
		return 0, false
	}
	return chess.SquareAt(int(name[0]-'a'), int(name[1]-'1')), true
}

// Way gives the ends of a step's move. Both are one for a drop.
func (b *Board) Way(step engine.Step) (from, to fyne.Position, found bool) {
	for _, event := range step.Events {
		if slide, _, is := slideIn(event); is {
			if slide.From > chess.NoSquare {
				slide.From = slide.To
			}
			return b.Centre(slide.From), b.Centre(slide.To), true
		}
	}
	return from, to, false
}
