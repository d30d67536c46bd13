// Package phones is the screen that shows the code by which phones join, and turns that off. It knows no other screen.
package phones

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/serving"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

// A Screen builds the page.
type Screen struct {
	Nav        nav.Navigator
	Dialogs    dialogs.Dialogs
	Connection *connection.Connection
	Report     func(error)
}

// Open lets phones join, and shows how.
func (s *Screen) Open() {
	// The page shows a failure.
	s.Connection.LetPhonesJoin(true, func(error) {})
	items := cards.NewList(look.Gap)
	page := look.Page(nav.BackBar(s.Nav, words.Say("Let phones join")), items.Container)
	s.Nav.Open(nav.Page{Content: page, Refresh: func() {
		if items.Show(s.items(s.Connection.Phones())) {
			page.Refresh()
		}
	}})
}

func (s *Screen) items(status serving.Status) []cards.Item {
	off := notice.Plain(words.Say("Turn off"), s.confirmOff)
	switch {
	case status.Problem != nil:
		return []cards.Item{cards.CardItem(words.Say("Phones cannot join"), notice.Sentence(status.Problem), off)}
	case status.URL() == "":
		return nil
	}
	code := cards.NewItem(fmt.Sprint(status.URLs), func() fyne.CanvasObject { return codeCard(status.URLs) })
	if s.Connection.IsGuest() {
		return []cards.Item{code}
	}
	joined := words.Count(status.Guests, "%d phone has joined", "%d phones have joined")
	return []cards.Item{code, cards.CardItem(joined, words.Say("They play through this program, so keep it open."), off)}
}

func codeCard(urls []string) fyne.CanvasObject {
	parts := []fyne.CanvasObject{
		look.Caption(words.Say("Point a phone's camera here"),
			words.Say("It has to be on this Wi-Fi, and needs nothing installed.")),
		cards.CentredQRCode(urls[0], 8), look.Strong(urls[0]).Centred(),
	}
	if len(urls) > 1 {
		parts = append(parts,
			look.Small(words.Say("On this device's other networks: %s", strings.Join(urls[1:], " "))).Centred())
	}
	return look.Card(parts...)
}

func (s *Screen) confirmOff() {
	turnOff := func() {
		s.Connection.LetPhonesJoin(false, s.Report)
		s.Nav.Show(s.Nav.Current())
	}
	if s.Connection.Phones().Guests == 0 {
		turnOff()
		return
	}
	s.Dialogs.Menu(words.Say("Cut the phones off?"),
		words.Say("Their matches stop, and they will need a new code to come back."),
		notice.Plain(words.Say("Turn off"), turnOff))
}
