package board

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/engine/chess"
	"rookery/engine/tavreli"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

// A Splitter is the strip of a tower's pieces, from the top. A tap on one makes it the lowest that moves.
type Splitter struct {
	widget.BaseWidget
	// Caption is for the owner to fill.
	Caption *look.Text
	board   *Board
}

// NewSplitter makes a hidden strip for a board.
func NewSplitter(b *Board) *Splitter {
	s := &Splitter{Caption: look.Small("").Lines(2).Centred(), board: b}
	s.ExtendBaseWidget(s)
	s.Hide()
	return s
}

const splitterMargin, captionHeight = 6, 38

// grid gives the greatest cells that hold the whole tower.
func (s *Splitter) grid() (columns int, side float32, corner fyne.Position) {
	tower, _ := s.board.Tower()
	count, width, height := max(1, len(tower)), s.Size().Width-2*splitterMargin, s.Size().Height-captionHeight-splitterMargin
	for rows := 1; rows <= count; rows++ {
		across := (count + rows - 1) / rows
		if fits := min(64, width/float32(across), height/float32(rows)); fits > side || columns == 0 {
			columns, side = across, fits
		}
	}
	rows := (count + columns - 1) / columns
	return columns, side, fyne.NewPos((s.Size().Width-side*float32(columns))/2, captionHeight+(height-side*float32(rows))/2)
}

// Centre is the middle of the cell of the piece with depth others on top of it.
func (s *Splitter) Centre(depth int) fyne.Position {
	columns, side, corner := s.grid()
	return corner.AddXY((float32(depth%columns)+0.5)*side, (float32(depth/columns)+0.5)*side)
}

// Tapped chooses the split. Beside the cells, it closes the strip.
func (s *Splitter) Tapped(e *fyne.PointEvent) {
	columns, side, corner := s.grid()
	at := e.Position.Subtract(corner)
	if column, row := int(at.X/side), int(at.Y/side); at.X < 0 || at.Y < 0 ||
		column >= columns || !s.board.SplitAt(row*columns+column+1) {
		s.board.selected, s.board.inspected = chess.NoSquare, chess.NoSquare
		s.board.selectionChanged()
	}
}

// CreateRenderer implements fyne.Widget.
func (s *Splitter) CreateRenderer() fyne.WidgetRenderer { return &splitterRenderer{splitter: s} }

type splitterRenderer struct {
	look.Parts
	splitter *Splitter
	plate    canvas.Rectangle
	cells    look.Pool[canvas.Rectangle]
	pictures look.Pool[canvas.Image]
	marks    look.Pool[layer]
}

func (*splitterRenderer) MinSize() fyne.Size { return fyne.NewSize(0, captionHeight+look.Touch) }
func (r *splitterRenderer) Layout(fyne.Size) { r.Refresh() }

func (r *splitterRenderer) Refresh() {
	s := r.splitter
	r.plate.FillColor, r.plate.CornerRadius = theme.Color(look.Surface), 10
	r.plate.Resize(s.Size())
	width := s.Size().Width - 2*splitterMargin
	height := look.HeightAt(s.Caption, width)
	look.Place(s.Caption, splitterMargin, (captionHeight-height)/2+1, width, height)
	r.Parts = look.Parts{&r.plate, s.Caption}
	r.cells.Reset()
	r.pictures.Reset()
	r.marks.Reset()
	tower, moving := s.board.Tower()
	for depth, piece := range tower {
		r.drawCell(piece, depth, moving)
	}
	canvas.Refresh(s)
}

// drawCell frames the pieces that move, and shrinks those that stay, so that colour does not signal alone.
func (r *splitterRenderer) drawCell(piece tavreli.Piece, depth, moving int) {
	s := r.splitter
	_, side, _ := s.grid()
	cell, picture, centre := r.cells.Next(), r.pictures.Next(), s.Centre(depth)
	cell.FillColor, cell.StrokeColor, cell.StrokeWidth, cell.CornerRadius = art.Current().Board.Light, color.Transparent, 0, 6
	side -= 2
	switch {
	case depth < moving:
		cell.StrokeColor, cell.StrokeWidth = theme.Color(theme.ColorNamePrimary), 4
	case moving > 0:
		cell.FillColor, side = art.Current().Board.Dark, 0.8*side
	}
	corner := centre.SubtractXY(side/2, side/2)
	look.Place(cell, corner.X, corner.Y, side, side)
	look.Place(picture, corner.X+2, corner.Y+2, side-4, side-4)
	look.SetBitmap(picture, Picture(figureOf(piece), int((side-4)*look.PixelsPerUnit(s)), false))
	r.Parts = append(r.Parts, cell, picture)
	if piece.Mark() != tavreli.NoKind {
		size := max(12, 0.32*side)
		r.Parts = append(r.Parts, r.marks.Next().lay(piece, corner.AddXY(2, side-size-2), fyne.NewSquareSize(size))...)
	}
}
