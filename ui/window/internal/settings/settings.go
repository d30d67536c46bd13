// Package settings is the screen of the stored settings, with a type for each of its larger cards.
// It knows no other screen.
package settings

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/version"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// A Store is the home whose settings are changed.
type Store struct {
	Home   *home.Home
	Report func(error)
	Failed func(error) // called in the background, if a change is not stored
}

func (s Store) change(change func(*home.Settings)) { s.Home.Settings.ChangeNow(change, s.Failed) }

// A Screen builds the page.
type Screen struct {
	Store    Store
	Network  Network
	Muting   Muting
	Engine   Engine
	Identity Identity
}

func licences() string {
	return words.Say(`Rookery, with its artwork and sounds, is free software under the MIT licence.
It is built with Go and Fyne (BSD 3-clause), libp2p with its Kademlia DHT, quic-go, fxamacker/cbor, natefinch/atomic, kong and go-qrcode (MIT), Oto (Apache 2.0), coder/websocket (ISC), flock, oksvg and rasterx (BSD 3-clause), GLFW (zlib), and the Noto and Inter fonts (SIL Open Font Licence), and with the libraries that those use.`)
}

// Page builds the screen anew.
func (s *Screen) Page() nav.Page {
	now := s.Store.Home.Settings.Get()
	toggle := func(label string, field func(*home.Settings) *bool) fyne.CanvasObject {
		check := look.NewCheck(label, func(on bool) {
			s.Store.change(func(settings *home.Settings) { *field(settings) = on })
		})
		check.Checked = *field(&now)
		return check
	}
	return nav.Page{Content: look.Page(
		look.Heading(words.Say("Settings")),
		look.Card(s.nameField()),
		s.Network.card(),
		s.Muting.card(),
		look.Card(
			look.Choices(words.Say("Theme"), []home.Theme{home.SystemTheme, home.LightTheme, home.DarkTheme},
				themeTitle, now.Theme, func(t home.Theme) {
					s.Store.change(func(settings *home.Settings) { settings.Theme = t })
					ApplyTheme(t)
				}),
			look.Column(0,
				toggle(words.Say("Sound"), func(s *home.Settings) *bool { return &s.Sound }),
				toggle(words.Say("Pieces slide"), func(s *home.Settings) *bool { return &s.Motion }),
				toggle(words.Say("Always promote to a queen"), func(s *home.Settings) *bool { return &s.AutoQueen }),
				toggle(words.Say("Chess names for Tavreli's pieces"), func(s *home.Settings) *bool { return &s.ChessNames }),
				toggle(words.Say("Far side upside down on one device"),
					func(s *home.Settings) *bool { return &s.UpsideDown }),
			),
		),
		s.Engine.card(),
		s.Identity.card(),
		look.Card(look.Caption(words.Say("Rookery %s", version.Number), s.whereabouts()),
			look.Caption(words.Say("Licences"), licences())),
	)}
}

func (s *Screen) whereabouts() string {
	if s.Network.Connection.IsGuest() {
		return words.Say("Your identity and matches are in this browser, for this address only.")
	}
	return words.Say("Your identity and matches are in %s", s.Store.Home.Dir)
}

func themeTitle(t home.Theme) string {
	titles := map[home.Theme]string{
		home.SystemTheme: words.Say("System"), home.LightTheme: words.Say("Light"), home.DarkTheme: words.Say("Dark"),
	}
	return cmp.Or(titles[t], string(t))
}

func (s *Screen) nameField() fyne.CanvasObject {
	label := func() string { return lockstep.Label(s.Store.Home.Settings.Get().PlayerName(), s.Store.Home.Key()) }
	input, shown := look.NewInput(home.Settings{}.PlayerName()), look.Small(words.Say("Others see you as %s", label()))
	input.Text = lockstep.PlainText(s.Store.Home.Settings.Get().Name, lockstep.MaxName)
	input.OnChanged = func(text string) {
		s.Store.change(func(settings *home.Settings) { settings.Name = lockstep.PlainText(text, lockstep.MaxName) })
		shown.Set(words.Say("Others see you as %s", label()))
	}
	return look.Column(4, look.Small(words.Say("Name")), input, shown)
}

// ApplyTheme changes the look of every window.
func ApplyTheme(choice home.Theme) {
	variants := map[home.Theme]*fyne.ThemeVariant{
		home.LightTheme: new(theme.VariantLight), home.DarkTheme: new(theme.VariantDark),
	}
	fyne.CurrentApp().Settings().SetTheme(look.NewTheme(variants[choice]))
}
