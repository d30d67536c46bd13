//go:build !js

package window

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"github.com/alecthomas/kong"

	"rookery/ui/internal/flags"
	"rookery/ui/internal/home"
	"rookery/ui/internal/version"
	"rookery/ui/window/internal/phone"
)

func readOrders(args []string) (orders, error) {
	var line struct {
		orders
		Version kong.VersionFlag `help:"Show the version."`
	}
	parser := kong.Must(&line, kong.Name("rookery"), kong.Vars{"version": "rookery " + version.Number}, flags.IgnoreCase())
	_, err := parser.Parse(args)
	return line.orders, cmp.Or(err, line.CheckFlags())
}

func openHome(asked string, program fyne.App) (*home.Home, error) {
	onPhone := fyne.CurrentDevice().IsMobile()
	if onPhone {
		// A phone has no configuration folder, only the program's own.
		asked = cmp.Or(asked, os.Getenv(home.Variable), filepath.Join(program.Storage().RootURI().Path(), "home"))
	}
	dir, err := home.Locate(asked)
	if err == nil && onPhone {
		err = phone.KeepFromBackups(dir)
	}
	if err != nil {
		return nil, err
	}
	return home.OpenProfile(dir)
}

func stayAwake(on bool) {
	// On Linux Fyne asks the session's bus, and without one would start a bus or log an error at each call.
	if runtime.GOOS != "linux" || os.Getenv("DBUS_SESSION_BUS_ADDRESS") != "" {
		fyne.CurrentApp().Driver().SetDisableScreenBlanking(on)
	}
}

// notify does not wait for the desktop's answer, which may be slow to come.
func notify(title, text string) {
	go fyne.CurrentApp().SendNotification(fyne.NewNotification(title, text))
}

// attach tells a shell what the system does with its window.
func attach(s *shell) {
	fyne.CurrentApp().Lifecycle().SetOnExitedForeground(s.presence.toBackground)
	fyne.CurrentApp().Lifecycle().SetOnEnteredForeground(s.presence.toForeground)
}

// start waits for a phone's app to start, since until then no worker has a widgets' thread to come back to.
func start(l *launcher) {
	if fyne.CurrentDevice().IsMobile() {
		fyne.CurrentApp().Lifecycle().SetOnStarted(sync.OnceFunc(l.relaunch))
		return
	}
	l.launch(l.openHome())
}

// tuneCollector spares the launch some collections of a heap that is nearly all still in use.
func tuneCollector() {
	const launchTakes, lazily = time.Second, 800
	usual := debug.SetGCPercent(lazily)
	time.AfterFunc(launchTakes, func() { debug.SetGCPercent(usual) })
}
