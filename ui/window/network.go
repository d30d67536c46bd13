package window

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

var modeTitles = map[p2p.Mode]string{p2p.LAN: "This network", p2p.Internet: "The internet too", p2p.Manual: "Invites only"}

func (s *shell) mode() p2p.Mode { return cmp.Or(s.connection.config.Mode, s.home.Settings().Network) }

func (s *shell) setMode(mode p2p.Mode) {
	s.change(func(settings *app.Settings) { settings.Network = mode })
	s.homeMode = ""
	s.connectIn(mode)
}

func (s *shell) connectIn(mode p2p.Mode) {
	config := s.connection.config
	config.Mode = mode
	s.connect(config)
}

// returnHome ends an outing on the internet, once neither its invite nor its match is left.
func (s *shell) returnHome() {
	if mode := s.homeMode; mode != "" && s.search == nil && s.match == nil {
		s.homeMode = ""
		s.connectIn(mode)
	}
}

// askInternet uses the internet for one invite or match, if the player agrees.
func (s *shell) askInternet(why string, then func(), others ...action) {
	words := strings.TrimSpace(why + " " + app.InternetWarning + " It is turned off again after this match.")
	s.menu("Use the internet?", words, append([]action{primary("Turn it on", func() {
		before := cmp.Or(s.homeMode, s.mode())
		s.homeMode = ""
		s.connectIn(p2p.Internet)
		then()
		s.homeMode = before
	})}, others...)...)
}

// onNetworkOf offers to turn the internet on, if that is where a match was played.
func (s *shell) onNetworkOf(match app.Summary, then func()) {
	if match.Config().Mode != p2p.Internet || s.mode() == p2p.Internet {
		then()
		return
	}
	s.askInternet("You played this opponent over the internet.", then, plain("Go on without", then))
}

func networkCard(s *shell) fyne.CanvasObject {
	title := func(mode p2p.Mode) string { return cmp.Or(modeTitles[mode], string(mode)) }
	modes := look.Choices("Network", []p2p.Mode{p2p.LAN, p2p.Internet, p2p.Manual}, title, s.mode(), func(mode p2p.Mode) {
		switch mode {
		case s.mode():
		case p2p.Internet:
			s.menu("Use the internet?", app.InternetWarning, primary("Turn it on", func() {
				s.setMode(mode)
				s.show(settingsTab)
			}))
		default:
			s.setMode(mode)
		}
		s.show(settingsTab)
	})
	return look.Card(modes, roomField(s), look.Flow(buttons(plain("Check network", s.checkNetwork))...),
		peersField(s, "Your own relays for the internet, if any", func(settings *app.Settings) *[]string { return &settings.Relays }),
		peersField(s, "Bootstrap peers, in place of the public ones", func(settings *app.Settings) *[]string { return &settings.Bootstrap }))
}

func roomField(s *shell) fyne.CanvasObject {
	input := look.NewInput("Everybody on this network")
	input.Text = string(s.room())
	input.OnSubmitted = func(text string) {
		config := s.connection.config
		config.Room = p2p.Room(text).Clean()
		s.change(func(settings *app.Settings) { settings.Room = config.Room })
		s.connect(config)
		s.show(lobbyTab)
	}
	return look.Column(4, look.Small("Room, to keep two parties on one network apart"), look.Row(input, buttons(plain("Enter", func() { input.OnSubmitted(input.Text) }))...))
}

func (s *shell) room() p2p.Room {
	return cmp.Or(s.connection.config.Room, s.home.Settings().Room).Clean()
}

// peersField edits a list of addresses. One that is wrong is not stored, and stays in the field to be mended.
func peersField(s *shell, label string, field func(*app.Settings) *[]string) fyne.CanvasObject {
	settings := s.home.Settings()
	input, verdict := look.NewInput("/ip4/…/udp/4001/quic-v1/p2p/…"), look.Small("")
	input.Text = strings.Join(*field(&settings), " ")
	input.OnSubmitted = func(text string) {
		addrs := strings.Fields(strings.NewReplacer(",", " ", `"`, " ").Replace(text))
		if err := p2p.CheckPeers(addrs); err != nil {
			verdict.SetIn(sentence(err), theme.ColorNameError)
			return
		}
		s.change(func(settings *app.Settings) { *field(settings) = addrs })
		if config := s.connection.config; s.mode() == p2p.Internet {
			config.Relays, config.Bootstrap = nil, nil
			s.connect(config)
		}
		verdict.SetIn("Saved.", look.Muted)
	}
	return look.Column(4, look.Small(label), look.Row(input, buttons(plain("Save", func() { input.OnSubmitted(input.Text) }))...), verdict)
}

// checkNetwork shows each finding as it is made. Leaving the screen lets the check run out unseen.
func (s *shell) checkNetwork() {
	findings, status := look.Column(look.Gap), look.Small("Checking…")
	page := look.Page(s.backBar("Check network"), findings, status)
	s.showScreen(screen{content: page})
	config, settings := s.connection.config, s.home.Settings()
	s.background(func() func() {
		err := config.Examine(s.ctx, settings, func(f p2p.Finding) {
			s.postWhile(s.ctx, func() {
				findings.Add(look.Card(look.Caption(app.FindingTitle(f), strings.TrimSpace(f.Detail+" "+f.Advice))))
				page.Refresh()
			})
		})
		return func() {
			status.Set("Done.")
			if err != nil {
				status.SetIn(sentence(err), theme.ColorNameError)
			}
		}
	})
}
