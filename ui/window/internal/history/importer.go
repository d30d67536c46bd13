package history

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2/dialog"

	"rookery/engine/pgn"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/post"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// maxImportErrors is how many refused games are named, and how many warnings. The rest are counted.
const maxImportErrors = 5

// An Importer brings files in, as errands.
type Importer struct {
	Home       *home.Home
	Collection *collection.Collection
	Errands    *Errands
	Dialogs    dialogs.Dialogs

	show func(files []string) // lists one import's games; History sets it
}

func (im *Importer) choose() { im.Dialogs.OpenFile(im.Import) }

func (im *Importer) paste() {
	im.read(pgn.Encoding{}, dialogs.PastedFile(), int64(len(dialogs.Pasted())))
}

// Import looks through a file first, and stores nothing of one that is not Unicode until it has been told the encoding.
func (im *Importer) Import(file dialogs.File) {
	im.Errands.start(words.Say("Importing…"), file.Name, func(ctx context.Context, _ *errand) (func(), error) {
		in, err := file.Open()
		if err != nil {
			return nil, err
		}
		defer in.Close()
		// A phone's chooser does not say how large a file is.
		gauge := imports.NewGauge(ctx, in, 0)
		spellings := imports.Spellings(ctx, gauge)
		_, _ = io.Copy(io.Discard, gauge) // the import reports what cannot be read
		begin := func(encoding pgn.Encoding) { im.read(encoding, file, gauge.Count()) }
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case spellings == nil:
			return func() { begin(pgn.Encoding{}) }, nil
		}
		return func() { im.askEncoding(file.Name, spellings, begin) }, nil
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

func (im *Importer) read(encoding pgn.Encoding, file dialogs.File, size int64) {
	im.Errands.start(words.Say("Importing…"), file.Name, func(ctx context.Context, e *errand) (func(), error) {
		in, err := file.Open()
		if err != nil {
			return nil, err
		}
		defer in.Close()
		gauge := imports.NewGauge(ctx, in, size)
		e.follow(gauge.Done)
		var causes, warnings importLines
		importer := im.Collection.NewImporter(causes.add)
		defer importer.Close()
		importer.Reader = imports.Reader{Encoding: encoding, Warn: warnings.add}
		importer.Letters = post.Office{Home: im.Home, Network: im.Home.Settings.Get().Config}.Paste
		err = importer.Import(ctx, file.Name, gauge)
		return func() {
			news := &notice.Notice{
				Title:  words.Say("Import: %s", importer.Words()),
				Detail: strings.Join(slices.Concat(causes.words(), warnings.words()), "\n"),
			}
			if errors.Is(err, context.Canceled) {
				news.Title = words.Say("Import cancelled: %s", importer.Words())
			}
			if importer.Files != nil {
				news.Actions = []notice.Action{notice.Plain(words.Say("Show them"), func() { im.show(importer.Files) })}
			}
			im.Errands.news = news
		}, err
	})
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
