package flickboard

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// catcherReach is how far a catcher reaches from the window's corner, each way: beyond any screen.
const catcherReach = 1 << 15

// A catcher lies over the window and all around it while a mouse pulls. Fyne ends a drag when any button is let go, and
// tells only the widget under the pointer which was pressed, so a right click off the board would otherwise fire.
type catcher struct {
	widget.BaseWidget
	board  *Board
	canvas fyne.Canvas
}

var (
	_ desktop.Mouseable = (*catcher)(nil)
	_ fyne.Scrollable   = (*catcher)(nil)
)

func (*catcher) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

func (c *catcher) MouseDown(*desktop.MouseEvent) { c.board.Cancel() }

// MouseUp is not called during a drag: the board's is.
func (*catcher) MouseUp(*desktop.MouseEvent) {}

// Scrolled gives the catcher its own bounds for clipping. Fyne finds no other widget above the window or to its left.
func (*catcher) Scrolled(*fyne.ScrollEvent) {}

// Hide is how Esc closes whatever lies over the window.
func (c *catcher) Hide() { c.board.Cancel() }

// catchClicks puts the catcher up or takes it down.
func (b *Board) catchClicks() {
	wanted := b.hand.dragging && b.hand.finger == nil && b.loaded()
	canvas := fyne.CurrentApp().Driver().CanvasForObject(b)
	switch {
	case wanted && b.catcher == nil && canvas != nil:
		b.catcher = &catcher{board: b, canvas: canvas}
		b.catcher.ExtendBaseWidget(b.catcher)
		b.catcher.Move(fyne.NewSquareOffsetPos(-catcherReach))
		b.catcher.Resize(fyne.NewSquareSize(2 * catcherReach))
		canvas.Overlays().Add(b.catcher)
	case !wanted && b.catcher != nil:
		b.catcher.canvas.Overlays().Remove(b.catcher)
		b.catcher = nil
	}
}
