// Package lobby is the screen of the players nearby: their open games, their matches and their chat.
// It knows no other screen.
package lobby

import (
	"rookery/ui/window/internal/people"

	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/online"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/correspondence"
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
	PlayerMenu                    func(person.Known, ...string)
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
	People     *people.Book
	Self       func() person.Known
	Desk       *correspondence.Desk
	Links

	filter   string // the game whose seeks are shown; empty for all
	lastRead p2p.Line
}

// Page builds the screen anew.
func (s *Screen) Page() nav.Page {
	const buttons = 350
	l := newListing(s)
	name := s.People.Among().Name(s.Self())
	who := words.Say("You are %s.", name)
	if s.Connection.Room() != "" {
		who = words.Say("You are %s, in the room %s.", name, s.Connection.Room())
	}
	away := look.NewCheck(words.Say("Away"), s.Presence.SetAway)
	away.Checked = s.Presence.Away()
	phones, unread := look.NewButton(s.phonesLabel(), s.Phones), look.NewBadge()
	toChat := unread.On(look.NewButton(words.Say("Chat"), s.showChat))
	l.page = look.FilledPage(l.columns,
		look.Beside(look.Row(look.Column(0, look.Heading(words.Say("Lobby")), look.Small(who)), away),
			look.Flow(look.NewButton(words.Say("Ratings"), s.Ratings), toChat, phones), buttons),
		s.Choice.OfferCard(words.Say("Your game"), notice.Primary(words.Say("Find an opponent"), func() {
			s.Opener.Start(s.Choice.Game, home.Nearby)
		})),
		l.alone.Container,
	)
	chat, refreshChat := s.newChat()
	content := withChat(l.page, chat, toChat)
	s.Thread.Background(func() func() {
		found, _ := s.Home.Library.Opponents() // History reports a folder that cannot be read
		return func() {
			l.opponents = found
			l.update()
		}
	})
	return nav.Page{Content: content, Refresh: func() {
		l.update()
		unread.Set(refreshChat(!toChat.Visible()))
		if label := s.phonesLabel(); label != phones.Text {
			phones.Text = label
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
