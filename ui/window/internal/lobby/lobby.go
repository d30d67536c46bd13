// Package lobby is the screen of the players nearby: their open games, their matches and their chat.
// It knows no other screen.
package lobby

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/online"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/search"
	"rookery/ui/window/internal/thread"
)

// An Opener starts and watches matches.
type Opener interface {
	Start(game string, opponent home.Opponent)
	Watch(online.LiveMatch)
}

// Presence is whether the player has chosen to be away.
type Presence interface {
	Away() bool
	SetAway(bool)
}

// Links lead to other screens, or borrow their parts.
type Links struct {
	Ratings, CheckNetwork, Phones func()
	PlayerMenu                    func(person.Known)
	Tournaments                   func([]p2p.Peer) []cards.Item
}

// A Screen builds the page.
type Screen struct {
	Home       *home.Home
	Thread     *thread.Thread
	Nav        nav.Navigator
	Connection *connection.Connection
	Internet   *connection.Internet
	Search     *search.Search
	Choice     *options.Choice
	Opener     Opener
	Presence   Presence
	Report     func(error)
	Links

	filter string // the game whose seeks are shown; empty for all
}

// Page builds the screen anew.
func (s *Screen) Page() nav.Page {
	const chatWidth, chatFrom = 280, 900
	l := &listing{Screen: s, items: cards.NewList(look.Gap)}
	label := lockstep.Label(s.Home.Settings.Get().PlayerName(), s.Home.Key())
	who := words.Say("You are %s.", label)
	if s.Connection.Room() != "" {
		who = words.Say("You are %s, in the room %s.", label, s.Connection.Room())
	}
	away := look.NewCheck(words.Say("Away"), s.Presence.SetAway)
	away.Checked = s.Presence.Away()
	// A wide window has the chat beside the page, and room for the buttons in the heading.
	ratings := look.NewButton(words.Say("Ratings"), s.Ratings)
	phones := [2]*look.Button{look.NewButton(s.phonesLabel(), s.Phones), look.NewButton(s.phonesLabel(), s.Phones)}
	ways := cards.Flow(notice.Plain(words.Say("Ratings"), s.Ratings),
		notice.Plain(words.Say("Chat"), func() { s.showChat() }))
	ways.Add(phones[1])
	l.page = look.Page(
		look.Row(look.Column(0, look.Heading(words.Say("Lobby")), look.Small(who+" "+words.Say("Change that in Settings."))),
			away, ratings, phones[0]), ways,
		s.Choice.OfferCard(words.Say("Your game"), notice.Primary(words.Say("Find an opponent"), func() {
			s.Opener.Start(s.Choice.Game, home.Nearby)
		})),
		l.items.Container,
	)
	c, refreshChat := s.newChat()
	side := container.NewStack(look.NewPlate(look.Surface),
		look.Inset(look.Gap, container.NewBorder(look.Small(words.Say("Chat")), nil, nil, nil, c.Box)))
	content := look.Custom(l.page.MinSize, func(size fyne.Size) {
		wide := size.Width >= chatFrom
		look.SetVisible(side, wide)
		look.SetVisible(ratings, wide)
		look.SetVisible(phones[0], wide)
		look.SetVisible(ways, !wide)
		if wide {
			size.Width -= chatWidth + 12
			look.Place(side, size.Width, 12, chatWidth, size.Height-24)
		}
		l.page.Resize(size)
	}, l.page, side)
	s.Thread.Background(func() func() {
		found, _ := s.Home.Library.Opponents() // History reports a folder that cannot be read
		return func() {
			l.opponents = found
			l.update()
		}
	})
	return nav.Page{Content: content, Refresh: func() {
		l.update()
		refreshChat()
		if label := s.phonesLabel(); label != phones[0].Text {
			phones[0].Text, phones[1].Text = label, label
			l.page.Refresh()
		}
	}}
}

func (s *Screen) phonesLabel() string {
	if s.Connection.Phones().URL() != "" {
		return words.Say("Phones can join")
	}
	return words.Say("Let phones join")
}

func (s *Screen) showChat() {
	chat, refresh := s.newChat()
	s.Nav.Open(nav.Page{
		Content: nav.Under(nav.BackBar(s.Nav, words.Say("Chat")), look.Readable(chat.Box)), Refresh: refresh,
	})
}

// newChat also gives the function that brings it up to date.
func (s *Screen) newChat() (*cards.Chat, func()) {
	// A line may wait a moment for somebody to hear it.
	chat, lines, saying := cards.NewChat(), s.Thread.Apart(), ""
	chat.OnSay = func(text string, sent func()) {
		network := s.Connection.Network()
		if network == nil || strings.TrimSpace(text) == "" || text == saying {
			return
		}
		saying = text
		lines.InOrder(func() func() {
			err := network.Lobby.Say(text)
			return func() {
				saying = ""
				s.Report(err)
				if err == nil {
					sent()
				}
			}
		})
	}
	return chat, func() {
		var texts []string
		if network := s.Connection.Network(); network != nil {
			for _, line := range network.Lobby.Chat() {
				texts = append(texts, words.Say("%s: %s", lockstep.Label(line.Name, line.From), line.Text))
			}
		}
		chat.Show(texts)
	}
}
