package board

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"

	"golang.org/x/image/vector"

	"rookery/engine/chess"
)

var arrowColour = color.NRGBA{0xd9, 0x6a, 0x0b, 0xc0}

// An arrow from a square to itself is a ring.
type arrow struct{ from, to chess.Square }

// drawArrows makes one bitmap for the whole board, because Fyne has no free polygon.
func (b *Board) drawArrows(arrows []arrow, squarePixels int) image.Image {
	bitmap := image.NewRGBA(image.Rect(0, 0, 8*squarePixels, 8*squarePixels))
	pen := vector.NewRasterizer(8*squarePixels, 8*squarePixels)
	centre := func(s chess.Square) complex128 {
		column, row := b.cell(s)
		return complex(float64(column)+0.5, float64(row)+0.5)
	}
	for _, a := range arrows {
		span, draw := centre(a.to)-centre(a.from), pen.MoveTo
		for _, p := range outline(cmplx.Abs(span)) {
			p = (centre(a.from) + p*cmplx.Rect(1, cmplx.Phase(span))) * complex(float64(squarePixels), 0)
			draw(float32(real(p)), float32(imag(p)))
			draw = pen.LineTo
		}
		pen.ClosePath()
	}
	pen.Draw(bitmap, bitmap.Bounds(), image.NewUniform(arrowColour), image.Point{})
	return bitmap
}

// outline is an arrow along the real axis, in squares.
func outline(length float64) (points []complex128) {
	if length > 0 {
		const tail, shaft, head = 0.25, 0.09, 0.27
		neck := length - 0.42
		return []complex128{
			complex(tail, -shaft), complex(neck, -shaft), complex(neck, -head), complex(length, 0),
			complex(neck, head), complex(neck, shaft), complex(tail, shaft),
		}
	}
	// Round the outside one way and the inside the other, which leaves the hole.
	const sides = 48
	for i := range sides + 1 {
		points = append(points, cmplx.Rect(0.47, 2*math.Pi*float64(i)/sides))
	}
	for i := range sides + 1 {
		points = append(points, cmplx.Rect(0.40, -2*math.Pi*float64(i)/sides))
	}
	return points
}
