package window

import (
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

func identityCard(s *shell) fyne.CanvasObject {
	clipboard := fyne.CurrentApp().Clipboard
	backUp := func() {
		backup, err := s.home.Backup()
		s.report(err)
		if err == nil {
			s.menu("Back up", app.BackupWarning, primary("Save to a file", func() { s.saveAs("rookery-identity.json", backup) }),
				plain("Copy", func() { clipboard().SetContent(string(backup)) }))
		}
	}
	restore := func() {
		s.menu("Restore", "Take an identity that was backed up here or on another device.", primary("Open a file", func() { s.chooseFile(s.restore) }),
			plain("Paste", func() { s.restore("the clipboard", io.NopCloser(strings.NewReader(clipboard().Content()))) }))
	}
	return look.Card(look.Caption("Your identity", "Your ratings belong to a key that only this device has. Back it up to keep it, or to move it."),
		look.Flow(buttons(plain("Back up", backUp), plain("Restore", restore))...))
}

func (s *shell) restore(name string, in io.ReadCloser) {
	defer in.Close()
	backup, err := app.ReadBackup(name, in)
	s.report(err)
	if err != nil {
		return
	}
	words := "From its next start, Rookery will play as " + backup.Label() + "."
	if backup.Key != s.home.Key() {
		words += " Your present identity is kept in a file, but its unfinished matches cannot be resumed."
	}
	s.menu("Change identity?", words, primary("Change it", func() {
		keptIn, err := s.home.Restore(backup, true)
		words = "Close Rookery and open it again."
		if keptIn != "" {
			words += " The earlier identity is in " + keptIn
		}
		s.report(err)
		if err == nil {
			s.menu("Restored", words)
		}
	}))
}

// ownUnsettled leaves out the matches of an earlier identity, which cannot go on. History still has them.
func (s *shell) ownUnsettled() ([]app.Summary, error) {
	unsettled, err := s.home.Unsettled()
	return slices.DeleteFunc(unsettled, func(m app.Summary) bool { return m.Problem == nil && m.SideOf(s.home.Key()) == engine.Nobody }), err
}
