package connection

import (
	"cmp"
	"strings"
	"time"

	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/notice"
)

// Internet turns the internet on for one invite or match, and off again.
type Internet struct {
	Connection *Connection
	Dialogs    dialogs.Dialogs
	// InUse reports that a search or a match is left.
	InUse func() bool

	// ByPost reports that a slow game or a challenge is left. The internet then stays on, also at the next launch.
	ByPost func() bool

	usual p2p.Mode // empty unless the internet is on for one match only
}

// Ask goes on over the internet, if the player agrees.
func (i *Internet) Ask(why string, then func(), others ...notice.Action) {
	if i.Connection.IsGuest() {
		i.Dialogs.Menu(words.Say("Not from a browser"),
			words.Say("This page reaches only the players in its lobby. Install Rookery to play over the internet."),
			others...)
		return
	}
	text := strings.TrimSpace(why + " " + describe.InternetWarning() +
		" " + words.Say("It is turned off again after this match."))
	agree := notice.Primary(words.Say("Turn it on"), func() {
		usual := cmp.Or(i.usual, i.Connection.Mode())
		i.SetMode(p2p.Internet)
		then()
		i.usual = usual
	})
	i.Dialogs.Menu(words.Say("Use the internet?"), text, append([]notice.Action{agree}, others...)...)
}

// AskFor offers to turn the internet on, if that is where a match was played.
func (i *Internet) AskFor(played library.Summary, then func()) {
	if netconf.OfMatch(played.Details).Mode != p2p.Internet || i.Connection.Mode() == p2p.Internet {
		then()
		return
	}
	i.Ask(words.Say("You played this opponent over the internet."), then, notice.Plain(words.Say("Go on without"), then))
}

// SetMode changes the mode for good.
func (i *Internet) SetMode(mode p2p.Mode) {
	i.usual = ""
	i.remember(false)
	i.Connection.startIn(mode)
}

// Start starts the network at the launch, on the internet if that was turned on for what still goes by post.
func (i *Internet) Start(config netconf.Config) {
	if settings := i.Connection.home.Settings.Get(); settings.InternetForPost && config.Mode == "" && config.Tunnel == "" {
		config.Mode, i.usual = p2p.Internet, settings.Mode
	}
	i.Connection.Start(config)
}

func (i *Internet) remember(on bool) {
	if settings := i.Connection.home.Settings; settings.Get().InternetForPost != on {
		// If it is not stored, the player is asked again.
		settings.ChangeNow(func(s *home.Settings) { s.InternetForPost = on }, func(error) {})
	}
}

// Release goes back to the usual mode, once neither the invite nor its match is left.
func (i *Internet) Release() {
	if i.usual != "" && i.ByPost() {
		i.remember(true)
	}
	unused := func() bool { return i.usual != "" && !i.InUse() && !i.ByPost() }
	if !unused() {
		return
	}
	// The search may have ended in a match that is about to be shown.
	i.Connection.thread.After(time.Second, func() {
		if unused() {
			i.SetMode(i.usual)
		}
	})
}
