// Package tourneys is the screen on which a tournament is found, run and followed. It knows no other screen.
package tourneys

import (
	"time"

	"rookery/ui/window/internal/people"

	"fyne.io/fyne/v2"

	"rookery/engine/games"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/online"
	"rookery/ui/internal/services"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/attendance"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/thread"
)

// An Opener shows a tournament's games.
type Opener interface {
	Watch(online.LiveMatch)
	Replay(load func() (match.Subject, error))
}

// A Screen builds the page.
type Screen struct {
	Home       *home.Home
	Thread     *thread.Thread
	Nav        nav.Navigator
	Dialogs    dialogs.Dialogs
	Connection *connection.Connection
	Attendance *attendance.Attendance
	Choice     *options.Choice
	Opener     Opener
	Report     func(error)
	Project    func()
	People     *people.Book
}

// Page is the tournament that is attended, or else the ways to one.
func (s *Screen) Page() nav.Page {
	if t := s.Attendance.Tournament(); t != nil {
		return s.attendedPage(t)
	}
	open, past := cards.NewList(look.Gap), look.Column(look.Gap)
	page := look.Page(look.Heading(words.Say("Tournaments")),
		look.Grid(look.HalfPage, look.Break, look.Column(look.Margin, open.Container, s.organiseCard()), past))
	past.Hide()
	s.Thread.Background(func() func() {
		stored := tournament.List(s.Home.Dir)
		return func() {
			for i, t := range stored[:min(len(stored), cards.PageLength)] {
				if i == 0 {
					past.Add(look.Strong(words.Say("On this device")))
					past.Show()
				}
				past.Add(s.storedCard(t))
			}
			page.Refresh()
		}
	})
	return nav.Page{Content: page, Refresh: func() {
		var items []cards.Item
		if s.Attendance.Tournament() != nil {
			s.Nav.Show(nav.Tourney)
			return
		}
		if network := s.Connection.Network(); network != nil {
			items = s.Posters(network.Lobby.Peers())
		}
		if len(items) == 0 {
			items = []cards.Item{cards.CaptionItem(words.Say("A tournament that somebody here runs appears on this page."))}
		}
		// On one network the players bring it unasked.
		if s.Connection.Mode() == p2p.Internet {
			items = append(items, cards.RowItem("", words.Say("Were you running one on another device?"), "",
				notice.Plain(words.Say("Take it back"), s.Attendance.TakeBack)))
		}
		if open.Show(items) {
			page.Refresh()
		}
	}}
}

func (s *Screen) storedCard(stored tournament.Stored) fyne.CanvasObject {
	if stored.Problem != nil {
		return cards.Row(words.Say("A tournament cannot be read"), notice.Sentence(stored.Problem))
	}
	detail := describe.Charter(stored.Charter) + " · " + describe.Moment(time.UnixMilli(stored.Charter.UnixMilli))
	return cards.GameRow(stored.Charter.Conditions.Game, describe.Tournament(stored.Charter), detail,
		notice.Plain(words.Say("Open"), func() {
			s.Thread.Background(func() func() {
				state, err := tournament.Read(s.Home.Dir, stored.ID)
				return func() {
					s.Report(err)
					switch {
					case err != nil:
					case state.IsOfficer(s.Home.Key()) && s.Connection.Network() != nil:
						s.Attendance.Open(func(n *services.Online) (*tournament.Tournament, error) {
							return n.Tournaments.Attend(stored.ID, stored.Organiser)
						}, false)
					default:
						s.Nav.Open(s.storedPage(state))
					}
				}
			})
		}))
}

// Posters lists the tournaments that players in the lobby run.
func (s *Screen) Posters(peers []p2p.Peer) (items []cards.Item) {
	for _, p := range peers {
		if p.Poster == nil {
			continue
		}
		poster := *p.Poster
		open := func(plays bool) func() {
			return func() {
				s.Attendance.Open(func(n *services.Online) (*tournament.Tournament, error) {
					return n.Tournaments.Attend(poster.ID, p.Key)
				}, plays)
			}
		}
		text := describe.List(describe.Charter(poster.Charter), words.Say("run by %s", s.People.Among().Name(online.Identify(p))))
		err := poster.Charter.Check(games.Lookup)
		actions := []notice.Action{
			notice.Plain(words.Say("Join"), open(true)).OnlyIf(err == nil && !s.Attendance.Busy()),
			notice.Plain(words.Say("View"), open(false)).OnlyIf(err == nil && !s.Attendance.Busy()),
		}
		if err != nil {
			text = notice.Sentence(err)
		} else if t := s.Attendance.Tournament(); t != nil && t.ID == poster.ID {
			actions = []notice.Action{notice.Plain(words.Say("Open"), func() { s.Nav.Show(nav.Tourney) })}
		}
		items = append(items, cards.GameItem(poster.Charter.Conditions.Game, poster.ID.String(),
			describe.Tournament(poster.Charter), text, actions...))
	}
	return cards.FirstPage(words.Say("Tournaments"), items)
}
