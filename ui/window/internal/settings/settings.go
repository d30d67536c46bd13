// Package settings is the screen of the stored settings, with a type for each of its larger cards.
// It knows no other screen.
package settings

import (
	"cmp"

	"fyne.io/fyne/v2"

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
	Store       Store
	Preferences Preferences
	Network     Network
	Muting      Muting
	Engine      Engine
	Identity    Identity
	Speak       func() // the language that is stored
}

func licences() string {
	return words.Say(`Rookery, with its artwork and sounds, is free software under the MIT licence.
It is built with Go and Fyne (BSD 3-clause), bbolt, libp2p with its Kademlia DHT, quic-go, fxamacker/cbor, natefinch/atomic, kong and go-qrcode (MIT), Oto (Apache 2.0), coder/websocket (ISC), flock, oksvg and rasterx (BSD 3-clause), GLFW (zlib), and the Noto and Inter fonts (SIL Open Font Licence), and with the libraries that those use.
The names of openings are from lichess's list (public domain), as corentings/chess (MIT) carries it.`)
}

// Page builds the screen anew. What only experts need comes last.
func (s *Screen) Page() nav.Page {
	return nav.Page{Content: look.Page(
		look.Heading(words.Say("Settings")),
		look.Grid(look.HalfPage, look.Margin,
			look.Column(look.Margin,
				look.Section(words.Say("You"), s.languageField(), s.nameField(), s.Identity.field()),
				look.Section(words.Say("Look and sound"), s.Preferences.looks()...)),
			look.Column(look.Margin,
				look.Section(words.Say("Play"), s.Preferences.play()), s.Network.card(), s.Muting.card(),
				s.expertsCard(),
				look.Card(look.Caption(words.Say("Rookery %s", version.Number), s.whereabouts()),
					look.Flow(look.NewButton(words.Say("Licences"), func() {
						s.Identity.Dialogs.PopUp(words.Say("Licences"), look.Body(licences()))
					}))))),
	)}
}

func (s *Screen) expertsCard() fyne.CanvasObject {
	card := look.Section(words.Say("For experts"), s.Engine.field(), s.Network.serverFields())
	look.SetVisible(card, !s.Network.Connection.IsGuest())
	return card
}

func (s *Screen) whereabouts() string {
	if s.Network.Connection.IsGuest() {
		return words.Say("Your identity and matches are in this browser, for this address only.")
	}
	return words.Say("Your identity and matches are in %s", s.Store.Home.Dir)
}

// languageField has each language under its own name, for a player who cannot read the present one.
func (s *Screen) languageField() fyne.CanvasObject {
	name := func(l words.Language) string { return cmp.Or(l.Name(), words.Say("Automatic")) }
	return look.Choices(words.Say("Language"), append([]words.Language{""}, words.Languages()...), name,
		s.Store.Home.Settings.Get().Language, func(l words.Language) {
			s.Store.change(func(settings *home.Settings) { settings.Language = l })
			s.Speak()
		})
}

func (s *Screen) nameField() fyne.CanvasObject {
	input := look.NewInput(home.Settings{}.PlayerName())
	input.Text = lockstep.PlainText(s.Store.Home.Settings.Get().Name, lockstep.MaxName)
	input.OnChanged = func(text string) {
		s.Store.change(func(settings *home.Settings) { settings.Name = lockstep.PlainText(text, lockstep.MaxName) })
	}
	return look.Labelled(words.Say("Name"), input,
		look.Small(words.Say("If somebody else has it too, #%s tells you apart.", s.Store.Home.Key().Fingerprint())))
}
