package window

import (
	"errors"
	"fmt"
	"os"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// A launcher fills the window until a home is open.
type launcher struct {
	window   fyne.Window
	openHome func() (*app.Home, error)
	newShell func(*app.Home) *shell
	shell    *shell // nil until then
}

func (l *launcher) launch() {
	home, err := l.openHome()
	if err == nil {
		l.shell = l.newShell(home)
		return
	}
	fmt.Fprintln(os.Stderr, "rookery:", err)
	applyTheme(app.SystemTheme)
	if lost, is := errors.AsType[*app.LostIdentityError](err); is {
		rescue{l.window, lost, l.relaunch}.offer(nil)
		return
	}
	l.window.SetContent(look.Page(look.Heading("Rookery cannot start"), look.Body(sentence(err))))
}

func (l *launcher) relaunch() {
	l.window.Canvas().Unfocus()
	l.launch()
	// The window came to the front before there was a shell to be told.
	if l.shell != nil {
		l.shell.toForeground()
	}
}
