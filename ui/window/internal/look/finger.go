package look

import "fyne.io/fyne/v2"

// A Finger follows one touch, and mends two faults of Fyne's drags on phones. Every position is too far on by
// the drag's first step. And after a quick drag the last position is repeated for some twenty frames before DragEnd.
type Finger struct {
	at, skew fyne.Position
	dragging bool
}

// NewFinger begins with the place that TouchDown gave.
func NewFinger(down fyne.Position) *Finger { return &Finger{at: down} }

// FingerBehind is nil for a real mouse. A phone's browser gives a finger as one.
func FingerBehind(mouseDown fyne.Position) *Finger {
	if device := fyne.CurrentDevice(); device.IsBrowser() && device.IsMobile() {
		return NewFinger(mouseDown)
	}
	return nil
}

// Follow gives the finger's true place, and whether it has already left the screen. A nil Finger is a mouse.
func (f *Finger) Follow(e *fyne.DragEvent) (at fyne.Position, lifted bool) {
	if f == nil {
		return e.Position, false
	}
	if !f.dragging {
		f.skew = e.Position.Subtract(f.at.Add(e.Dragged))
	}
	at = e.Position.Subtract(f.skew)
	lifted = f.dragging && at == f.at && !e.Dragged.IsZero()
	f.at, f.dragging = at, true
	return at, lifted
}
