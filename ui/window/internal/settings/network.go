package settings

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

// Network is the card of the mode, the room and the relays.
type Network struct {
	Store
	Connection   *connection.Connection
	Internet     *connection.Internet
	Dialogs      dialogs.Dialogs
	Nav          nav.Navigator
	CheckNetwork func()
}

func (s Network) setMode(mode p2p.Mode) {
	s.change(func(settings *home.Settings) { settings.Mode = mode })
	s.Internet.SetMode(mode)
}

func modeTitle(mode p2p.Mode) string {
	titles := map[p2p.Mode]string{
		p2p.LAN: words.Say("This network"), p2p.Internet: words.Say("The internet too"),
		p2p.Manual: words.Say("Invites only"),
	}
	return cmp.Or(titles[mode], string(mode))
}

func (s Network) card() fyne.CanvasObject {
	if s.Connection.IsGuest() {
		return cards.Card(words.Say("Network"), words.Say("You play through the computer that served this page."),
			notice.Plain(words.Say("Check network"), s.CheckNetwork))
	}
	modes := look.Choices(words.Say("Find players on"), []p2p.Mode{p2p.LAN, p2p.Internet, p2p.Manual},
		modeTitle, s.Connection.Mode(), func(mode p2p.Mode) {
			switch mode {
			case s.Connection.Mode():
			case p2p.Internet:
				s.Dialogs.Menu(words.Say("Use the internet?"), describe.InternetWarning(),
					notice.Primary(words.Say("Turn it on"), func() {
						s.setMode(mode)
						s.Nav.Show(nav.Settings)
					}))
			default:
				s.setMode(mode)
			}
			s.Nav.Show(nav.Settings)
		})
	return look.Section(words.Say("Network"), modes, s.roomField(),
		cards.Flow(notice.Plain(words.Say("Check network"), s.CheckNetwork)))
}

func (s Network) serverFields() fyne.CanvasObject {
	return look.Column(look.Gap,
		s.peersField(words.Say("Your own relays for the internet, if any"),
			func(settings *home.Settings) *[]string { return &settings.Relays }),
		s.peersField(words.Say("Bootstrap peers, in place of the public ones"), func(settings *home.Settings) *[]string {
			return &settings.Bootstrap
		}))
}

func (s Network) roomField() fyne.CanvasObject {
	input := look.NewInput(words.Say("Everybody on this network"))
	input.Text = string(s.Connection.Room())
	input.OnSubmitted = func(text string) {
		config := s.Connection.Config()
		config.Room = p2p.Room(text).Clean()
		s.change(func(settings *home.Settings) { settings.Room = config.Room })
		s.Connection.Start(config)
		s.Nav.Show(nav.Lobby)
	}
	return look.Labelled(words.Say("Room, to keep two parties on one network apart"),
		cards.Submitted(input, words.Say("Go in")))
}

// peersField edits a list of addresses. One that is wrong is not stored, and stays in the field to be mended.
func (s Network) peersField(label string, field func(*home.Settings) *[]string) fyne.CanvasObject {
	settings := s.Home.Settings.Get()
	input, verdict := look.NewInput("/ip4/…/udp/4001/quic-v1/p2p/…"), look.Small("")
	input.Text = strings.Join(*field(&settings), " ")
	input.OnSubmitted = func(text string) {
		addrs := strings.Fields(strings.NewReplacer(",", " ", `"`, " ").Replace(text))
		if err := p2p.CheckPeers(addrs); err != nil {
			verdict.SetIn(notice.Sentence(err), theme.ColorNameError)
			return
		}
		s.change(func(settings *home.Settings) { *field(settings) = addrs })
		if s.Connection.Mode() == p2p.Internet {
			config := s.Connection.Config()
			config.Relays, config.Bootstrap = nil, nil
			s.Connection.Start(config)
		}
		verdict.SetIn(words.Say("Saved."), look.Muted)
	}
	return look.Labelled(label, cards.Submitted(input, words.Say("Save")), verdict)
}
