// Package window is the Fyne program: the shell, which puts the screens together, and the navigation between them.
// The screens and boards are in its internal folder. It holds no rule or match logic, and names no game.
package window

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"
	"github.com/alecthomas/kong"

	"rookery/ui/internal/flags"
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

type commandLine struct {
	Home    string           `help:"Folder of the identity, settings and matches. Defaults to $$ROOKERY_HOME, then the configuration folder." placeholder:"DIR"`
	Verbose bool             `help:"Print the log on standard error."`
	Version kong.VersionFlag `help:"Show the version."`
	netconf.Config
}

// Main runs the window until it is closed, and gives the exit status.
func Main(args []string) int { return run(args, func(*shell) {}) }

func run(args []string, opened func(*shell)) int {
	var line commandLine
	_, err := kong.Must(&line, kong.Name("rookery"), kong.Vars{"version": "rookery " + version.Number},
		flags.IgnoreCase()).Parse(args)
	if err := cmp.Or(err, line.CheckFlags(), words.Load("en.json", words.English)); err != nil {
		fmt.Fprintln(os.Stderr, "rookery:", err)
		return 2
	}
	logs.Begin()
	if line.Verbose {
		defer logs.Print(os.Stderr)()
	}
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "Rookery", Version: version.Number, Migrations: map[string]bool{"fyneDo": true},
	})
	program := fyneapp.NewWithID(appID)
	program.SetIcon(art.AppIcon())
	window := program.NewWindow("Rookery")
	window.SetPadded(false)
	window.Resize(fyne.NewSize(1100, 740))

	l := launcher{
		window: window, thread: thread.New(fyne.Do),
		openHome: func() (*home.Home, error) { return openHome(line.Home, program) },
	}
	var stopLog func()
	l.newShell = func(h *home.Home) *shell {
		stopLog = logs.Keep(h.Dir)
		s := newShell(window, h, platform{
			post: fyne.Do, play: sound.Play, doubleClick: 350 * time.Millisecond, onPhone: fyne.CurrentDevice().IsMobile(),
		})
		s.start(line.AsFlags())
		program.Lifecycle().SetOnExitedForeground(s.presence.toBackground)
		program.Lifecycle().SetOnEnteredForeground(s.presence.toForeground)
		opened(s)
		return s
	}
	l.launch(l.openHome())
	window.ShowAndRun()
	if l.shell == nil {
		return 1
	}
	defer l.shell.home.Close()
	defer stopLog()
	online.WindDown(l.shell.close)
	return 0
}

func openHome(asked string, program fyne.App) (*home.Home, error) {
	if fyne.CurrentDevice().IsMobile() {
		// A phone has no configuration folder, only the program's own.
		asked = cmp.Or(asked, os.Getenv(home.Variable), filepath.Join(program.Storage().RootURI().Path(), "home"))
	}
	dir, err := home.Locate(asked)
	if err != nil {
		return nil, err
	}
	return home.OpenProfile(dir)
}
