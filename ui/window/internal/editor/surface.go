package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/widget"

	"rookery/engine/chess"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
)

// A Surface lies over the board, and takes its taps and drags: here any piece may go anywhere.
type Surface struct {
	widget.BaseWidget
	Board *board.Board

	pieceAt        func(chess.Square) chess.Piece
	tapped, erased func(chess.Square)
	// dropped is given NoSquare for a piece that is let go beside the board.
	dropped func(from, to chess.Square)

	carried canvas.Image
	from    chess.Square
	at      fyne.Position
	finger  *look.Finger
	held    bool
}

// CreateRenderer implements fyne.Widget.
func (s *Surface) CreateRenderer() fyne.WidgetRenderer {
	s.carried.Hide()
	return widget.NewSimpleRenderer(container.NewWithoutLayout(&s.carried))
}

// Tapped implements fyne.Tappable.
func (s *Surface) Tapped(e *fyne.PointEvent) { s.on(e, s.tapped) }

// TappedSecondary clears a square.
func (s *Surface) TappedSecondary(e *fyne.PointEvent) { s.on(e, s.erased) }

func (s *Surface) on(e *fyne.PointEvent, do func(chess.Square)) {
	if square := s.Board.SquareUnder(e.Position); square != chess.NoSquare {
		do(square)
	}
}

// MouseDown implements desktop.Mouseable. Only it tells exactly where a drag begins.
func (s *Surface) MouseDown(e *desktop.MouseEvent) {
	s.press(e.Position, look.FingerBehind(e.Position))
}

// MouseUp implements desktop.Mouseable.
func (*Surface) MouseUp(*desktop.MouseEvent) {}

// TouchDown implements mobile.Touchable.
func (s *Surface) TouchDown(e *mobile.TouchEvent) { s.press(e.Position, look.NewFinger(e.Position)) }

// TouchUp implements mobile.Touchable.
func (*Surface) TouchUp(*mobile.TouchEvent) {}

// TouchCancel implements mobile.Touchable. The drag goes on, and ends in DragEnd.
func (*Surface) TouchCancel(*mobile.TouchEvent) {}

func (s *Surface) press(at fyne.Position, finger *look.Finger) {
	s.from, s.finger = s.Board.SquareUnder(at), finger
	s.held = s.from != chess.NoSquare
}

// Dragged carries the piece that was pressed.
func (s *Surface) Dragged(e *fyne.DragEvent) {
	if !s.held {
		return
	}
	at, lifted := s.finger.Follow(e)
	side, piece := s.Board.SquareSide(), s.pieceAt(s.from)
	s.at = at
	if piece.Role != chess.NoRole {
		look.SetBitmap(&s.carried, board.Picture(piece, int(side*look.PixelsPerUnit(s)), false))
		look.Place(&s.carried, at.X-side/2, at.Y-side/2, side, side)
		s.carried.Show()
		canvas.Refresh(s)
	}
	if lifted {
		s.DragEnd()
	}
}

// DragEnd implements fyne.Draggable.
func (s *Surface) DragEnd() {
	held, carrying, to := s.held, s.carried.Visible(), s.Board.SquareUnder(s.at)
	s.held = false
	s.carried.Hide()
	switch {
	case !held:
	case to == s.from:
		// A hand that shakes still means a tap.
		s.tapped(to)
	case carrying:
		s.dropped(s.from, to)
	}
}
