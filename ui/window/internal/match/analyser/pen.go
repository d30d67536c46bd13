package analyser

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/look"
)

// A pen covers the board, and turns a press or a drag into a stroke. A finger has no right button.
type pen struct {
	widget.BaseWidget
	drawn func(from, to fyne.Position)
	moved func()

	held     bool
	finger   *look.Finger
	from, to fyne.Position
}

var (
	_ desktop.Mouseable = (*pen)(nil)
	_ mobile.Touchable  = (*pen)(nil)
	_ fyne.Draggable    = (*pen)(nil)
)

func newPen(drawn func(from, to fyne.Position), moved func()) *pen {
	p := &pen{drawn: drawn, moved: moved}
	p.ExtendBaseWidget(p)
	p.Hide()
	return p
}

func (*pen) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

func (p *pen) press(at fyne.Position, finger *look.Finger) {
	p.held, p.finger, p.from, p.to = true, finger, at, at
	p.moved()
}

func (p *pen) lift() {
	if p.held {
		p.held = false
		p.drawn(p.from, p.to)
		p.moved()
	}
}

func (p *pen) Dragged(e *fyne.DragEvent) {
	if !p.held {
		return
	}
	at, lifted := p.finger.Follow(e)
	p.to = at
	if lifted {
		p.lift()
	}
	p.moved()
}

func (p *pen) MouseDown(e *desktop.MouseEvent) { p.press(e.Position, look.FingerBehind(e.Position)) }

func (p *pen) MouseUp(e *desktop.MouseEvent) {
	p.to = e.Position
	p.lift()
}

func (p *pen) DragEnd()                       { p.lift() }
func (p *pen) TouchDown(e *mobile.TouchEvent) { p.press(e.Position, look.NewFinger(e.Position)) }
func (p *pen) TouchUp(*mobile.TouchEvent)     { p.lift() }

// TouchCancel does nothing: the drag goes on, and ends in DragEnd.
func (*pen) TouchCancel(*mobile.TouchEvent) {}
