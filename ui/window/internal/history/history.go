// Package history is the screen of the stored games: their list, its search, and import, export and deletion.
// It knows no other screen.
package history

import (
	"fmt"

	"rookery/ui/internal/person"
	"rookery/ui/window/internal/people"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/collection"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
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
	Home       *home.Home
	Collection *collection.Collection
	Thread     *thread.Thread
	Nav        nav.Navigator
	Dialogs    dialogs.Dialogs
	Opener     Opener
	Importer   *Importer
	Report     func(error)
	People     *people.Book
	Ratings    func()
	Player     func(person.Known) // opens a player's page
	Puzzles    func()             // sets the player's mistakes

	// The search and the place in the list outlast a look at a game.
	criteria criteria
	offset   float32
	page     *page
}

// Page builds the screen anew.
func (s *Screen) Page() nav.Page {
	if s.page != nil {
		s.page.thread.Stop()
		if !s.page.leftForGame {
			s.offset = 0
		}
	}
	s.page = newPage(s)
	s.Importer.show = func(files []string) {
		s.Importer.Errands.dismiss()
		s.find(criteria{files: files, label: words.Say("Just imported")})
	}
	return nav.Page{Content: s.page.box}
}

// ShowGamesOf opens the page with one player's matches.
func (s *Screen) ShowGamesOf(player person.Known) {
	s.find(criteria{key: player.Key, label: s.People.Among(player).Name(player)})
}

func (s *Screen) find(c criteria) {
	s.criteria, s.offset = c, 0
	s.Nav.Show(nav.History)
}

func (s *Screen) buttons() []notice.Action {
	return []notice.Action{
		notice.Plain(words.Say("Puzzles"), s.Puzzles), notice.Plain(words.Say("Ratings"), s.Ratings),
		notice.Plain(words.Say("Import"), s.Importer.choose), notice.Plain(words.Say("Paste"), s.Importer.paste),
	}
}

// searched is the collection that the list shows.
func (s *Screen) searched() *collection.Collection {
	if s.criteria.source == deleted {
		return s.Collection.Deleted()
	}
	return s.Collection
}

func (s *Screen) open(e collection.Entry) {
	if e.Match != nil {
		s.Opener.Open(*e.Match)
		return
	}
	s.Opener.Replay(func() (match.Subject, error) {
		g, err := e.Game()
		if err != nil {
			return match.Subject{}, err
		}
		return replay.Imported(g)
	})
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
