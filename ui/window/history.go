package window

import (
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// historyPage is how many matches are listed at a time.
const historyPage = 20

func historyScreen(s *shell) screen {
	list := look.Column(look.Gap, look.Small("Checking the records…"))
	page := look.Page(look.Heading("History"), list)
	var more func(shown []fyne.CanvasObject, rest []app.Summary)
	more = func(shown []fyne.CanvasObject, rest []app.Summary) {
		count := min(len(rest), historyPage)
		for _, m := range rest[:count] {
			shown = append(shown, matchCard(s, m))
		}
		look.Fill(list, shown...)
		if rest = rest[count:]; len(rest) > 0 {
			list.Add(widget.NewButton(fmt.Sprintf("Show more (%d)", len(rest)), func() { more(shown, rest) }))
		}
		page.Refresh()
	}
	s.background(func() func() {
		history, err := s.home.History()
		return func() {
			if s.report(err); len(history) == 0 {
				look.Fill(list, rowCard("No matches yet", "Every match that you play is kept here.", primary("Play", func() { s.show(playTab) })))
				return
			}
			more(nil, history)
		}
	})
	return screen{content: page}
}

func matchCard(s *shell, m app.Summary) fyne.CanvasObject {
	if m.Problem != nil {
		return rowCard("Match "+m.ID.Short()+" cannot be read", sentence(m.Problem)+" The file has been left as it is.")
	}
	open := primary("Resume", func() { s.open(m) })
	if m.Result.Over() {
		open = plain("Replay", open.do)
	}
	return rowCard(m.Title(), fmt.Sprintf("%s\n%s · %s",
		app.ResultWords(m.Result), app.ConditionsWords(m.Terms.Conditions), m.Terms.Date().Format("2 Jan 2006, 15:04")), open)
}

func (s *shell) export(id lockstep.MatchID) {
	record, _, err := s.home.Record(id)
	if s.report(err); err == nil {
		s.saveAs(id.Short()+".rookery", record.Export())
	}
}

func (s *shell) saveAs(name string, data []byte) {
	chooser := dialog.NewFileSave(func(file fyne.URIWriteCloser, err error) {
		if err == nil && file != nil {
			_, err = file.Write(data)
			err = errors.Join(err, file.Close())
		}
		s.report(err)
	}, s.window)
	chooser.SetFileName(name)
	chooser.Show()
	chooser.Resize(s.window.Canvas().Size())
}
