package window

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/window/internal/look"
)

// An offer is what Accept agrees to.
type offer struct {
	subject string // tells it from the offer before; empty if there is none
	accept  func()
}

// An acceptButton is never shown where a button has just been. It takes the first of its owner's places
// that is clear. If none is, it stays hidden until they have been empty for long enough.
type acceptButton struct {
	*look.Button
	shell  *shell
	places int
	layOut func() // has the owner put it in its place

	offer offer
	place int
	guard guard
}

func newAcceptButton(s *shell, places int, layOut func()) *acceptButton {
	a := &acceptButton{shell: s, places: places, layOut: layOut}
	a.Button = look.Primary("Accept", func() {
		if a.offered() && !a.guard.raised() {
			a.offer.accept()
		}
	})
	a.Hide()
	return a
}

func (a *acceptButton) offered() bool { return a.offer.subject != "" }

func (a *acceptButton) withdraw() {
	a.offer = offer{}
	a.Hide()
}

// show takes the offer, or the lack of one, that comes with a change to the owner's other buttons.
func (a *acceptButton) show(o offer, change func()) {
	fresh := o.subject != a.offer.subject
	if fresh {
		a.shell.traces.record(a.shell.window.Content())
		a.Hide()
	}
	a.offer = o
	change()
	if fresh && a.offered() {
		a.appear()
	}
}

func (a *acceptButton) appear() {
	s := a.shell
	a.Show()
	for a.place = range a.places {
		a.layOut()
		if !s.traces.under(buttonPlaces(s.window.Content())[a.Button]) {
			a.guard.raise(s.reaction())
			return
		}
	}
	a.Hide()
	a.place = 0
	a.layOut()
	subject := a.offer.subject
	s.after(s.ctx, traceLasts, func() {
		if a.offer.subject == subject && !a.Visible() {
			a.appear()
		}
	})
}

// traceLasts is how long a hand may still be on its way to a button that has gone.
const traceLasts = time.Second

// A trace is where a button was in the window.
type trace struct {
	region
	seen time.Time
}

func (t trace) faded() bool { return time.Since(t.seen) >= traceLasts }

type traces []trace

func (all *traces) record(content fyne.CanvasObject) {
	*all = slices.DeleteFunc(*all, trace.faded)
	for _, place := range buttonPlaces(content) {
		*all = append(*all, trace{place, time.Now()})
	}
}

func (all *traces) under(place region) bool {
	return slices.ContainsFunc(*all, func(t trace) bool { return !t.faded() && t.overlaps(place) })
}

// buttonPlaces gives the part of each button that is in sight.
func buttonPlaces(content fyne.CanvasObject) map[*look.Button]region {
	places := map[*look.Button]region{}
	var visit func(o fyne.CanvasObject, origin fyne.Position, sight region)
	visit = func(o fyne.CanvasObject, origin fyne.Position, sight region) {
		if !o.Visible() {
			return
		}
		at := origin.Add(o.Position())
		place := region{at.X, at.Y, o.Size().Width, o.Size().Height}.within(sight)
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
	visit(content, fyne.Position{}, region{0, 0, content.Size().Width, content.Size().Height})
	return places
}
