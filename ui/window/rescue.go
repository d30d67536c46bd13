package window

import (
	"io"
	"strings"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// A rescue is the screen of a home whose identity is lost. It comes before the shell, which needs one.
type rescue struct {
	window fyne.Window
	lost   *app.LostIdentityError
	mended func()
}

// offer shows the ways on, and why the last one failed if it did.
func (r rescue) offer(problem error) {
	title, words := "Your identity is missing", "Your matches and ratings belong to a key, and its file is gone."
	if r.lost.Damage != nil {
		title, words = "Your identity is damaged", "Your matches and ratings belong to a key, and its file cannot be read. That file is kept, whichever you choose."
	}
	parts := []fyne.CanvasObject{
		look.Heading(title), look.Body(words),
		look.Card(look.Caption("Restore a backup", "Go on as before. The identity.json of another device of yours will do too."),
			look.Flow(buttons(primary("Open a file", func() { chooseFile(r.window, r.offer, r.restore) }), plain("Paste", r.paste))...)),
		look.Card(look.Caption("No backup?", "Play as somebody new."), look.Flow(buttons(plain("Start anew", r.confirmAnew))...)),
	}
	if problem != nil {
		parts = append(parts, look.Card(look.Strong("That did not work"), look.Body(sentence(problem))))
	}
	r.show(append(parts, look.Small(sentence(r.lost)))...)
}

func (r rescue) show(parts ...fyne.CanvasObject) {
	r.window.Canvas().Unfocus()
	r.window.SetContent(look.Page(parts...))
}

func (r rescue) paste() {
	r.restore("the clipboard", io.NopCloser(strings.NewReader(fyne.CurrentApp().Clipboard().Content())))
}

func (r rescue) restore(name string, in io.ReadCloser) {
	defer in.Close()
	backup, err := app.ReadBackup(name, in)
	if err == nil {
		_, err = app.RestoreIn(r.lost.Dir, backup, false)
	}
	r.finish(err)
}

func (r rescue) confirmAnew() {
	anew := func() {
		_, _, err := app.NewIdentityIn(r.lost.Dir, false)
		r.finish(err)
	}
	r.show(look.Heading("Start anew?"),
		look.Body("Your ratings start again, and unfinished matches and tournaments cannot be resumed. History stays. If a backup turns up, restore it in Settings."),
		look.Flow(buttons(plain("Back", func() { r.offer(nil) }), primary("Make a new identity", anew))...))
}

func (r rescue) finish(err error) {
	if err != nil {
		r.offer(err)
		return
	}
	r.mended()
}
