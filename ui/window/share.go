package window

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/ui/internal/app"
)

// share offers the ways to take a game elsewhere.
func (m *matchScreen) share() {
	if m.shown == nil {
		return
	}
	copying := func(text, what string) {
		fyne.CurrentApp().Clipboard().SetContent(text)
		m.inform(what + " is copied.")
	}
	states := app.States(m.view)
	states[m.lane] = m.shown.Step.Next
	position, name := app.Position(m.entry(), states), m.view.ID.Short()
	ways := []action{plain("Copy position", func() { copying(position, "The position") })}
	if pgn.Holds(m.shown.Step.Next) && !m.bare {
		text, err := m.pgn()
		m.shell.report(err)
		ways = []action{
			plain("Copy FEN", func() { copying(position, "The FEN") }),
			plain("Copy PGN", func() { copying(text, "The PGN") }).onlyIf(err == nil),
			plain("Save PGN", func() { m.shell.saveAs(name+".pgn", []byte(text)) }).onlyIf(err == nil),
		}
	}
	if m.record != nil {
		ways = append(ways, plain("Save record", func() { m.shell.saveAs(name+".rookery", m.record) }))
	} else if m.imported == nil && !m.watching() && !m.bare {
		ways = append(ways, plain("Save record", func() { m.shell.export(m.view.ID) }))
	}
	m.shell.menu("Share", "", ways...)
}

func (m *matchScreen) pgn() (string, error) {
	if m.imported != nil {
		return m.imported.String(), nil
	}
	return app.PGN(m.view, m.local)
}

func (s *shell) export(id lockstep.MatchID) {
	record, _, err := s.home.Record(id)
	s.report(err)
	if err == nil {
		s.saveAs(id.Short()+".rookery", record.Share())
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
