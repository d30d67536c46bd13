package flickboard

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/look"
)

// Each shape is drawn over those before it. All places and sizes are in squares.

func faded(c color.NRGBA, by float64) color.NRGBA {
	c.A = uint8(max(0, min(0xff, float64(c.A)*(1-by))))
	return c
}

func (r *renderer) units(squares float64) float32 { return float32(squares) * r.side }

func (r *renderer) put(o fyne.CanvasObject, centre, size spot) {
	corner := r.position(centre - size/2)
	look.Place(o, corner.X, corner.Y, r.units(real(size)), r.units(imag(size)))
	r.Parts = append(r.Parts, o)
}

func (r *renderer) patch(centre, size spot, rounding float64, fill color.NRGBA) {
	patch := r.patches.Next()
	patch.FillColor, patch.CornerRadius = fill, r.units(rounding)
	r.put(patch, centre, size)
}

func (r *renderer) circle(centre spot, radius float64, fill color.NRGBA, edge float64, edgeColour color.NRGBA) {
	circle := r.circles.Next()
	circle.FillColor, circle.StrokeWidth, circle.StrokeColor = fill, r.units(edge), edgeColour
	r.put(circle, centre, complex(2*radius, 2*radius))
}

func (r *renderer) disc(centre spot, radius float64, fill color.NRGBA) {
	r.circle(centre, radius, fill, 0, color.NRGBA{})
}

func (r *renderer) ring(centre spot, radius, width float64, colour color.NRGBA) {
	r.circle(centre, radius, faded(colour, 1), width, colour)
}

func (r *renderer) line(from, to spot, width float64, colour color.NRGBA) {
	if from == to {
		return
	}
	line := r.lines.Next()
	line.Position1 = r.position(from)
	line.Position2 = r.position(to)
	line.StrokeWidth = r.units(width)
	line.StrokeColor = colour
	r.Parts = append(r.Parts, line)
}

// strokes draws lines with round ends inside one outline, so that they show on any square or piece.
func (r *renderer) strokes(width float64, colour, outline color.NRGBA, ends ...[2]spot) {
	for _, pen := range []struct {
		width  float64
		colour color.NRGBA
	}{{width + 0.05, outline}, {width, colour}} {
		for _, e := range ends {
			r.line(e[0], e[1], pen.width, pen.colour)
			r.disc(e[0], pen.width/2, pen.colour)
			r.disc(e[1], pen.width/2, pen.colour)
		}
	}
}

func (r *renderer) textSize(height float64) float32 {
	return float32(math.Round(float64(max(12, r.units(height)))))
}

func (r *renderer) text(centre spot, content string, height float64, colour color.NRGBA) {
	text := r.texts.Next()
	text.Text, text.Color, text.TextSize, text.TextStyle.Bold = content, colour, r.textSize(height), true
	size := text.MinSize()
	r.put(text, centre, complex(float64(size.Width/r.side), float64(size.Height/r.side)))
}

// The heights of a tag's letters.
const (
	lossSize = 0.3
	blowSize = 0.46
)

// tag is the badge for a king's loss.
func (r *renderer) tag(centre spot, content string, height float64) {
	r.badge(centre, content, height, red, paper)
}

// badge is a few characters on a patch, kept inside the board.
func (r *renderer) badge(centre spot, content string, height float64, fill, ink color.NRGBA) {
	text := fyne.MeasureText(content, r.textSize(height), fyne.TextStyle{Bold: true})
	size := complex(float64(text.Width/r.side)+0.16, float64(text.Height/r.side))
	inside := func(at, size float64) float64 { return max(size/2-4-rimWidth, min(at, 4+rimWidth-size/2)) }
	centre = complex(inside(real(centre), real(size)), inside(imag(centre), imag(size)))
	r.patch(centre, size, 0.1, fill)
	r.text(centre, content, height, ink)
}
