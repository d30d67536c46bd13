// Package guard keeps a press that was meant for one button from landing on another that has only just appeared.
// It knows where buttons are, and nothing of what they do.
package guard

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/thread"
)

// Presses watches over one window.
type Presses struct {
	Window fyne.Window
	Thread *thread.Thread
	// DoubleClick is the longest gap between two presses that are meant as one.
	DoubleClick time.Duration

	traces []trace
}

// SecondClick reports that a press now may be the second half of one made then.
func (p *Presses) SecondClick(first time.Time) bool { return time.Since(first) < p.DoubleClick }

// TooSoon reports that a person cannot yet have seen a button that has changed by itself, and held back a press.
func (p *Presses) TooSoon(appeared time.Time) bool { return time.Since(appeared) < 2*p.DoubleClick }

// traceLasts is how long a hand may still be on its way to a button that has gone.
const traceLasts = time.Second

// A trace is where a button was in the window.
type trace struct {
	place look.Region
	seen  time.Time
}

func (t trace) faded() bool { return time.Since(t.seen) >= traceLasts }

// Record notes where the buttons are, before they change.
func (p *Presses) Record() {
	p.traces = slices.DeleteFunc(p.traces, trace.faded)
	for _, place := range buttonPlaces(p.Window.Content()) {
		p.traces = append(p.traces, trace{place, time.Now()})
	}
}

func (p *Presses) onTrace(b *look.Button) bool {
	place := buttonPlaces(p.Window.Content())[b]
	return slices.ContainsFunc(p.traces, func(t trace) bool { return !t.faded() && t.place.Overlaps(place) })
}

// buttonPlaces gives the part of each button that is in sight.
func buttonPlaces(content fyne.CanvasObject) map[*look.Button]look.Region {
	places := map[*look.Button]look.Region{}
	var visit func(o fyne.CanvasObject, origin fyne.Position, sight look.Region)
	visit = func(o fyne.CanvasObject, origin fyne.Position, sight look.Region) {
		if !o.Visible() {
			return
		}
		at := origin.Add(o.Position())
		place := look.Rect(at.X, at.Y, o.Size().Width, o.Size().Height).Within(sight)
		switch o := o.(type) {
		case *look.Button:
			places[o] = place
		case *container.Scroll:
			visit(o.Content, at, place)
		case *fyne.Container:
			for _, child := range o.Objects {
				visit(child, at, sight)
			}
		}
	}
	visit(content, fyne.Position{}, look.Rect(0, 0, content.Size().Width, content.Size().Height))
	return places
}
