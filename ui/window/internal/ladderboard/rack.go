package ladderboard

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
)

// A Rack shows all five floors small: in a column with the highest on top, or in a row from the lowest. A tap makes one
// large.
type Rack struct {
	widget.BaseWidget
	board *Board
	view  *rackRenderer
}

func newRack(b *Board) *Rack {
	r := &Rack{board: b}
	r.ExtendBaseWidget(r)
	r.view = &rackRenderer{rack: r}
	return r
}

// CreateRenderer implements fyne.Widget.
func (r *Rack) CreateRenderer() fyne.WidgetRenderer { return r.view }

// Place is where a floor is in the rack.
func (r *Rack) Place(f ladders.Floor) (fyne.Position, fyne.Size) {
	size, count := r.Size(), float32(ladders.Floors)
	if size.Height > size.Width {
		return fyne.NewPos(0, (count-1-float32(f))*size.Height/count), fyne.NewSize(size.Width, size.Height/count)
	}
	return fyne.NewPos(float32(f)*size.Width/count, 0), fyne.NewSize(size.Width/count, size.Height)
}

// Tapped implements fyne.Tappable.
func (r *Rack) Tapped(e *fyne.PointEvent) {
	for f := range ladders.Floors {
		at, size := r.Place(f)
		if in := e.Position.Subtract(at); min(in.X, in.Y) >= 0 && in.X < size.Width && in.Y < size.Height {
			r.board.Show(f)
		}
	}
}

type rackRenderer struct {
	look.Parts
	rack   *Rack
	pens   [ladders.Floors]pen
	active canvas.Rectangle
}

func (*rackRenderer) MinSize() fyne.Size { return fyne.NewSquareSize(look.Touch) }
func (r *rackRenderer) Layout(fyne.Size) { r.Refresh() }

func (r *rackRenderer) Refresh() {
	r.Parts = nil
	if b := r.rack.board; b.game() != nil && !r.rack.Size().IsZero() {
		at, size := r.rack.Place(b.floor)
		r.active.FillColor, r.active.CornerRadius = theme.Color(theme.ColorNamePrimary), 5
		look.Place(&r.active, at.X, at.Y, size.Width, size.Height)
		r.Parts = look.Parts{&r.active}
		for f := range ladders.Floors {
			r.Parts = append(r.Parts, r.draw(f)...)
		}
	}
	canvas.Refresh(r.rack)
}

// draw puts a floor's name above it, or to its left where that leaves it larger.
func (r *rackRenderer) draw(f ladders.Floor) look.Parts {
	const margin, label = 2, 17
	b, p, scale := r.rack.board, &r.pens[f], look.PixelsPerUnit(r.rack)
	floor := b.state.Floors[f]
	at, size := r.rack.Place(f)
	above, beside := min(size.Width, size.Height-label), min(size.Width-label, size.Height)
	side := float32(max(1, int((max(above, beside)-2*margin)*scale/8))) / scale
	origin := at.AddXY((size.Width-8*side)/2, (size.Height+label-8*side)/2)
	name, sign := origin.AddXY(9, -9), origin.AddXY(8*side-7, -9)
	if beside > above {
		origin = at.AddXY((size.Width+label-8*side)/2, (size.Height-8*side)/2)
		name, sign = origin.AddXY(-9, 9), origin.AddXY(-9, 8*side-9)
	}
	// Whole pixels keep the tiny pieces sharp.
	origin = fyne.NewPos(float32(int(origin.X*scale))/scale, float32(int(origin.Y*scale))/scale)
	p.begin(f, origin, side, scale, b.state.Bottom)
	b.drawSmall(p)
	r.drawLabels(p, floor, name, sign)
	return p.take()
}

func (r *rackRenderer) drawLabels(p *pen, floor Floor, name, sign fyne.Position) {
	p.chip(p.floor.String(), name, 12, paper, floorColours[p.floor])
	switch {
	case p.floor == r.rack.board.back:
		p.symbol("back", engine.White, sign, 16/p.side)
	case !floor.Game.Unlocked(p.floor):
		p.symbol("lock", engine.White, sign, 13/p.side)
	case floor.CanMove && floor.Game.Mode() == ladders.Classic:
		p.disc(sign, 15/p.side, art.Current().Board.Light)
		p.picture(board.Picture(chess.Piece{Side: floor.Game.Mover(), Role: chess.Pawn}, p.pixels(14/p.side), false),
			sign, 14/p.side, 0)
	}
	backing, at := look.Ink, p.origin.AddXY(4*p.side, 4*p.side)
	if floor.Pressed {
		backing = danger
	}
	if name.Y == sign.Y && 8*p.side >= 90 {
		at = mix(name, sign, 0.5)
	}
	if floor.Note != "" {
		p.chip(floor.Note, at, 12, paper, backing)
	}
}
