package window

import (
	"fmt"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// historyPage is how many matches are listed at a time.
const historyPage = 20

func historyScreen(s *shell) screen {
	news, matches, imported := look.Column(0), look.Column(look.Gap, look.Small("Checking the records…")), look.Column(look.Gap)
	top := look.Column(look.Gap, look.Heading("History"), look.Flow(buttons(plain("Ratings", s.showRatings), plain("Import", s.chooseImport), plain("Paste", s.pasteImport))...))
	page := look.Page(top, news, imported, matches)
	look.SetVisible(news, s.importNews != nil)
	if s.importNews != nil {
		news.Add(noticeCard(*s.importNews))
		s.importNews = nil
	} else {
		// Fresh imports come first only while they are news.
		page = look.Page(top, matches, imported)
	}
	var more func(shown []fyne.CanvasObject, rest []app.Summary)
	more = func(shown []fyne.CanvasObject, rest []app.Summary) {
		count := min(len(rest), historyPage)
		for _, m := range rest[:count] {
			shown = append(shown, matchCard(s, m))
		}
		look.Fill(matches, shown...)
		if rest = rest[count:]; len(rest) > 0 {
			matches.Add(look.NewButton(fmt.Sprintf("Show more (%d)", len(rest)), func() { more(shown, rest) }))
		}
		look.SetVisible(matches, len(shown) > 0)
		page.Refresh()
	}
	s.background(func() func() {
		history, err := s.home.History()
		games := s.importedPage(0)
		return func() {
			s.report(err)
			if len(history)+len(games) == 0 {
				look.Fill(matches, rowCard("No matches yet", "Every match that you play is kept here.", primary("Play", func() { s.show(playTab) })))
				return
			}
			s.listImported(imported, 0, games, page.Refresh)
			more(nil, history)
		}
	})
	return screen{content: page}
}

func matchCard(s *shell, m app.Summary) fyne.CanvasObject {
	if m.Damaged() {
		return rowCard("Match "+m.ID.Short()+" is damaged", sentence(m.Problem)+" It can be mended, or fetched from your opponent.", primary("Get it back", func() { s.open(m) }))
	}
	if m.Problem != nil {
		return rowCard("Match "+m.ID.Short()+" cannot be read", sentence(m.Problem)+" The file has been left as it is.")
	}
	open := primary("Resume", func() { s.open(m) })
	if m.Result.Over() || m.Details.Imported {
		open = plain("Replay", open.do)
	}
	return rowCard(m.Title(), fmt.Sprintf("%s\n%s · %s",
		app.ResultWords(m.Result), app.ConditionsWords(m.Terms.Conditions), m.Terms.Date().Format("2 Jan 2006, 15:04")), open)
}
