package window

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"rookery/engine/games"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

// maxUnfinished keeps the games in sight. History lists the rest.
const maxUnfinished = 3

// The cards that a new window does not show whole wait until the first ones are drawn, so as not to slow the launch.
const (
	firstCards = 3
	laterCards = 250 * time.Millisecond
)

func playScreen(s *shell) screen {
	summary, unfinished := look.Small(""), look.Column(look.Gap)
	unfinished.Hide()
	describe := func() { summary.Set(s.choiceWords()) }
	describe()
	playNow := look.Primary("Play now", func() { s.start(s.choice.Game, s.choice.Opponent) })
	sections := []fyne.CanvasObject{look.Row(look.Column(0, look.Heading("Rookery"), summary), playNow), unfinished}
	folds := &optionFolds{shell: s, changed: describe}
	cards := look.Column(12)
	page := look.Page(append(sections, cards)...)
	addCards := func(entries []games.Entry) {
		for _, entry := range entries {
			cards.Objects = append(cards.Objects, gameCard(s, entry, folds))
		}
	}
	addCards(games.All()[:firstCards])
	s.after(s.ctx, laterCards, func() {
		addCards(games.All()[firstCards:])
		page.Refresh()
	})
	s.background(func() func() {
		unsettled, err := s.ownUnsettled()
		return func() {
			s.report(err)
			for _, m := range unsettled {
				if (m.Problem != nil || !m.Result.Over()) && len(unfinished.Objects) < maxUnfinished {
					unfinished.Add(matchCard(s, m))
					unfinished.Show()
					page.Refresh()
				}
			}
		}
	})
	return screen{content: page}
}

func (s *shell) choiceWords() string {
	c, computer := s.choice, fmt.Sprintf("computer, level %d", s.choice.Level)
	if s.computer().Engine != "" {
		computer = "outside engine"
	}
	conditions, err := c.Conditions()
	if err != nil {
		return sentence(err)
	}
	return app.ConditionsWords(conditions) + " · " + map[app.Opponent]string{
		app.VersusComputer: computer,
		app.OnThisDevice:   "on this device",
		app.Nearby:         "somebody nearby",
		app.ByInvite:       "by invite",
	}[c.Opponent]
}

func gameCard(s *shell, entry games.Entry, folds *optionFolds) fyne.CanvasObject {
	const pictureSide = 84
	toggle, options := folds.add(func() fyne.CanvasObject { return optionsForm(s, entry, anyMatch, folds.changed) })
	against := func(label string, opponent app.Opponent) action {
		return plain(label, func() {
			// A position is for one match, unless it is in sight or Play now asks for the same again.
			if !options.Visible() {
				s.choice.Position = ""
			}
			s.start(entry.Name, opponent)
		})
	}
	learn := look.NewButton("Learn", func() { s.showScreen(learnScreen(s, entry)) })
	learn.Importance = widget.LowImportance
	return look.Card(
		look.RowAround(1, look.Picture(art.Cover(entry.Name, 2*pictureSide/3), pictureSide), look.Column(2, look.Heading(entry.Title), look.Body(entry.Summary))),
		look.Flow(append(buttons(
			against("Computer", app.VersusComputer), against("This device", app.OnThisDevice),
			against("Nearby", app.Nearby), against("Invite", app.ByInvite),
		), learn, toggle)...),
		options,
	)
}
