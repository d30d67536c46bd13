package imports

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"

	"rookery/engine/message"
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/ui/internal/words"
)

// A Reader reads files of games for a person. The zero value takes the default encoding, and warns nobody.
type Reader struct {
	Encoding pgn.Encoding
	// Warn is told of what was read, but perhaps not as its file means it.
	Warn func(error)
}

// An AssumedEncodingError is the warning that a file is not Unicode, and nobody has said what it is.
type AssumedEncodingError struct{ file, word string }

func (e AssumedEncodingError) Error() string {
	return fmt.Sprintf("%s is not Unicode, so it is read as Windows-1252, as in “%s”", e.file, e.word)
}

// Games gives each game of a named input. Its errors begin with the name, and an input with no game is one.
func (r Reader) Games(name string, in io.Reader) iter.Seq2[*pgn.Game, error] {
	return func(yield func(*pgn.Game, error) bool) {
		input := pgn.NewInput(in, r.Encoding)
		empty, assuming := true, !r.Encoding.Named()
		for g, err := range input.Games() {
			if assuming && input.FirstEncoded() != nil {
				assuming = false
				r.warn(AssumedEncodingError{name, r.Encoding.Show(input.FirstEncoded())})
			}
			if err == nil {
				for _, warning := range g.Warnings() {
					r.warn(inFile(name, warning))
				}
			}
			empty = false
			if !yield(g, inFile(name, err)) {
				return
			}
		}
		if empty {
			yield(nil, message.Errorf("%s holds no game in PGN", name))
		}
	}
}

func (r Reader) warn(warning error) {
	if r.Warn != nil {
		r.Warn(warning)
	}
}

func inFile(name string, err error) error {
	if _, placed := errors.AsType[*pgn.Error](err); placed {
		return message.Errorf("%s:%w", name, err)
	}
	if _, named := errors.AsType[*fs.PathError](err); err != nil && !named {
		return message.Errorf("%s: %w", name, err)
	}
	return err
}

// A Spelling is how a word of a file reads in one encoding.
type Spelling struct {
	Encoding    pgn.Encoding
	Title, Word string
}

// likelyEncodings are those in which chess programs have saved their files, each with its title.
var likelyEncodings = [][2]string{
	{"windows-1252", message.Fixed("Western")}, {"windows-1250", message.Fixed("Central European")},
	{"windows-1251", message.Fixed("Cyrillic")},
	{"windows-1253", message.Fixed("Greek")}, {"windows-1254", message.Fixed("Turkish")},
	{"windows-1257", message.Fixed("Baltic")},
	{"koi8-r", message.Fixed("Cyrillic")}, {"cp866", message.Fixed("Cyrillic, DOS")},
	{"cp850", message.Fixed("Western, DOS")}, {"macintosh", message.Fixed("Western, Mac")},
}

// Spellings gives the first word of a file that is not Unicode, in each likely encoding. It gives none if there is no such
// word, or the file is not text or cannot be read, which the import then reports.
func Spellings(ctx context.Context, in io.Reader) (spellings []Spelling) {
	input := pgn.NewInput(in, pgn.Encoding{})
	text := make([]byte, 64<<10)
	n, err := io.ReadAtLeast(input, text, exportedHead)
	if lockstep.LooksExported(text[:n]) {
		return nil
	}
	for err == nil && ctx.Err() == nil && input.FirstEncoded() == nil {
		_, err = input.Read(text)
	}
	if input.FirstEncoded() == nil {
		return nil
	}
	for _, likely := range likelyEncodings {
		encoding, _ := pgn.EncodingNamed(likely[0]) // a test reads them all
		spellings = append(spellings, Spelling{
			encoding, words.Say("%s (%s)", words.Lookup(likely[1]), likely[0]), encoding.Show(input.FirstEncoded()),
		})
	}
	return spellings
}
