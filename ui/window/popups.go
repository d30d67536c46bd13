package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"

	"rookery/ui/window/internal/look"
)

// popUp shows content over the window, as tall as it needs or else scrolling.
func (s *shell) popUp(title string, content fyne.CanvasObject) *dialog.CustomDialog {
	return s.ask(title, content, plain("Close", func() {}))
}

// ask is a pop-up whose answers stand under the content. Each closes it.
func (s *shell) ask(title string, content fyne.CanvasObject, answers ...action) *dialog.CustomDialog {
	const widest, margin, frameWidth, frameHeight = 420, 8, 40, 150
	room := s.window.Canvas().Size()
	width := min(widest, room.Width-2*margin)
	box := dialog.NewCustomWithoutButtons(title, container.NewVScroll(content), s.window)
	box.SetButtons(buttons(closing(func() { box.Hide() }, answers)...))
	// The first call gives wrapping text its width, and the second measures it.
	look.HeightAt(content, width-frameWidth)
	box.Resize(fyne.NewSize(width, min(room.Height-2*margin, look.HeightAt(content, width-frameWidth)+frameHeight)))
	box.Show()
	return box
}

func closing(hide func(), actions []action) []action {
	for i, a := range actions {
		if a.do != nil {
			actions[i].do = func() {
				hide()
				a.do()
			}
		}
	}
	return actions
}

// menu offers a choice of actions, and closes when one is pressed.
func (s *shell) menu(title, words string, choices ...action) {
	var box *dialog.CustomDialog
	content := look.Column(10, look.Flow(buttons(closing(func() { box.Hide() }, choices)...)...))
	if words != "" {
		content = look.Column(10, look.Body(words), content)
	}
	box = s.popUp(title, content)
}
