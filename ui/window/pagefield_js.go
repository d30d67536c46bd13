package window

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/window/internal/browser"
	"rookery/ui/window/internal/look"
)

// A pageField is the page's own text field, which lies over whichever input has the focus.
type pageField struct {
	canvas fyne.Canvas
	input  *look.Input // nil while it is hidden
	text   string      // as both have it
}

func (f *pageField) sync() {
	input, _ := f.canvas.Focused().(*look.Input)
	another := input != f.input
	f.input = input
	if input == nil {
		if another {
			browser.Page().Call("edit", nil)
		}
		return
	}
	at, size := fyne.CurrentApp().Driver().AbsolutePositionForObject(input), input.Size()
	pixels := func(units float32) string { return fmt.Sprint(units*pixelsPerUnit(f.canvas), "px") }
	colour := func(name fyne.ThemeColorName) string { return look.CSSColour(theme.Color(name)) }
	entry := map[string]any{"another": another, "placeholder": input.PlaceHolder, "style": map[string]any{
		"left": pixels(at.X), "top": pixels(at.Y), "width": pixels(size.Width), "height": pixels(size.Height),
		"color": colour(theme.ColorNameForeground), "background": colour(theme.ColorNameInputBackground),
		"borderColor": colour(theme.ColorNamePrimary),
	}}
	// Setting it at any other time would break into a word that the keyboard is composing.
	if another || input.Text != f.text {
		f.text, entry["text"] = input.Text, input.Text
	}
	browser.Page().Call("edit", entry)
}

func (f *pageField) typed(text string) {
	if f.input != nil {
		f.text = text
		f.input.SetText(text)
	}
}

func (f *pageField) submit() {
	if f.input != nil {
		f.input.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		f.sync()
	}
}
