// Package tourneys is the screen on which a tournament is found, run and followed. It knows no other screen.
package tourneys

import (
	"fmt"
	"time"

	"rookery/ui/window/internal/people"

	"fyne.io/fyne/v2"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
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
					case stored.Organiser == s.Home.Key() && s.Connection.Network() != nil:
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

func (s *Screen) organiseCard() fyne.CanvasObject {
	charter, plays := tourney.Charter{Format: tourney.Swiss, Wait: lockstep.Millis((5 * time.Minute).Milliseconds())}, false
	text := func() string { return describe.Format(charter.Format) + " · " + s.Choice.OnlineWords() }
	summary := look.Small(text())
	folds := &options.Folds{Choice: s.Choice, Changed: func() { summary.Set(text()) }}
	title := look.NewInput(words.Say("A title, if you like"))
	toggle, form := folds.Add(func() fyne.CanvasObject {
		return look.Column(look.Margin,
			options.Bound(words.Say("Format"), []tourney.Format{tourney.Swiss, tourney.RoundRobin},
				describe.Format, &charter.Format, folds.Changed),
			options.Bound(words.Say("Rounds"), []int{0, 3, 4, 5, 6, 7, 9, 11}, func(n int) string {
				if n == 0 {
					return words.Say("As needed")
				}
				return fmt.Sprint(n)
			}, &charter.Rounds, folds.Changed),
			options.Bound(words.Say("A player who is not ready loses after"),
				[]lockstep.Millis{60_000, 180_000, 300_000, 600_000, 1_800_000}, minutesWords, &charter.Wait, folds.Changed),
			s.Choice.GameForm(options.TournamentMatch, folds.Changed))
	})
	create := look.Primary(words.Say("Create"), func() {
		s.Choice.Position = ""
		conditions, ok := s.Choice.Confirm(s.Choice.Game, home.Nearby)
		charter.Title, charter.Conditions = lockstep.PlainText(title.Text, tourney.MaxTitle), conditions
		if ok {
			charter := charter
			s.Attendance.Open(func(n *services.Online) (*tournament.Tournament, error) {
				return n.Tournaments.Organise(charter)
			}, plays)
		}
	})
	return look.Card(look.Column(0, look.Strong(words.Say("Run a tournament")), summary), title,
		look.NewCheck(words.Say("I play too"), func(on bool) { plays = on }), look.Flow(create, toggle), form)
}

func minutesWords(m lockstep.Millis) string { return words.Say("%.3g min", m.Duration().Minutes()) }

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
