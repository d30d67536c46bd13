package ladderboard

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
)

// A pen draws one floor at any size. Lengths are in squares, and whatever is on another floor is left out.
type pen struct {
	parts       look.Parts
	floor       ladders.Floor
	origin      fyne.Position
	side, scale float32 // a square's side in units, and the pixels in a unit
	bottom      engine.Side
	zoomed      bool // its size changes in every frame, so it writes nothing
	unveiled    bool // it draws a locked floor like any other

	squares  canvas.Image
	pictures look.Pool[canvas.Image]
	patches  look.Pool[canvas.Rectangle]
	discs    look.Pool[canvas.Circle]
	lines    look.Pool[canvas.Line]
	labels   look.Pool[canvas.Text]
}

func (p *pen) begin(f ladders.Floor, origin fyne.Position, side, scale float32, bottom engine.Side) {
	p.parts, p.floor, p.origin, p.side, p.scale, p.bottom = nil, f, origin, side, scale, bottom
	p.zoomed, p.unveiled = false, false
	p.pictures.Reset()
	p.patches.Reset()
	p.discs.Reset()
	p.lines.Reset()
	p.labels.Reset()
}

// take hands over what has been drawn since the last time.
func (p *pen) take() (parts look.Parts) {
	parts, p.parts = p.parts, nil
	return parts
}

// detailed reports that the squares are large enough for badges and labels.
func (p *pen) detailed() bool { return p.side >= 28 && !p.zoomed }

func (p *pen) centre(s ladders.Square) fyne.Position {
	column, row := board.Cell(s.Flat(), p.bottom)
	return p.origin.AddXY((float32(column)+0.5)*p.side, (float32(row)+0.5)*p.side)
}

// offset is a place near a square's centre, to the right and down.
func (p *pen) offset(s ladders.Square, x, y float32) fyne.Position {
	return p.centre(s).AddXY(x*p.side, y*p.side)
}

func (p *pen) put(o fyne.CanvasObject, centre fyne.Position, squares float32) {
	side := squares * p.side
	look.Place(o, centre.X-side/2, centre.Y-side/2, side, side)
	p.parts = append(p.parts, o)
}

func (p *pen) pixels(squares float32) int { return int(squares*p.side*p.scale + 0.5) }

func (p *pen) picture(bitmap image.Image, centre fyne.Position, squares float32, faded float64) {
	picture := p.pictures.Next()
	picture.Translucency = faded
	p.put(picture, centre, squares)
	look.SetBitmap(picture, bitmap)
}

func (p *pen) symbol(name string, side engine.Side, centre fyne.Position, squares float32) {
	p.picture(art.Symbol(name, side, p.pixels(squares)), centre, squares, 0)
}

func (p *pen) figure(piece chess.Piece, centre fyne.Position, squares float32, faded float64) {
	p.picture(board.Picture(piece, p.pixels(squares), false), centre, squares, faded)
}

func (p *pen) piece(piece chess.Piece, s ladders.Square, faded float64) {
	const leastPixels = 10
	switch {
	case s.Floor() != p.floor:
	case p.pixels(1) >= leastPixels:
		p.figure(piece, p.centre(s), 1, faded)
	default:
		// Its shape could not be made out, but its side can.
		p.disc(p.centre(s), 1, look.Ink)
		if piece.Side == engine.White {
			p.disc(p.centre(s), 0.7, paper)
		}
	}
}

func (p *pen) patch(centre fyne.Position, squares float32, fill, edge color.Color) {
	patch, width := p.patches.Next(), max(1, p.side/14)
	patch.FillColor, patch.StrokeColor, patch.StrokeWidth, patch.CornerRadius = fill, edge, width, 0
	if edge == color.Transparent {
		patch.StrokeWidth = 0
	}
	p.put(patch, centre, squares)
}

func (p *pen) tint(s ladders.Square, colour color.Color) {
	if s.Floor() == p.floor {
		p.patch(p.centre(s), 1, colour, color.Transparent)
	}
}

func (p *pen) frame(s ladders.Square, colour color.Color) {
	if s.Floor() == p.floor {
		p.patch(p.centre(s), 1, color.Transparent, colour)
	}
}

func (p *pen) disc(centre fyne.Position, squares float32, colour color.Color) {
	disc := p.discs.Next()
	disc.FillColor, disc.StrokeColor, disc.StrokeWidth = colour, color.Transparent, 0
	p.put(disc, centre, squares)
}

func (p *pen) ring(s ladders.Square, squares float32, colour color.Color) {
	if s.Floor() == p.floor {
		ring := p.discs.Next()
		ring.FillColor, ring.StrokeColor, ring.StrokeWidth = color.Transparent, colour, max(1, p.side/12)
		p.put(ring, p.centre(s), squares)
	}
}

func (p *pen) line(from, to fyne.Position, width float32, colour color.Color) {
	line := p.lines.Next()
	line.Position1, line.Position2, line.StrokeColor, line.StrokeWidth = from, to, colour, max(1, width*p.side)
	p.parts = append(p.parts, line)
}

// chip writes on a rounded patch.
func (p *pen) chip(text string, centre fyne.Position, points float32, ink, paper color.Color) {
	label, patch := p.labels.Next(), p.patches.Next()
	label.Text, label.Color, label.TextSize, label.TextStyle.Bold = text, ink, float32(int(points)), true
	size := label.MinSize()
	width, height := max(size.Width+4, size.Height-2), size.Height-2
	patch.FillColor, patch.StrokeColor, patch.StrokeWidth, patch.CornerRadius = paper, color.Transparent, 0, height/3
	look.Place(patch, centre.X-width/2, centre.Y-height/2, width, height)
	look.Place(label, centre.X-size.Width/2, centre.Y-size.Height/2, size.Width, size.Height)
	p.parts = append(p.parts, patch, label)
}

// arrow stops short of what it points at. Its width is in squares.
func (p *pen) arrow(from, to fyne.Position, width float32, colour color.Color) {
	way := cmplx.Rect(1, math.Atan2(float64(to.Y-from.Y), float64(to.X-from.X)))
	step := func(at fyne.Position, turn float64, squares float32) fyne.Position {
		turned := way * cmplx.Rect(float64(squares*p.side), turn)
		return at.AddXY(float32(real(turned)), float32(imag(turned)))
	}
	tip := step(to, math.Pi, 2.5*width)
	for i, colour := range []color.Color{look.Ink, colour} {
		for _, end := range []fyne.Position{from, step(tip, 0.8*math.Pi, 3.4*width), step(tip, -0.8*math.Pi, 3.4*width)} {
			p.line(end, tip, width*(1.5-0.5*float32(i)), colour)
		}
	}
}
