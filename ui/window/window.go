// Package window is the Fyne program: the shell, which puts the screens together, and the navigation between them.
// The screens and boards are in its internal folder. It holds no rule or match logic, and names no game.
package window

import (
	"fmt"
	"os"
	"sync"
	"time"

	"fyne.io/fyne/v2/lang"

	"rookery/ui/window/internal/look"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"rookery/ui/internal/home"
	"rookery/ui/internal/logs"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/online"
	"rookery/ui/internal/version"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/art"
	_ "rookery/ui/window/internal/locale" // for its effect
	"rookery/ui/window/internal/sound"
	"rookery/ui/window/internal/thread"
)

const appID = "games.rookery.app"

// orders are the command line, or in a browser what the page says.
type orders struct {
	Home    string `help:"Folder of the identity, settings and matches. Defaults to $$ROOKERY_HOME, then the configuration folder." placeholder:"DIR"`
	Verbose bool   `help:"Print the log on standard error."`
	netconf.Config
}

// Main runs the window until it is closed, and gives the exit status.
func Main(args []string) int { return run(args, func(*shell) {}) }

func run(args []string, opened func(*shell)) int {
	line, err := readOrders(args)
	if err != nil {
		fmt.Fprintln(os.Stderr, "rookery:", err)
		return 2
	}
	logs.Begin()
	tuneCollector()
	if line.Verbose {
		defer logs.Print(os.Stderr)()
	}
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "Rookery", Version: version.Number, Migrations: map[string]bool{"fyneDo": true},
	})
	program := fyneapp.NewWithID(appID)
	fontsRead := readFonts()
	system := words.Nearest(lang.SystemLocale().String())
	words.Use(system)
	program.SetIcon(art.AppIcon())
	window := program.NewWindow("Rookery")
	window.SetPadded(false)
	window.Resize(fyne.NewSize(1100, 740))

	l := launcher{
		window: window, thread: thread.New(fyne.Do),
		openHome: func() (*home.Home, error) {
			defer fontsRead()
			return openHome(line.Home, program)
		},
	}
	var stopLog func()
	l.newShell = func(h *home.Home) *shell {
		stopLog = logs.Keep(h.Dir)
		s := newShell(window, h, platform{
			post: thread.InBatches(fyne.Do), play: sound.Play, stayAwake: stayAwake, notify: notify, language: system,
			doubleClick: 350 * time.Millisecond,
			onPhone:     fyne.CurrentDevice().IsMobile() || fyne.CurrentDevice().IsBrowser(),
		})
		s.start(line.AsFlags())
		attach(s)
		opened(s)
		return s
	}
	start(&l)
	window.ShowAndRun()
	if l.shell == nil {
		return 1
	}
	defer l.shell.home.Close()
	defer stopLog()
	online.WindDown(l.shell.close)
	return 0
}

// readFonts goes on while the display and the home are opened. Nothing else may measure text until it has been waited for.
func readFonts() (wait func()) {
	var fonts sync.WaitGroup
	fonts.Go(func() {
		for _, bold := range []bool{false, true} {
			fyne.MeasureText("M", look.BodyPoints, fyne.TextStyle{Bold: bold})
		}
	})
	return fonts.Wait
}
