//go:build lab

package window

import (
	"fmt"
	"syscall/js"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/browser"
	"rookery/ui/window/internal/look"
)

// To a browser the window is one picture, so in the lab the page can ask what is on it, and where.
func init() {
	browser.Offer("outline", func(answer []js.Value) {
		fyne.Do(func() {
			c := fyne.CurrentApp().Driver().AllWindows()[0].Canvas()
			top := c.Overlays().Top()
			if top == nil {
				top = c.Content()
			}
			answer[0].Invoke(outline(top, pixelsPerUnit(c)))
		})
	})
}

func outline(o fyne.CanvasObject, scale float32) []any {
	parts, text := []any{}, ""
	if !o.Visible() {
		return parts
	}
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *fyne.Container:
		children = o.Objects
	case *container.Scroll:
		children = append(children, o.Content)
	case *widget.PopUp:
		children = append(children, o.Content)
	case *look.Text:
		text = o.Content
	case *look.Input:
		text = "input:" + o.PlaceHolder
	case *look.Button:
		if !o.Disabled() {
			text = "[" + o.Label() + "]"
		}
	case fyne.Draggable:
		text = fmt.Sprintf("%T", o)
	}
	if text != "" {
		at := fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
		parts = append(parts, map[string]any{
			"text": text, "x": at.X * scale, "y": at.Y * scale,
			"width": o.Size().Width * scale, "height": o.Size().Height * scale,
		})
	}
	for _, child := range children {
		parts = append(parts, outline(child, scale)...)
	}
	return parts
}
