package board

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"

	"rookery/engine/chess"
	"rookery/ui/window/internal/look"
)

var (
	_ desktop.Mouseable = (*Board)(nil)
	_ desktop.Hoverable = (*Board)(nil)
	_ mobile.Touchable  = (*Board)(nil)
	_ fyne.Draggable    = (*Board)(nil)
	_ desktop.Mouseable = (*Pocket)(nil)
	_ mobile.Touchable  = (*Pocket)(nil)
	_ fyne.Draggable    = (*Pocket)(nil)
)

// A hand is a press on the selected piece that has not been let go.
type hand struct {
	holding, dragging bool
	finger            *look.Finger // nil for a mouse
	reselected        bool         // the piece was already selected, so a plain tap lets it go
	at                fyne.Position
}

func (b *Board) press(at fyne.Position, finger *look.Finger) {
	defer b.selectionChanged()
	square := b.under(at)
	// The last release may have gone to another widget.
	b.arrows, b.hand = nil, hand{}
	if b.pressSplitter(at) {
		return
	}
	b.inspected, b.stacking = chess.NoSquare, nil
	switch {
	case b.promoting != nil:
		b.choosePromotion(square)
	case b.Scenery != nil && b.Scenery.Press(square):
	// A tap on an own piece selects it, unless it castles. To premove a recapture, drag.
	case b.reaches(b.selected, square) && (!b.isOwn(square) || b.castles(b.selected, square)):
		b.send(square, false)
	case b.isOwn(square):
		b.pick(square, hand{holding: true, finger: finger, at: at})
	case square > chess.NoSquare:
		// Reaching for a piece that has run out must not undo the queue.
		b.selected = chess.NoSquare
	default:
		if b.heightOf(square) < 2 {
			b.refuse(square)
		}
		b.Cancel()
		b.inspected = square
	}
}

// pick takes a piece in hand. Another tap on a tower brings its splitter back before it lets the tower go.
func (b *Board) pick(square chess.Square, held hand) {
	if square != b.selected {
		if b.builds() && b.reaches(b.selected, square) {
			b.stacking = &step{from: b.selected, to: square, count: b.split}
		}
		b.split = b.heightOf(square)
	}
	held.reselected = square == b.selected && (!b.splitterShut || b.heightOf(square) < 2)
	b.selected, b.hand, b.splitterShut = square, held, false
}

// builds reports that the player may now move onto pieces of their own.
func (b *Board) builds() bool { return b.plain == nil && b.state.CanMove }

// castles reports that sending a piece to one of the player's own is castling.
func (b *Board) castles(from, to chess.Square) bool {
	if b.plain == nil {
		return b.pieces[from].Role == chess.King && from.Distance(to) > 1
	}
	_, _, castles := b.plain.PremoveCastles(b.pieces[from], from, to)
	return castles
}

func (b *Board) choosePromotion(square chess.Square) {
	s := *b.promoting
	if square >= chess.NoSquare || square.File() != s.to.File() || square.Distance(s.to) >= len(b.promotionRoles()) {
		b.selected, b.promoting = chess.NoSquare, nil
		return
	}
	s.promotion = b.promotionRoles()[square.Distance(s.to)]
	b.commit(s, true)
}

func (b *Board) release() {
	held := b.hand
	if !held.holding {
		return
	}
	defer b.selectionChanged()
	b.hand = hand{}
	switch square := b.under(held.at); {
	case square == b.selected:
		if held.reselected {
			b.selected = chess.NoSquare
		}
	case b.reaches(b.selected, square):
		b.send(square, true)
	default:
		b.refuse(square)
		b.slideBack(b.selected, held.at)
		b.selected = chess.NoSquare
	}
}

// MouseDown selects, moves, or with the right button cancels or begins an arrow.
func (b *Board) MouseDown(e *desktop.MouseEvent) {
	switch square := b.squareAt(e.Position); {
	case e.Button == desktop.MouseButtonPrimary:
		b.press(e.Position, look.FingerBehind(e.Position))
	case e.Button != desktop.MouseButtonSecondary:
	case b.Scenery != nil && b.Scenery.Press(chess.NoSquare):
	case len(b.premoves) > 0 || b.hand.holding || b.promoting != nil:
		b.Cancel()
	case square != chess.NoSquare:
		b.sketch = &arrow{square, square}
	}
}

// MouseUp drops a piece, or ends an arrow. Drawing an arrow again removes it.
func (b *Board) MouseUp(e *desktop.MouseEvent) {
	if e.Button == desktop.MouseButtonPrimary {
		b.hand.at = e.Position
		b.release()
		return
	}
	b.MouseMoved(e)
	if b.sketch == nil {
		return
	}
	drawn := *b.sketch
	b.sketch = nil
	switch i := slices.Index(b.arrows, drawn); {
	case b.keepArrow != nil:
		b.keepArrow(b.Centre(drawn.from), b.Centre(drawn.to), e.Modifier)
	case i >= 0:
		b.arrows = slices.Delete(b.arrows, i, i+1)
	default:
		b.arrows = append(b.arrows, drawn)
	}
	b.Refresh()
}

// MouseMoved follows an arrow that is being drawn.
func (b *Board) MouseMoved(e *desktop.MouseEvent) {
	square := b.squareAt(e.Position)
	b.hover(square)
	if b.sketch != nil && square != chess.NoSquare && square != b.sketch.to {
		b.sketch.to = square
		b.Refresh()
	}
}

func (b *Board) hover(square chess.Square) {
	if b.Scenery != nil {
		b.Scenery.Hover(square)
	}
}

// MouseIn implements desktop.Hoverable.
func (b *Board) MouseIn(e *desktop.MouseEvent) { b.hover(b.squareAt(e.Position)) }

// MouseOut abandons an arrow, because its release will not be seen.
func (b *Board) MouseOut() {
	b.hover(chess.NoSquare)
	if b.sketch != nil {
		b.sketch = nil
		b.Refresh()
	}
}

// Dragged carries the held piece.
func (b *Board) Dragged(e *fyne.DragEvent) {
	if !b.hand.holding {
		return
	}
	at, lifted := b.hand.finger.Follow(e)
	b.hand.dragging, b.hand.at = true, at
	if lifted {
		b.release()
	} else {
		b.Refresh()
	}
}

// DragEnd drops the piece. It is all that comes when the pointer is let go outside the board.
func (b *Board) DragEnd() { b.release() }

// TouchDown is a press with a finger.
func (b *Board) TouchDown(e *mobile.TouchEvent) { b.press(e.Position, look.NewFinger(e.Position)) }

// TouchUp implements mobile.Touchable.
func (b *Board) TouchUp(*mobile.TouchEvent) { b.release() }

// TouchCancel implements mobile.Touchable. The drag goes on, and ends in DragEnd.
func (*Board) TouchCancel(*mobile.TouchEvent) {}
