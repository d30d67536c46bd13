package window

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// tourneyScreen is the tournament that is attended, or else the ways to one.
func tourneyScreen(s *shell) screen {
	if s.attending != nil {
		return tournamentScreen(s, s.attending, nil)
	}
	open, past := newList(look.Gap), look.Column(look.Gap)
	page := look.Page(look.Heading("Tournaments"), open.Container, organiseCard(s), past)
	s.background(func() func() {
		stored := s.home.Tournaments()
		return func() {
			for i, t := range stored[:min(len(stored), listPage)] {
				if i == 0 {
					past.Add(look.Small("On this device"))
				}
				past.Add(storedCard(s, t))
			}
			page.Refresh()
		}
	})
	return screen{content: page, refresh: func() {
		var items []item
		if s.attending != nil {
			s.show(tourneyTab)
			return
		}
		if network := s.network(); network != nil {
			items = s.posterItems(network.Peers())
		}
		if len(items) == 0 {
			items = []item{captionItem("A tournament that somebody here runs appears on this page.")}
		}
		if open.showItems(items) {
			page.Refresh()
		}
	}}
}

func storedCard(s *shell, stored app.StoredTournament) fyne.CanvasObject {
	if stored.Problem != nil {
		return rowCard("A tournament cannot be read", sentence(stored.Problem))
	}
	detail := app.CharterWords(stored.Charter) + " · " + time.UnixMilli(stored.Charter.UnixMilli).Format("2 Jan 2006, 15:04")
	return rowCard(app.TournamentTitle(stored.Charter), detail, plain("Open", func() {
		s.background(func() func() {
			state, err := s.home.ReadTournament(stored.ID)
			return func() {
				s.report(err)
				switch {
				case err != nil:
				case stored.Organiser == s.home.Key() && s.network() != nil:
					s.switchTo(func(n *app.Network) (*app.Tournament, error) { return n.Attend(stored.ID, stored.Organiser) }, false)
				default:
					s.showScreen(tournamentScreen(s, nil, state))
				}
			}
		})
	}))
}

func organiseCard(s *shell) fyne.CanvasObject {
	charter, plays := tourney.Charter{Format: tourney.Swiss, Wait: lockstep.Millis((5 * time.Minute).Milliseconds())}, false
	words := func() string { return app.FormatWords(charter.Format) + " · " + s.onlineChoiceWords() }
	summary := look.Small(words())
	folds := &optionFolds{shell: s, changed: func() { summary.Set(words()) }}
	title := look.NewInput("A title, if you like")
	toggle, options := folds.add(func() fyne.CanvasObject {
		s.choice.Position = ""
		return look.Column(10,
			bound("Format", []tourney.Format{tourney.Swiss, tourney.RoundRobin}, app.FormatWords, &charter.Format, folds.changed),
			bound("Rounds", []int{0, 3, 4, 5, 6, 7, 9, 11}, func(n int) string {
				if n == 0 {
					return "As needed"
				}
				return fmt.Sprint(n)
			}, &charter.Rounds, folds.changed),
			bound("A player who is not ready loses after", []lockstep.Millis{60_000, 180_000, 300_000, 600_000, 1_800_000}, minutesWords, &charter.Wait, folds.changed),
			gameForm(s, tournamentMatch, folds.changed))
	})
	create := look.Primary("Create", func() {
		s.choice.Position = ""
		conditions, ok := s.chosen(s.choice.Game, app.Nearby)
		charter.Title, charter.Conditions = lockstep.PlainText(title.Text, tourney.MaxTitle), conditions
		if ok {
			charter := charter
			s.switchTo(func(n *app.Network) (*app.Tournament, error) { return n.Organise(charter) }, plays)
		}
	})
	return look.Card(look.Column(0, look.Strong("Run a tournament"), summary), title,
		look.NewCheck("I play too", func(on bool) { plays = on }), look.Flow(create, toggle), options)
}

func minutesWords(m lockstep.Millis) string { return fmt.Sprintf("%.3g min", m.Duration().Minutes()) }
