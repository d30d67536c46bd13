package window

import (
	"fyne.io/fyne/v2/dialog"

	"rookery/engine/pgn"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// askEncoding lets a person tell by a word what no program can.
func (s *shell) askEncoding(name string, spellings []app.Spelling, chosen func(pgn.Encoding)) {
	var box *dialog.CustomDialog
	content := look.Column(look.Gap, look.Body(name+" is not Unicode. Choose the spelling that is right, and its games are imported."))
	for _, spelling := range spellings {
		choose := plain("Choose", func() {
			box.Hide()
			chosen(spelling.Encoding)
		})
		content.Add(look.Row(look.Caption(spelling.Word, spelling.Title), buttons(choose)...))
	}
	box = s.ask("Which reads right?", content, plain("Cancel", func() {}))
}
