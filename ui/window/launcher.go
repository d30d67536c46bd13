package window

import (
	"errors"
	"fmt"
	"os"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/home"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/rescue"
	"rookery/ui/window/internal/settings"
	"rookery/ui/window/internal/thread"
)

// A launcher fills the window until a home is open.
type launcher struct {
	window   fyne.Window
	thread   *thread.Thread
	openHome func() (*home.Home, error)
	newShell func(*home.Home) *shell
	shell    *shell // nil until then
}

func (l *launcher) launch(h *home.Home, err error) {
	if err == nil {
		l.shell = l.newShell(h)
		return
	}
	fmt.Fprintln(os.Stderr, "rookery:", err)
	settings.Apply(home.Settings{})
	if lost, is := errors.AsType[*home.LostIdentityError](err); is {
		rescue.Show(l.window, l.thread, lost, l.relaunch)
		return
	}
	l.window.SetContent(look.Page(look.Heading(words.Say("Rookery cannot start")), look.Body(notice.Sentence(err))))
}

func (l *launcher) relaunch() {
	l.thread.Background(func() func() {
		home, err := l.openHome()
		return func() {
			l.window.Canvas().Unfocus()
			l.launch(home, err)
			// The window came to the front before there was a shell to be told.
			if l.shell != nil {
				l.shell.presence.toForeground()
			}
		}
	})
}
