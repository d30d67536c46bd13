package look

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

func presses(key *fyne.KeyEvent) bool {
	return key.Name == fyne.KeySpace || key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter
}

func canvasOf(o fyne.CanvasObject) fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(o) }

// passKey and passRune are needed because Fyne tells a window of no key while a control has the focus.
func passKey(from fyne.CanvasObject, key *fyne.KeyEvent) {
	if c := canvasOf(from); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(key)
	}
}

func passRune(from fyne.CanvasObject, r rune) {
	if c := canvasOf(from); c != nil && c.OnTypedRune() != nil {
		c.OnTypedRune()(r)
	}
}

// pathTo lists the visible objects from the canvas's top layer down to the first that is wanted.
func pathTo(c fyne.Canvas, wanted func(fyne.CanvasObject) bool) []fyne.CanvasObject {
	var search func(o fyne.CanvasObject) []fyne.CanvasObject
	search = func(o fyne.CanvasObject) []fyne.CanvasObject {
		if o == nil || !o.Visible() {
			return nil
		}
		var children []fyne.CanvasObject
		switch parent := o.(type) {
		case *fyne.Container:
			children = parent.Objects
		case *container.Scroll:
			children = append(children, parent.Content)
		case *widget.PopUp:
			children = append(children, parent.Content)
		}
		if wanted(o) {
			return []fyne.CanvasObject{o}
		}
		for _, child := range children {
			if path := search(child); path != nil {
				return slices.Insert(path, 0, o)
			}
		}
		return nil
	}
	if top := c.Overlays().Top(); top != nil {
		return search(top)
	}
	return search(c.Content())
}

// reveal scrolls a control into sight, with a little of what is round it.
func reveal(control fyne.CanvasObject) {
	c := canvasOf(control)
	if c == nil {
		return
	}
	var top float32
	for _, o := range slices.Backward(pathTo(c, func(o fyne.CanvasObject) bool { return o == control })) {
		page, scrolls := o.(*container.Scroll)
		if !scrolls {
			top += o.Position().Y
			continue
		}
		below := top + control.Size().Height - page.Size().Height
		if top < 0 {
			scrollBy(page, top-Touch)
		} else if below > 0 {
			scrollBy(page, below+Touch)
		}
		return
	}
}

func scrollBy(page *container.Scroll, down float32) {
	page.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -down)})
}

// frontPage is nil unless something in front scrolls.
func frontPage(c fyne.Canvas) *container.Scroll {
	path := pathTo(c, func(o fyne.CanvasObject) bool {
		page, scrolls := o.(*container.Scroll)
		return scrolls && page.Content.Size().Height > page.Size().Height
	})
	if path == nil {
		return nil
	}
	return path[len(path)-1].(*container.Scroll)
}

// ScrollPage moves the page that is in front.
func ScrollPage(c fyne.Canvas, down float32) {
	if page := frontPage(c); page != nil {
		scrollBy(page, down)
	}
}

// ScrollKey moves it by an arrow, Page Up, Page Down, Home or End.
func ScrollKey(c fyne.Canvas, key fyne.KeyName) {
	page := frontPage(c)
	if page == nil {
		return
	}
	screenful, all := page.Size().Height-Touch, page.Content.Size().Height
	steps := map[fyne.KeyName]float32{
		fyne.KeyUp: -Touch, fyne.KeyDown: Touch, fyne.KeyPageUp: -screenful,
		fyne.KeyPageDown: screenful, fyne.KeyHome: -all, fyne.KeyEnd: all,
	}
	if step, scrolls := steps[key]; scrolls {
		scrollBy(page, step)
	}
}
