// Package dialogs puts questions, menus and file choosers over the window. It knows no screen.
package dialogs

import (
	"io"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// Dialogs opens them over one window.
type Dialogs struct {
	Window fyne.Window
	Thread *thread.Thread
	Report func(error) // of a file that cannot be opened or saved; it is also given nil
}

// PopUp shows content over the window, as tall as it needs or else scrolling.
func (d Dialogs) PopUp(title string, content fyne.CanvasObject) *dialog.CustomDialog {
	return d.Ask(title, content, notice.Plain(words.Say("Close"), func() {}))
}

// Ask is a pop-up whose answers stand under the content. Each closes it.
func (d Dialogs) Ask(title string, content fyne.CanvasObject, answers ...notice.Action) *dialog.CustomDialog {
	const widest, margin, frameWidth, frameHeight = 420, 8, 40, 150
	room := d.Window.Canvas().Size()
	width := min(widest, room.Width-2*margin)
	box := dialog.NewCustomWithoutButtons(title, container.NewVScroll(content), d.Window)
	box.SetButtons(cards.Buttons(closing(func() { box.Hide() }, answers)...))
	// The first call gives wrapping text its width, and the second measures it.
	look.HeightAt(content, width-frameWidth)
	box.Resize(fyne.NewSize(width, min(room.Height-2*margin, look.HeightAt(content, width-frameWidth)+frameHeight)))
	box.Show()
	return box
}

func closing(hide func(), actions []notice.Action) []notice.Action {
	for i, a := range actions {
		if a.Do != nil {
			actions[i].Do = func() {
				hide()
				a.Do()
			}
		}
	}
	return actions
}

// Menu offers a choice of actions, and closes when one is pressed.
func (d Dialogs) Menu(title, text string, choices ...notice.Action) {
	above := look.Body(text)
	look.SetVisible(above, text != "")
	d.MenuUnder(title, above, choices...)
}

// MenuUnder is Menu with any content over the choices.
func (d Dialogs) MenuUnder(title string, above fyne.CanvasObject, choices ...notice.Action) {
	var box *dialog.CustomDialog
	box = d.PopUp(title, look.Column(10, above, cards.Flow(closing(func() { box.Hide() }, choices)...)))
}

// A File is one that the player has chosen. It may be too large to hold, so it can be opened more than once.
type File struct {
	Name string
	Open func() (io.ReadCloser, error) // for the background
}

// Export is SaveAs for data that takes time to make.
func (d Dialogs) Export(name string, produce func() ([]byte, error)) {
	d.Thread.Background(func() func() {
		data, err := produce()
		return func() {
			d.Report(err)
			if err == nil {
				d.SaveAs(name, data)
			}
		}
	})
}

// Copy puts a text on the clipboard.
func Copy(text string) { fyne.CurrentApp().Clipboard().SetContent(text) }

// Pasted is the text on the clipboard.
func Pasted() string { return fyne.CurrentApp().Clipboard().Content() }

// PastedFile is the clipboard as a file.
func PastedFile() File {
	text := Pasted()
	return File{
		words.Say("the clipboard"), func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil },
	}
}
