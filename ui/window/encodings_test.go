package window

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"

	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

func (u *user) opens(text string) {
	u.Helper()
	path := filepath.Join(u.TempDir(), "club.pgn")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		u.Fatal(err)
	}
	u.importer.Import(dialogs.FileAt(storage.NewFileURI(path)))
}

func TestAFileThatIsNotUnicodeIsStoredOnlyOnceItsSpellingIsChosen(t *testing.T) {
	const text = "[White \"Ann\"] 1. d4 *\n[White \"\xd2\xe0\xeb\xfc\"]\n[Result \"1-0\"]\n1. e4 e5 2. N"
	u := newDesk(t).sit(t.TempDir())
	u.goTo(nav.History)
	u.opens(text)
	u.sees("Òàëü\nWestern (windows-1252)")
	u.sees("Таль\nCyrillic (windows-1251)")
	u.press("Cancel")
	if games := u.imported(); games != nil {
		t.Fatalf("%d games are stored", len(games))
	}
	u.opens(text)
	u.sees("[Choose]")
	choices := slices.DeleteFunc(all[*look.Button](u), func(b *look.Button) bool { return b.Text != "Choose" })
	test.Tap(choices[2])
	u.sees("Import: 2 added\nclub.pgn:4: game 2, move 2: the file is cut off")
	u.sees("Таль – ?")
}
