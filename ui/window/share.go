package window

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// share offers the ways to take a game elsewhere.
func (m *matchScreen) share() {
	if m.shown == nil {
		return
	}
	var box *dialog.CustomDialog
	way := func(label string, do func()) action {
		return plain(label, func() {
			box.Hide()
			do()
		})
	}
	copying := func(text, what string) {
		fyne.CurrentApp().Clipboard().SetContent(text)
		m.inform(what + " is copied.")
	}
	position, name := m.entry().Position(m.shown.Step.Next), m.view.ID.Short()
	ways := []action{way("Copy position", func() { copying(position, "The position") })}
	if pgn.Holds(m.shown.Step.Next) {
		text, err := m.pgn()
		m.shell.report(err)
		ways = []action{
			way("Copy FEN", func() { copying(position, "The FEN") }),
			way("Copy PGN", func() { copying(text, "The PGN") }).onlyIf(err == nil),
			way("Save PGN", func() { m.shell.saveAs(name+".pgn", []byte(text)) }).onlyIf(err == nil),
		}
	}
	if m.imported == nil {
		ways = append(ways, way("Save record", func() { m.shell.export(m.view.ID) }))
	}
	box = dialog.NewCustom("Share", "Close", look.Flow(buttons(ways...)...), m.shell.window)
	box.Resize(fyne.NewSize(320, 260))
	box.Show()
}

func (m *matchScreen) pgn() (string, error) {
	if m.imported != nil {
		return m.imported.String(), nil
	}
	return app.PGN(m.view, m.local)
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
