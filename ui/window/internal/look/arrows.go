package look

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"golang.org/x/image/vector"
)

// A Stroke is an arrow on a board, or a ring if it ends where it begins.
type Stroke struct {
	From, To fyne.Position
	Colour   color.NRGBA
}

// Arrows lie over a board of eight squares a side, and take no presses. Each is a bitmap of its own, so that one which
// keeps changing costs little.
type Arrows struct {
	Box *fyne.Container
	// Strokes gives those that are to be drawn. It may be nil.
	Strokes func() []Stroke

	drawn []Stroke
	side  float32 // of a square, when they were drawn
}

// NewArrows has none yet.
func NewArrows() *Arrows {
	a := &Arrows{}
	a.Box = Custom(func() fyne.Size { return fyne.Size{} }, func(fyne.Size) { a.Update() })
	return a
}

// Drawn lists the strokes that are in sight.
func (a *Arrows) Drawn() []Stroke { return a.drawn }

// Update asks for the strokes again.
func (a *Arrows) Update() {
	var strokes []Stroke
	if a.Strokes != nil {
		strokes = a.Strokes()
	}
	side := a.Box.Size().Width / 8
	if side == a.side && slices.Equal(strokes, a.drawn) {
		return
	}
	var pictures []fyne.CanvasObject
	for _, s := range strokes {
		if i := slices.Index(a.drawn, s); i >= 0 && side == a.side {
			pictures = append(pictures, a.Box.Objects[i])
		} else {
			pictures = append(pictures, s.picture(side))
		}
	}
	a.drawn, a.side, a.Box.Objects = strokes, side, pictures
	canvas.Refresh(a.Box)
}

func (s Stroke) picture(side float32) fyne.CanvasObject {
	corner := fyne.NewPos(min(s.From.X, s.To.X)-side/2, min(s.From.Y, s.To.Y)-side/2)
	size := fyne.NewSize(max(s.From.X, s.To.X)+side/2-corner.X, max(s.From.Y, s.To.Y)+side/2-corner.Y)
	inSquares := func(at fyne.Position) complex128 {
		return complex(float64((at.X-corner.X)/side), float64((at.Y-corner.Y)/side))
	}
	picture := canvas.NewRaster(func(width, height int) image.Image {
		bitmap, pen := image.NewRGBA(image.Rect(0, 0, width, height)), vector.NewRasterizer(width, height)
		TraceArrow(pen, inSquares(s.From), inSquares(s.To), float64(float32(width)*side/size.Width))
		pen.Draw(bitmap, bitmap.Bounds(), image.NewUniform(s.Colour), image.Point{})
		return bitmap
	})
	Place(picture, corner.X, corner.Y, size.Width, size.Height)
	return picture
}

// TraceArrow adds an arrow or a ring to a path, because Fyne has no free polygon. Its ends are given in squares.
func TraceArrow(pen *vector.Rasterizer, from, to complex128, squarePixels float64) {
	span, draw := to-from, pen.MoveTo
	for _, p := range outline(cmplx.Abs(span)) {
		p = (from + p*cmplx.Rect(1, cmplx.Phase(span))) * complex(squarePixels, 0)
		draw(float32(real(p)), float32(imag(p)))
		draw = pen.LineTo
	}
	pen.ClosePath()
}

// outline is an arrow along the real axis, in squares.
func outline(length float64) (points []complex128) {
	if length > 0.7 {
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
