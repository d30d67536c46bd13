// Package play is the first screen: Play now, the unfinished matches, and a card for each game.
// It knows no other screen, and nothing of how a match is started.
package play

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"rookery/engine/games"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/resume"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/thread"
)

// A Screen builds the page.
type Screen struct {
	Home      *home.Home
	Thread    *thread.Thread
	Choice    *options.Choice
	Report    func(error)
	Start     func(game string, opponent home.Opponent)
	Learn     func(games.Entry)
	MatchCard func(library.Summary) fyne.CanvasObject
}

// maxUnfinished keeps the games in sight. History lists the rest.
const maxUnfinished = 3

// The cards that a new window does not show whole wait until the first ones are drawn, so as not to slow the launch.
const (
	firstCards = 3
	laterCards = 250 * time.Millisecond
)

// Page builds the screen anew.
func (s *Screen) Page() nav.Page {
	summary, unfinished := look.Small(""), look.Column(look.Gap)
	unfinished.Hide()
	describe := func() { summary.Set(s.choiceWords()) }
	describe()
	playNow := look.Primary(words.Say("Play now"), func() { s.Start(s.Choice.Game, s.Choice.Opponent) })
	sections := []fyne.CanvasObject{look.Row(look.Column(0, look.Heading("Rookery"), summary), playNow), unfinished}
	folds := &options.Folds{Choice: s.Choice, Changed: describe}
	column := look.Column(12)
	page := look.Page(append(sections, column)...)
	addCards := func(entries []games.Entry) {
		for _, entry := range entries {
			column.Objects = append(column.Objects, s.gameCard(entry, folds))
		}
	}
	addCards(games.All()[:firstCards])
	s.Thread.After(laterCards, func() {
		addCards(games.All()[firstCards:])
		page.Refresh()
	})
	s.Thread.Background(func() func() {
		work, err := resume.Find(s.Home.Library)
		unsettled := work.Of(s.Home.Key()).Matches
		return func() {
			s.Report(err)
			for _, m := range unsettled {
				if (m.Problem != nil || !m.Result.Over()) && len(unfinished.Objects) < maxUnfinished {
					unfinished.Add(s.MatchCard(m))
					unfinished.Show()
					page.Refresh()
				}
			}
		}
	})
	return nav.Page{Content: page}
}

func (s *Screen) choiceWords() string {
	c, computer := s.Choice, words.Say("computer, level %d", s.Choice.Level)
	if s.Choice.Computer().Engine != "" {
		computer = words.Say("outside engine")
	}
	conditions, err := c.Conditions()
	if err != nil {
		return notice.Sentence(err)
	}
	return describe.Conditions(conditions) + " · " + map[home.Opponent]string{
		home.VersusComputer: computer,
		home.OnThisDevice:   words.Say("on this device"),
		home.Nearby:         words.Say("somebody nearby"),
		home.ByInvite:       words.Say("by invite"),
	}[c.Opponent]
}

func (s *Screen) gameCard(entry games.Entry, folds *options.Folds) fyne.CanvasObject {
	const pictureSide = 84
	toggle, form := folds.Add(func() fyne.CanvasObject { return s.Choice.Form(entry, options.AnyMatch, folds.Changed) })
	against := func(label string, opponent home.Opponent) notice.Action {
		return notice.Plain(label, func() {
			// A position is for one match, unless it is in sight or Play now asks for the same again.
			if !form.Visible() {
				s.Choice.Position = ""
			}
			s.Start(entry.Name, opponent)
		})
	}
	learn := look.NewButton(words.Say("Learn"), func() { s.Learn(entry) })
	learn.Importance = widget.LowImportance
	return look.Card(
		look.RowAround(1, look.Picture(art.Cover(entry.Name, 2*pictureSide/3), pictureSide),
			look.Column(2, look.Heading(words.Lookup(entry.Title)), look.Body(words.Lookup(entry.Summary)))),
		look.Flow(append(cards.Buttons(
			against(words.Say("Computer"), home.VersusComputer), against(words.Say("This device"), home.OnThisDevice),
			against(words.Say("Nearby"), home.Nearby), against(words.Say("Invite"), home.ByInvite),
		), learn, toggle)...),
		form,
	)
}
