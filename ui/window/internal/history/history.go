// Package history is the screen of the stored matches, and the import of games from PGN. It knows no other screen.
package history

import (
	"fmt"
	"slices"

	"rookery/ui/internal/person"
	"rookery/ui/window/internal/people"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/library"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/replay"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// An Opener opens what is stored.
type Opener interface {
	Open(library.Summary)
	Replay(load func() (match.Subject, error))
}

// A Screen builds the page.
type Screen struct {
	Home     *home.Home
	Thread   *thread.Thread
	Nav      nav.Navigator
	Opener   Opener
	Importer *Importer
	Report   func(error)
	Ratings  func()
	People   *people.Book
}

// pageLength is how many matches are listed at a time.
const pageLength = 20

// Page builds the screen anew.
func (s *Screen) Page() nav.Page {
	news := look.Column(0)
	matches := look.Column(look.Gap, look.Small(words.Say("Checking the records…")))
	imported := look.Column(look.Gap)
	const buttons = 300
	top := look.Beside(look.Heading(words.Say("History")), cards.Flow(
		notice.Plain(words.Say("Ratings"), s.Ratings), notice.Plain(words.Say("Import"), s.Importer.choose),
		notice.Plain(words.Say("Paste"), s.Importer.paste),
	), buttons)
	imported.Hide()
	lists := look.Grid(look.HalfPage, look.Break, matches, imported)
	page := look.Page(top, news, lists)
	look.SetVisible(news, s.Importer.news != nil)
	if s.Importer.news != nil {
		news.Add(cards.Notice(*s.Importer.news))
		s.Importer.news = nil
		// Fresh imports come first only while they are news.
		slices.Reverse(lists.Objects)
	}
	var more func(shown []fyne.CanvasObject, rest []library.Summary)
	more = func(shown []fyne.CanvasObject, rest []library.Summary) {
		count := min(len(rest), pageLength)
		for _, m := range rest[:count] {
			shown = append(shown, s.MatchRow(m))
		}
		look.Fill(matches, shown...)
		rest = rest[count:]
		if len(rest) > 0 {
			matches.Add(look.NewButton(words.Say("Show more (%d)", len(rest)), func() { more(shown, rest) }))
		}
		look.SetVisible(matches, len(shown) > 1)
		page.Refresh()
	}
	s.Thread.Background(func() func() {
		history, err := s.Home.Library.History()
		found := s.importedPage(0)
		return func() {
			s.Report(err)
			if len(history)+len(found) == 0 {
				look.Fill(matches, cards.Card(words.Say("No matches yet"),
					words.Say("Every match that you play is kept here."),
					notice.Primary(words.Say("Play"), func() { s.Nav.Show(nav.Play) })))
				return
			}
			s.listImported(imported, 0, found, page.Refresh)
			more([]fyne.CanvasObject{look.Strong(words.Say("Your matches"))}, history)
		}
	})
	return nav.Page{Content: page}
}

// MatchRow is a stored match, with the button that opens it.
func (s *Screen) MatchRow(m library.Summary) fyne.CanvasObject {
	if m.Damaged() {
		return cards.Row(words.Say("Match %s is damaged", m.ID.Short()),
			notice.Sentence(m.Problem)+" "+words.Say("It can be mended, or fetched from your opponent."),
			notice.Plain(words.Say("Get it back"), func() { s.Opener.Open(m) }))
	}
	if m.Problem != nil {
		return cards.Row(words.Say("Match %s cannot be read", m.ID.Short()),
			notice.Sentence(m.Problem)+" "+words.Say("The file has been left as it is."))
	}
	open := notice.Plain(words.Say("Resume"), func() { s.Opener.Open(m) })
	if m.Result.Over() || m.Details.Imported {
		open = notice.Plain(words.Say("Replay"), open.Do)
	}
	names := s.People.Among(person.Of(m.Players[0]), person.Of(m.Players[1]))
	return cards.GameRow(m.Terms.Conditions.Game, m.Title(names), fmt.Sprintf("%s\n%s · %s",
		describe.Result(m.Result), describe.Conditions(m.Terms.Conditions), describe.Moment(m.Terms.Date())), open)
}

// A stored is an imported game, or why one cannot be read.
type stored struct {
	imports.Game
	problem error
}

// importedPage gives a page of games, and one more if there is one. It reads no further, so a huge import opens at once.
func (s *Screen) importedPage(skip int) (found []stored) {
	for g, err := range imports.All(s.Home.Library) {
		skip--
		if skip < 0 {
			found = append(found, stored{g, err})
		}
		if len(found) > pageLength || s.Thread.Stopped() {
			break
		}
	}
	return found
}

func (s *Screen) listImported(list *fyne.Container, before int, found []stored, changed func()) {
	if before == 0 && len(found) > 0 {
		list.Add(look.Strong(words.Say("Imported")))
	}
	for _, g := range found[:min(len(found), pageLength)] {
		if g.problem != nil {
			list.Add(cards.Row(words.Say("An imported game cannot be read"), notice.Sentence(g.problem)))
		} else {
			list.Add(cards.Row(g.Title(), describe.Outcome(g.Outcome())+"\n"+g.Occasion(),
				notice.Plain(words.Say("Replay"), func() {
					s.Opener.Replay(func() (match.Subject, error) { return replay.Imported(g.Game) })
				})))
		}
	}
	if len(found) > pageLength {
		var more *look.Button
		more = look.NewButton(words.Say("Show more"), func() {
			more.Disable()
			s.Thread.Background(func() func() {
				next := s.importedPage(before + pageLength)
				return func() {
					list.Remove(more)
					s.listImported(list, before+pageLength, next, changed)
				}
			})
		})
		list.Add(more)
	}
	look.SetVisible(list, len(list.Objects) > 0)
	changed()
}
