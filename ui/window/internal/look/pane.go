package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/widget"
)

// A Pane is clear, and keeps presses from what lies under it. A drag scrolls its page, if it has one.
type Pane struct {
	widget.BaseWidget
	page   *container.Scroll
	tapped func()
}

// NewPane makes a pane for a page.
func NewPane(page *container.Scroll, tapped func()) *Pane {
	p := &Pane{page: page, tapped: tapped}
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (*Pane) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

// Tapped implements fyne.Tappable.
func (p *Pane) Tapped(*fyne.PointEvent) { p.tapped() }

// Dragged implements fyne.Draggable.
func (p *Pane) Dragged(e *fyne.DragEvent) {
	if p.page != nil {
		p.page.Scrolled(&fyne.ScrollEvent{Scrolled: e.Dragged})
	}
}

// DragEnd implements fyne.Draggable.
func (*Pane) DragEnd() {}

// TouchDown implements mobile.Touchable.
func (*Pane) TouchDown(*mobile.TouchEvent) {}

// TouchUp implements mobile.Touchable.
func (*Pane) TouchUp(*mobile.TouchEvent) {}

// TouchCancel implements mobile.Touchable.
func (*Pane) TouchCancel(*mobile.TouchEvent) {}
