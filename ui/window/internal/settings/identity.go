package settings

import (
	"fyne.io/fyne/v2"

	"rookery/ui/internal/home"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// Identity is the part that backs the key up, and restores it.
type Identity struct {
	Store
	Thread  *thread.Thread
	Dialogs dialogs.Dialogs
}

func (s Identity) field() fyne.CanvasObject {
	text := words.Say("Your ratings belong to a key that only this device has. Back it up to keep it, or to move it.")
	return look.Labelled(text,
		cards.Flow(notice.Plain(words.Say("Back up"), s.backUp), notice.Plain(words.Say("Restore"), s.chooseBackup)))
}

func (s Identity) backUp() {
	backup, err := s.Home.Backup()
	s.Report(err)
	if err == nil {
		s.Dialogs.Menu(words.Say("Back up"), home.BackupWarning(),
			notice.Primary(words.Say("Save to a file"), func() { s.Dialogs.SaveAs("rookery-identity.json", backup) }),
			notice.Plain(words.Say("Copy"), func() { dialogs.Copy(string(backup)) }))
	}
}

func (s Identity) chooseBackup() {
	s.Dialogs.Menu(words.Say("Restore"), words.Say("Take an identity that was backed up here or on another device."),
		notice.Primary(words.Say("Open a file"), func() { s.Dialogs.OpenFile(s.read) }),
		notice.Plain(words.Say("Paste"), func() { s.read(dialogs.PastedFile()) }))
}

func (s Identity) read(file dialogs.File) {
	s.Thread.Background(func() func() {
		backup, err := home.OpenBackup(file.Name, file.Open)
		if err != nil {
			return func() { s.Report(err) }
		}
		return func() { s.confirm(backup) }
	})
}

func (s Identity) confirm(backup home.Backup) {
	text := words.Say("From its next start, Rookery will play as %s.", backup.Label())
	if backup.Key != s.Home.Key() {
		text += " " + words.Say("Your present identity is kept in a file, but its unfinished matches cannot be resumed.")
	}
	s.Dialogs.Menu(words.Say("Change identity?"), text, notice.Primary(words.Say("Change it"), func() { s.restore(backup) }))
}

func (s Identity) restore(backup home.Backup) {
	s.Thread.InOrder(func() func() {
		earlier, err := s.Home.Restore(backup, true)
		if err != nil {
			return func() { s.Report(err) }
		}
		text := words.Say("Close Rookery and open it again.")
		if fyne.CurrentDevice().IsBrowser() {
			text = words.Say("Reload this page.")
		} else if earlier != "" {
			text += " " + words.Say("The earlier identity is in %s", earlier)
		}
		return func() { s.Dialogs.Menu(words.Say("Restored"), text) }
	})
}
