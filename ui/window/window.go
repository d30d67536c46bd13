// Package window is the Fyne program. It drives package app and holds no rule or match logic.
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

	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/internal/flags"
	"rookery/ui/window/internal/art"
	_ "rookery/ui/window/internal/locale" // for its effect
	"rookery/ui/window/internal/sound"
)

const appID = "games.rookery.app"

type commandLine struct {
	Home      string           `help:"Folder of the identity, settings and matches. Defaults to $$ROOKERY_HOME, then the configuration folder." placeholder:"DIR"`
	Network   p2p.Mode         `help:"lan, internet or manual, for this run." placeholder:"MODE"`
	Room      p2p.Room         `help:"Meet only the players who name this room, for this run." placeholder:"NAME"`
	Listen    []string         `sep:"none" help:"Listen on this address. May be repeated." placeholder:"MULTIADDR"`
	Peer      []string         `sep:"none" help:"Stay connected to this peer. May be repeated." placeholder:"MULTIADDR"`
	Relay     []string         `sep:"none" help:"Wait at this relay. May be repeated." placeholder:"MULTIADDR"`
	Bootstrap []string         `sep:"none" help:"Join the DHT through this peer, and not the public ones. May be repeated." placeholder:"MULTIADDR"`
	Version   kong.VersionFlag `help:"Show the version."`
}

func (l commandLine) config() app.NetworkConfig {
	return app.NetworkConfig{Mode: l.Network, Listen: l.Listen, Peers: l.Peer, Relays: l.Relay, Bootstrap: l.Bootstrap, Room: l.Room}.AsFlags()
}

// Main runs the window until it is closed, and gives the exit status.
func Main(args []string) int { return run(args, func(*shell) {}) }

func run(args []string, opened func(*shell)) int {
	var line commandLine
	_, err := kong.Must(&line, kong.Name("rookery"), kong.Vars{"version": "rookery " + app.Version}, flags.IgnoreCase()).Parse(args)
	if err := cmp.Or(err, line.config().CheckFlags()); err != nil {
		fmt.Fprintln(os.Stderr, "rookery:", err)
		return 2
	}
	fyneapp.SetMetadata(fyne.AppMetadata{ID: appID, Name: "Rookery", Version: app.Version, Migrations: map[string]bool{"fyneDo": true}})
	program := fyneapp.NewWithID(appID)
	program.SetIcon(art.AppIcon())
	window := program.NewWindow("Rookery")
	window.SetPadded(false)
	window.Resize(fyne.NewSize(1100, 740))

	l := launcher{window: window, openHome: func() (*app.Home, error) { return openHome(line.Home, program) }}
	l.newShell = func(home *app.Home) *shell {
		s := newShell(window, home, platform{post: fyne.Do, play: sound.Play, doubleClick: 350 * time.Millisecond, onPhone: fyne.CurrentDevice().IsMobile()},
			line.config())
		program.Lifecycle().SetOnExitedForeground(s.toBackground)
		program.Lifecycle().SetOnEnteredForeground(s.toForeground)
		opened(s)
		return s
	}
	l.launch()
	window.ShowAndRun()
	if l.shell == nil {
		return 1
	}
	defer l.shell.home.Close()
	app.WindDown(l.shell.close)
	return 0
}

func openHome(asked string, program fyne.App) (*app.Home, error) {
	if fyne.CurrentDevice().IsMobile() {
		// A phone has no configuration folder, only the program's own.
		asked = cmp.Or(asked, os.Getenv(app.HomeVariable), filepath.Join(program.Storage().RootURI().Path(), "home"))
	}
	dir, err := app.HomeDir(asked)
	if err != nil {
		return nil, err
	}
	return app.OpenProfile(dir)
}
