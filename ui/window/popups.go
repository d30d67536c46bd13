package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"

	"rookery/ui/window/internal/look"
)

// popUp shows content over the window, as tall as it needs or else scrolling.
func (s *shell) popUp(title string, content fyne.CanvasObject) *dialog.CustomDialog {
	const widest, margin, frameWidth, frameHeight = 420, 8, 40, 150
	room := s.window.Canvas().Size()
	width := min(widest, room.Width-2*margin)
	box := dialog.NewCustom(title, "Close", container.NewVScroll(content), s.window)
	// The first call gives wrapping text its width, and the second measures it.
	look.HeightAt(content, width-frameWidth)
	box.Resize(fyne.NewSize(width, min(room.Height-2*margin, look.HeightAt(content, width-frameWidth)+frameHeight)))
	box.Show()
	return box
}

// menu offers a choice of actions, and closes when one is pressed.
func (s *shell) menu(title, words string, choices ...action) {
	var box *dialog.CustomDialog
	for i, choice := range choices {
		if choice.do != nil {
			choices[i].do = func() {
				box.Hide()
				choice.do()
			}
		}
	}
	content := look.Column(10, look.Flow(buttons(choices...)...))
	if words != "" {
		content = look.Column(10, look.Body(words), content)
	}
	box = s.popUp(title, content)
}
