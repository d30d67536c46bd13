package window

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"rookery/engine/pgn"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// maxImportErrors is how many refused games are named, and how many warnings. The rest are counted.
const maxImportErrors = 5

func (s *shell) chooseImport() { chooseURI(s.window, s.report, s.importFrom) }

func (s *shell) chooseFile(chosen func(name string, in io.ReadCloser)) {
	chooseFile(s.window, s.report, chosen)
}

func chooseFile(window fyne.Window, failed func(error), chosen func(name string, in io.ReadCloser)) {
	chooseURI(window, failed, func(name string, file fyne.URIReadCloser) { chosen(name, file) })
}

func chooseURI(window fyne.Window, failed func(error), chosen func(name string, file fyne.URIReadCloser)) {
	chooser := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if err != nil {
			failed(err)
		} else if file != nil {
			chosen(file.URI().Name(), file)
		}
	}, window)
	chooser.Show()
	chooser.Resize(window.Canvas().Size())
}

func (s *shell) pasteImport() {
	s.importIn(pgn.Encoding{}, "the clipboard", io.NopCloser(strings.NewReader(fyne.CurrentApp().Clipboard().Content())))
}

// importFrom looks through a file first, and stores nothing of one that is not Unicode until it has been told the encoding.
func (s *shell) importFrom(name string, file fyne.URIReadCloser) {
	// A file may be too large to hold, so it is opened again.
	begin := func(encoding pgn.Encoding) {
		again, err := storage.Reader(file.URI())
		s.report(err)
		if err == nil {
			s.importIn(encoding, name, again)
		}
	}
	s.background(func() func() {
		defer file.Close()
		spellings := app.Spellings(s.ctx, file)
		if spellings == nil {
			return func() { begin(pgn.Encoding{}) }
		}
		return func() { s.askEncoding(name, spellings, begin) }
	})
}

// importIn works in the background, and tells of the result when History is next shown.
func (s *shell) importIn(encoding pgn.Encoding, name string, in io.ReadCloser) {
	tell := func(news notice) {
		s.importNews = &news
		if s.match == nil && s.tabs.current == historyTab {
			s.show(historyTab)
		}
	}
	tell(notice{title: "Importing…", detail: name})
	s.background(func() func() {
		defer in.Close()
		var causes, warnings importLines
		importer := s.home.Importer(causes.add)
		defer importer.Close()
		importer.Reader = app.PGNReader{Encoding: encoding, Warn: warnings.add}
		err := importer.Import(s.ctx, name, in)
		return func() {
			s.report(err)
			tell(notice{title: "Import: " + importer.Words(), detail: strings.Join(slices.Concat(causes.words(), warnings.words()), "\n")})
		}
	})
}

// importLines are the first few things of one kind that an import has to say.
type importLines struct {
	first []string
	more  int
}

func (l *importLines) add(err error) {
	if len(l.first) < maxImportErrors {
		l.first = append(l.first, sentence(err))
	} else {
		l.more++
	}
}

func (l *importLines) words() []string {
	if l.more == 0 {
		return l.first
	}
	return append(l.first, fmt.Sprintf("And %d more.", l.more))
}

// A stored is an imported game, or why one cannot be read.
type stored struct {
	app.Imported
	problem error
}

// importedPage gives a page of games, and one more if there is one. It reads no further, so a huge import opens at once.
func (s *shell) importedPage(skip int) (games []stored) {
	for g, err := range s.home.Imported() {
		skip--
		if skip < 0 {
			games = append(games, stored{g, err})
		}
		if len(games) > historyPage || s.ctx.Err() != nil {
			break
		}
	}
	return games
}

func (s *shell) listImported(list *fyne.Container, before int, games []stored, changed func()) {
	if before == 0 && len(games) > 0 {
		list.Add(look.Strong("Imported"))
	}
	for _, g := range games[:min(len(games), historyPage)] {
		if g.problem != nil {
			list.Add(rowCard("An imported game cannot be read", sentence(g.problem)))
		} else {
			list.Add(rowCard(g.Title(), app.OutcomeWords(g.Outcome())+"\n"+g.Occasion(), plain("Replay", func() { s.openImported(g.Imported) })))
		}
	}
	if len(games) > historyPage {
		var more *look.Button
		more = look.NewButton("Show more", func() {
			more.Disable()
			s.background(func() func() {
				next := s.importedPage(before + historyPage)
				return func() {
					list.Remove(more)
					s.listImported(list, before+historyPage, next, changed)
				}
			})
		})
		list.Add(more)
	}
	look.SetVisible(list, len(list.Objects) > 0)
	changed()
}

func (s *shell) openImported(g app.Imported) {
	view, err := g.View()
	s.report(err)
	if err == nil {
		m := newMatchScreen(s, view, true)
		m.imported = &g
		s.showMatch(m)
	}
}
