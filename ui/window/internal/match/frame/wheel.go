package frame

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// A wheel lies under the board, and turns scrolling into steps.
type wheel struct {
	widget.BaseWidget
	back, on func()
	turned   float32
}

func newWheel(back, on func()) *wheel {
	w := &wheel{back: back, on: on}
	w.ExtendBaseWidget(w)
	return w
}

func (*wheel) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

// Scrolled adds up a touchpad's many small amounts.
func (w *wheel) Scrolled(e *fyne.ScrollEvent) {
	const notch = 10 // the least that Fyne gives for one, on any system
	w.turned += e.Scrolled.DY
	switch {
	case w.turned >= notch:
		w.back()
	case w.turned <= -notch:
		w.on()
	default:
		return
	}
	w.turned = 0
}
