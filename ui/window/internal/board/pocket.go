package board

import (
	"image/color"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

// A Pocket shows one side's pieces in hand. It must lie in the same container as its board, to which it hands its
// presses and drags.
type Pocket struct {
	widget.BaseWidget
	compact bool

	board *Board
	seat  engine.Side // 0 for the near one
}

func newPocket(b *Board, seat engine.Side) *Pocket {
	p := &Pocket{board: b, seat: seat}
	p.ExtendBaseWidget(p)
	return p
}

func (p *Pocket) side() engine.Side { return p.board.state.Bottom ^ p.seat }

// slots gives the roles that have a place, where the first begins, and the width of each.
func (p *Pocket) slots() (roles []chess.Role, left, width float32) {
	for role := chess.Pawn; role < chess.King; role++ {
		if !p.compact || p.board.inHand[p.side()][role] > 0 {
			roles = append(roles, role)
		}
	}
	count, room := float32(max(1, len(roles))), p.Size().Width
	if !p.compact {
		return roles, 0, room / count
	}
	width = min(look.Touch, room/count)
	return roles, room - width*count, width
}

// offset turns a place in the pocket into one from the board's corner.
func (p *Pocket) offset() fyne.Position { return p.Position().Subtract(p.board.Position()) }

// Centre is the middle of a role's place, from the board's top left corner.
func (p *Pocket) Centre(role chess.Role) fyne.Position {
	roles, left, width := p.slots()
	return p.offset().AddXY(left+width*(float32(max(0, slices.Index(roles, role)))+0.5), p.Size().Height/2)
}

// sourceAt takes a place from the board's corner.
func (p *Pocket) sourceAt(at fyne.Position) chess.Square {
	roles, left, width := p.slots()
	at = at.Subtract(p.offset())
	if i := int((at.X - left) / width); p.Visible() && at.X >= left &&
		i >= 0 && i < len(roles) && 0 <= at.Y && at.Y < p.Size().Height {
		return chess.InPocket(roles[i])
	}
	return chess.NoSquare
}

func (p *Pocket) moved(e fyne.PointEvent) fyne.PointEvent {
	return fyne.PointEvent{Position: e.Position.Add(p.offset())}
}

// MouseDown implements desktop.Mouseable.
func (p *Pocket) MouseDown(e *desktop.MouseEvent) {
	p.board.MouseDown(&desktop.MouseEvent{PointEvent: p.moved(e.PointEvent), Button: e.Button})
}

// MouseUp implements desktop.Mouseable.
func (p *Pocket) MouseUp(e *desktop.MouseEvent) {
	p.board.MouseUp(&desktop.MouseEvent{PointEvent: p.moved(e.PointEvent), Button: e.Button})
}

// Dragged implements fyne.Draggable.
func (p *Pocket) Dragged(e *fyne.DragEvent) {
	p.board.Dragged(&fyne.DragEvent{PointEvent: p.moved(e.PointEvent), Dragged: e.Dragged})
}

// DragEnd implements fyne.Draggable.
func (p *Pocket) DragEnd() { p.board.DragEnd() }

// TouchDown implements mobile.Touchable.
func (p *Pocket) TouchDown(e *mobile.TouchEvent) {
	p.board.TouchDown(&mobile.TouchEvent{PointEvent: p.moved(e.PointEvent)})
}

// TouchUp implements mobile.Touchable.
func (p *Pocket) TouchUp(e *mobile.TouchEvent) { p.board.TouchUp(e) }

// TouchCancel implements mobile.Touchable.
func (*Pocket) TouchCancel(*mobile.TouchEvent) {}

// CreateRenderer implements fyne.Widget.
func (p *Pocket) CreateRenderer() fyne.WidgetRenderer { return &pocketRenderer{pocket: p} }

type pocketRenderer struct {
	look.Parts
	pocket   *Pocket
	patches  [chess.King]canvas.Rectangle
	pictures [chess.King]canvas.Image
	counts   [chess.King]badge
}

func (*pocketRenderer) MinSize() fyne.Size { return fyne.NewSquareSize(look.Touch) }
func (r *pocketRenderer) Layout(fyne.Size) { r.Refresh() }

func (r *pocketRenderer) Refresh() {
	p, b := r.pocket, r.pocket.board
	roles, left, width := p.slots()
	height := p.Size().Height
	side := min(width, height)
	r.Parts = nil
	for i, role := range roles {
		x, count, patch, picture := left+float32(i)*width, b.inHand[p.side()][role], &r.patches[role], &r.pictures[role]
		squares := art.Current().Board
		patch.FillColor, patch.CornerRadius, patch.StrokeColor, patch.StrokeWidth = squares.Light, 6, color.Transparent, 0
		if b.selected == chess.InPocket(role) && b.acting() == p.side() {
			patch.FillColor, patch.StrokeColor, patch.StrokeWidth = squares.Dark, squares.Light, 3
		}
		picture.Translucency = 0
		if count == 0 {
			picture.Translucency, patch.FillColor = 0.75, color.NRGBA{0x90, 0x90, 0x88, 0x38}
		}
		look.Place(patch, x+1, 1, width-2, height-2)
		look.Place(picture, x+(width-side)/2, (height-side)/2, side, side)
		look.SetBitmap(picture, Picture(chess.Piece{Side: p.side(), Role: role}, int(side*look.PixelsPerUnit(p)), false))
		r.Parts = append(r.Parts, patch, picture)
		if count > 1 {
			r.Parts = append(r.Parts,
				r.counts[role].lay(fyne.NewPos(x+width-10, height-10), 18, strconv.Itoa(int(count)), look.Ink)...)
		}
	}
	canvas.Refresh(p)
}

// A badge is a number on a disc.
type badge struct {
	disc canvas.Circle
	text canvas.Text
}

func (b *badge) lay(centre fyne.Position, side float32, number string, colour color.Color) look.Parts {
	b.disc.FillColor = colour
	b.text.Text, b.text.Color, b.text.TextSize, b.text.TextStyle.Bold = number, color.White, float32(int(side*0.68)), true
	size := b.text.MinSize()
	look.Place(&b.disc, centre.X-side/2, centre.Y-side/2, side, side)
	look.Place(&b.text, centre.X-size.Width/2, centre.Y-size.Height/2, size.Width, size.Height)
	return look.Parts{&b.disc, &b.text}
}

// SetCompact has it leave out the empty places, and keep to the right.
func (p *Pocket) SetCompact(compact bool) { p.compact = compact }
