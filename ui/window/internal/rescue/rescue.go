// Package rescue is the screen of a home whose identity is lost. It comes before the shell, which needs one,
// and knows nothing of it.
package rescue

import (
	"fyne.io/fyne/v2"

	"rookery/ui/internal/home"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

type screen struct {
	dialogs dialogs.Dialogs
	thread  *thread.Thread
	lost    *home.LostIdentityError
	mended  func()
}

// Show fills a window until the home has an identity again.
func Show(window fyne.Window, t *thread.Thread, lost *home.LostIdentityError, mended func()) {
	r := &screen{thread: t.Child(), lost: lost, mended: mended}
	r.dialogs = dialogs.Dialogs{Window: window, Thread: r.thread, Report: r.offer}
	r.offer(nil)
}

// offer shows the ways on, and why the last one failed if it did.
func (r *screen) offer(problem error) {
	title := words.Say("Your identity is missing")
	text := words.Say("Your matches and ratings belong to a key, and its file is gone.")
	if r.lost.Damage != nil {
		title = words.Say("Your identity is damaged")
		text = words.Say(
			"Your matches and ratings belong to a key, and its file cannot be read. That file is kept, whichever you choose.")
	}
	parts := []fyne.CanvasObject{
		look.Heading(title), look.Body(text),
		look.Card(look.Caption(words.Say("Restore a backup"),
			words.Say("Go on as before. The identity.json of another device of yours will do too.")),
			cards.Flow(notice.Primary(words.Say("Open a file"), func() { r.dialogs.OpenFile(r.restore) }),
				notice.Plain(words.Say("Paste"), func() { r.restore(dialogs.PastedFile()) }))),
		look.Card(look.Caption(words.Say("No backup?"), words.Say("Play as somebody new.")),
			cards.Flow(notice.Plain(words.Say("Start anew"), r.confirmAnew))),
	}
	if problem != nil {
		parts = append(parts, look.Card(look.Strong(words.Say("That did not work")), look.Body(notice.Sentence(problem))))
	}
	r.show(append(parts, look.Small(notice.Sentence(r.lost)))...)
}

func (r *screen) show(parts ...fyne.CanvasObject) {
	r.dialogs.Window.Canvas().Unfocus()
	r.dialogs.Window.SetContent(look.Page(parts...))
}

func (r *screen) confirmAnew() {
	anew := func() {
		r.try(func() error {
			_, _, err := home.NewIdentityIn(r.lost.Dir, false)
			return err
		})
	}
	r.show(look.Heading(words.Say("Start anew?")),
		look.Body(
			words.Say(
				"Your ratings start again, and unfinished matches and tournaments cannot be resumed. History stays. If a backup turns up, restore it in Settings.")),
		cards.Flow(notice.Plain(words.Say("Back"), func() { r.offer(nil) }),
			notice.Primary(words.Say("Make a new identity"), anew)))
}

func (r *screen) restore(file dialogs.File) {
	r.try(func() error {
		backup, err := home.OpenBackup(file.Name, file.Open)
		if err == nil {
			_, err = home.RestoreIn(r.lost.Dir, backup, false)
		}
		return err
	})
}

func (r *screen) try(mend func() error) {
	r.thread.InOrder(func() func() {
		if err := mend(); err != nil {
			return func() { r.offer(err) }
		}
		return func() {
			r.thread.Stop()
			r.mended()
		}
	})
}
