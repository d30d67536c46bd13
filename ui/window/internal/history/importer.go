package history

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/dialog"

	"rookery/engine/pgn"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/post"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// maxImportErrors is how many refused games are named, and how many warnings. The rest are counted.
const maxImportErrors = 5

// An Importer works in the background, and tells of the result when History is next shown.
type Importer struct {
	Home    *home.Home
	Thread  *thread.Thread
	Dialogs dialogs.Dialogs
	Report  func(error)
	Changed func() // there is news

	news *notice.Notice
}

func (im *Importer) choose() { im.Dialogs.OpenFile(im.Import) }

func (im *Importer) paste() { im.read(pgn.Encoding{}, dialogs.PastedFile()) }

// Import looks through a file first, and stores nothing of one that is not Unicode until it has been told the encoding.
func (im *Importer) Import(file dialogs.File) {
	begin := func(encoding pgn.Encoding) { im.read(encoding, file) }
	im.Thread.Background(func() func() {
		in, err := file.Open()
		if err != nil {
			return func() { im.Report(err) }
		}
		defer in.Close()
		spellings := imports.Spellings(im.Thread.Context(), in)
		if spellings == nil {
			return func() { begin(pgn.Encoding{}) }
		}
		return func() { im.askEncoding(file.Name, spellings, begin) }
	})
}

// askEncoding lets a person tell by a word what no program can.
func (im *Importer) askEncoding(name string, spellings []imports.Spelling, chosen func(pgn.Encoding)) {
	var box *dialog.CustomDialog
	content := look.Column(look.Gap,
		look.Body(words.Say("%s is not Unicode. Choose the spelling that is right, and its games are imported.", name)))
	for _, spelling := range spellings {
		choose := notice.Plain(words.Say("Choose"), func() {
			box.Hide()
			chosen(spelling.Encoding)
		})
		content.Add(look.Row(look.Caption(spelling.Word, words.Lookup(spelling.Title)), cards.Buttons(choose)...))
	}
	box = im.Dialogs.Ask(words.Say("Which reads right?"), content, notice.Plain(words.Say("Cancel"), func() {}))
}

func (im *Importer) read(encoding pgn.Encoding, file dialogs.File) {
	im.tell(&notice.Notice{Title: words.Say("Importing…"), Detail: file.Name})
	im.Thread.Background(func() func() {
		in, err := file.Open()
		if err != nil {
			return func() {
				im.Report(err)
				im.tell(nil)
			}
		}
		defer in.Close()
		var causes, warnings importLines
		importer := imports.New(im.Home.Library, causes.add)
		defer importer.Close()
		importer.Reader = imports.Reader{Encoding: encoding, Warn: warnings.add}
		importer.Letters = post.Office{Home: im.Home, Network: im.Home.Settings.Get().Config}.Paste
		err = importer.Import(im.Thread.Context(), file.Name, in)
		return func() {
			im.Report(err)
			lines := slices.Concat(causes.words(), warnings.words())
			im.tell(&notice.Notice{Title: words.Say("Import: %s", importer.Words()), Detail: strings.Join(lines, "\n")})
		}
	})
}

func (im *Importer) tell(news *notice.Notice) {
	im.news = news
	im.Changed()
}

// importLines are the first few things of one kind that an import has to say.
type importLines struct {
	first []string
	more  int
}

func (l *importLines) add(err error) {
	if len(l.first) < maxImportErrors {
		l.first = append(l.first, notice.Sentence(err))
	} else {
		l.more++
	}
}

func (l *importLines) words() []string {
	if l.more == 0 {
		return l.first
	}
	return append(l.first, words.Count(l.more, "And %d more.", "And %d more."))
}
