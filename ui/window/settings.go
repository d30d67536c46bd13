package window

import (
	"fyne.io/fyne/v2"

	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

const licences = `Rookery, with its artwork and sounds, is free software under the MIT licence.
It is built with Go and Fyne (BSD 3-clause), libp2p with its Kademlia DHT, quic-go, fxamacker/cbor, natefinch/atomic, kong and go-qrcode (MIT), Oto (Apache 2.0), flock, oksvg and rasterx (BSD 3-clause), GLFW (zlib), and the Noto and Inter fonts (SIL Open Font Licence), and with the libraries that those use.`

func settingsScreen(s *shell) screen {
	now := s.home.Settings()
	toggle := func(label string, field func(*app.Settings) *bool) fyne.CanvasObject {
		check := look.NewCheck(label, func(on bool) { s.change(func(settings *app.Settings) { *field(settings) = on }) })
		check.Checked = *field(&now)
		return check
	}
	return screen{content: look.Page(
		look.Heading("Settings"),
		look.Card(nameField(s)),
		networkCard(s),
		markedCard(s),
		look.Card(
			look.Choices("Theme", []app.Theme{app.SystemTheme, app.LightTheme, app.DarkTheme}, func(t app.Theme) string {
				return capitalised(string(t))
			}, now.Theme, func(t app.Theme) {
				s.change(func(settings *app.Settings) { settings.Theme = t })
				applyTheme(t)
			}),
			look.Column(0,
				toggle("Sound", func(s *app.Settings) *bool { return &s.Sound }),
				toggle("Pieces slide", func(s *app.Settings) *bool { return &s.Motion }),
				toggle("Always promote to a queen", func(s *app.Settings) *bool { return &s.AutoQueen }),
				toggle("Chess names for Tavreli's pieces", func(s *app.Settings) *bool { return &s.ChessNames }),
				toggle("Far side upside down on one device", func(s *app.Settings) *bool { return &s.UpsideDown }),
			),
		),
		engineCard(s),
		identityCard(s),
		look.Card(look.Caption("Rookery "+app.Version, "Your identity and matches are in "+s.home.Dir), look.Caption("Licences", licences)),
	)}
}

func nameField(s *shell) fyne.CanvasObject {
	input, shown := look.NewInput("Player"), look.Small("Others see you as "+s.label())
	input.Text = lockstep.PlainText(s.home.Settings().Name, lockstep.MaxName)
	input.OnChanged = func(text string) {
		s.change(func(settings *app.Settings) { settings.Name = lockstep.PlainText(text, lockstep.MaxName) })
		if network := s.network(); network != nil {
			network.Announce()
		}
		shown.Set("Others see you as " + s.label())
	}
	return look.Column(4, look.Small("Name"), input, shown)
}
