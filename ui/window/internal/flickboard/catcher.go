package flickboard

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// A catcher lies over the whole window while a mouse pulls. Fyne ends a drag when any button is let go, and tells only
// the widget under the pointer which was pressed, so a right click off the board would otherwise fire.
type catcher struct {
	widget.BaseWidget
	board  *Board
	canvas fyne.Canvas
}

var _ desktop.Mouseable = (*catcher)(nil)

func (*catcher) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

func (c *catcher) MouseDown(*desktop.MouseEvent) { c.board.Cancel() }

// MouseUp is not called during a drag: the board's is.
func (*catcher) MouseUp(*desktop.MouseEvent) {}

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
		b.catcher.Resize(canvas.Size())
		canvas.Overlays().Add(b.catcher)
	case !wanted && b.catcher != nil:
		b.catcher.canvas.Overlays().Remove(b.catcher)
		b.catcher = nil
	}
}
