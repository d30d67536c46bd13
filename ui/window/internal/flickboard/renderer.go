package flickboard

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

var (
	rimColour   = color.NRGBA{0x5a, 0x3d, 0x28, 0xff}
	veilColour  = color.NRGBA{0x1b, 0x26, 0x24, 0xd8}
	paper       = color.NRGBA{0xff, 0xfa, 0xf0, 0xff}
	gold        = color.NRGBA{0xff, 0xc9, 0x28, 0xff}
	red         = color.NRGBA{0xc4, 0x22, 0x18, 0xff}
	markColour  = color.NRGBA{0x17, 0x5c, 0x3c, 0x90}
	traceColour = color.NRGBA{0x2b, 0x4a, 0x7a, 0x60}
	laneColour  = color.NRGBA{0xe0, 0x20, 0x18, 0x48}
	sparkColour = color.NRGBA{0xff, 0xff, 0xff, 0xff}
)

// renderer draws the board afresh from its state. It reuses its objects, because each may hold a texture.
type renderer struct {
	look.Parts
	board *Board
	layout

	squares     canvas.Image
	coordinates look.Coordinates
	figures     [flick.NoPiece + 1]canvas.Image // the last is for a piece in the hand
	warnings    [2]canvas.Image
	ghosts      look.Pool[canvas.Image]
	circles     look.Pool[canvas.Circle]
	patches     look.Pool[canvas.Rectangle]
	lines       look.Pool[canvas.Line]
	texts       look.Pool[canvas.Text]

	sprites map[pose]*image.RGBA // all at the layout's size
	set     art.Set              // and of this set
	warning *image.RGBA
}

func newRenderer(b *Board) *renderer {
	return &renderer{board: b}
}

func (*renderer) MinSize() fyne.Size { return fyne.NewSquareSize(8 * 20) }
func (r *renderer) Layout(fyne.Size) { r.Refresh() }

func (r *renderer) Refresh() {
	b := r.board
	now := b.layout()
	if set := art.Current().Set; now.pixels != r.pixels || set != r.set {
		r.sprites, r.set, r.warning = map[pose]*image.RGBA{}, set, nil
	}
	r.layout, r.Parts = now, nil
	r.ghosts.Reset()
	r.circles.Reset()
	r.patches.Reset()
	r.lines.Reset()
	r.texts.Reset()
	r.patch(0, complex(8+2*rimWidth, 8+2*rimWidth), rimWidth, rimColour)
	r.put(look.Squares(&r.squares), 0, 8+8i)
	r.Parts = append(r.Parts, r.coordinates.Lay(r.position(-4-4i), r.side, b.state.Bottom == engine.Black)...)
	switch {
	case b.state.Game == nil:
	case b.state.Cover != "":
		r.patch(0, 8+8i, 0, veilColour)
		r.text(0, b.state.Cover, 0.42, paper)
	case b.Playing():
		r.drawVeils()
		b.reels[0].draw(r, b.at)
	default:
		r.drawVeils()
		r.drawTrace()
		r.drawStill()
	}
	canvas.Refresh(b)
}

func (r *renderer) drawVeils() {
	b := r.board
	for side, caption := range b.state.Captions {
		owner := engine.Side(side)
		if caption != "" && b.state.Game.King(owner) == flick.NoPiece &&
			(b.state.Army == nil || b.state.Army.Side() != owner) {
			middle := b.facing(complex(0, float64(4*side-2)))
			r.patch(middle, 8+4i, 0, veilColour)
			r.text(middle, caption, 0.36, paper)
		}
	}
}

// drawTrace marks where the last action began, and the way that it went.
func (r *renderer) drawTrace() {
	b := r.board
	var from, to flick.Point
	for _, event := range b.state.Last {
		switch e := event.(type) {
		case flick.Shot:
			from, to = e.Before.Piece(e.Striker).At, e.Before.Preview(e.Aim).At
		case flick.KingMove:
			from, to = e.From, e.To
		default:
			continue
		}
		r.line(b.spotOf(from), b.spotOf(to), 0.07, traceColour)
		r.circle(b.spotOf(from), 0.14, paper, 0.07, faded(traceColour, -1))
	}
}

func (r *renderer) drawStill() {
	b := r.board
	for _, s := range b.targets {
		size := 0.15
		if under, ok := b.targetAt(b.hand.at); ok && under == s && b.carrying() {
			size = 0.42
		}
		r.disc(b.spotOf(flick.Centre(s)), size, markColour)
	}
	figures := append(r.drawRemains(), r.upright(b.pieces, b.state.Game)...)
	piece, selected := b.Selected()
	if selected {
		r.disc(b.spotOf(piece.At), radius(piece.Role)+0.13, markColour)
	}
	for i, f := range figures {
		if f.ID == b.selected && b.carrying() {
			figures[i].faded = 0.7
		}
	}
	preview, aiming := b.Preview()
	if aiming {
		r.drawLane(piece, preview)
	} else {
		r.drawThreats()
	}
	r.drawFigures(figures)
	if b.hand.dragging && b.loaded() {
		r.drawBand(piece)
	}
	r.drawWarnings(figures)
	if aiming {
		r.drawOutcome(preview)
	} else {
		r.drawLosses(figures)
	}
	if b.carrying() {
		r.drawCarried(piece)
	}
}
