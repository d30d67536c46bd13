package imports

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"strings"
	"time"

	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/ui/internal/envelope"
	"rookery/ui/internal/library"
	"rookery/ui/internal/post"
	"rookery/ui/internal/words"
)

// batchSize is about how much is stored at a time, so it bounds both the memory and what an interrupted import has to
// do again.
const batchSize = 4 << 20

// surelyReadable is a length of text that is within all of the reader's limits.
const surelyReadable = 8 << 10

// exportedHead is enough of a file to tell a record from PGN.
const exportedHead = 64

// A TextKey is the start of the hash of a game's clean text, which keeps a million games in 30 MB.
// Unlike an id, it does not depend on the order in which tags were stored.
type TextKey [12]byte

// KeyOf takes a game's clean text.
func KeyOf(text []byte) TextKey {
	hash := sha256.Sum256(text)
	return TextKey(hash[:])
}

// An Importer adds PGN and exported records to a library, and leaves out what is there already.
type Importer struct {
	Added, Known, Refused int
	Files                 []string // the names of those that it has stored
	Reader                Reader
	// Report is told why each game or record was refused. Progress, if set, is called after each file is stored.
	Report   func(error)
	Progress func()
	// Letters reads a text that holds some.
	Letters func(text string) ([]post.Reading, []error)

	library *library.Library
	index   Index
	lock    io.Closer // held from the first game on, so that two imports do not both add one
	seen    map[TextKey]struct{}
	batch   []byte
	pending int // games in the batch
	scratch []byte
}

// An Index knows a library's games. It hears of each new one while that is at hand, and so need not read it again.
type Index interface {
	// Held gives the keys of the games that there are, in a set that is then the importer's.
	Held(context.Context) (map[TextKey]struct{}, error)
	// Add is given a game as it will be read back from the next file.
	Add(Game, Span, TextKey)
	// Stored names that file.
	Stored(File)
}

// New begins an import.
func New(l *library.Library, index Index, report func(error)) *Importer {
	return &Importer{library: l, index: index, Report: report}
}

// Import takes one file of games, a record or letters. It fails only if it is stopped or cannot store.
func (im *Importer) Import(ctx context.Context, name string, in io.Reader) error {
	buffered := bufio.NewReaderSize(in, envelope.MaxText)
	if head, _ := buffered.Peek(exportedHead); lockstep.LooksExported(head) {
		return im.importRecord(name, buffered)
	}
	if head, _ := buffered.Peek(envelope.MaxText); post.HoldsLetter(string(head)) {
		im.importLetters(name, string(head))
		return nil
	}
	if err := im.learnStored(ctx); err != nil {
		return err
	}
	for g, err := range im.Reader.Games(name, buffered) {
		switch {
		case ctx.Err() != nil:
			return errors.Join(ctx.Err(), im.flush())
		case err != nil:
			im.Refuse(err)
			continue
		}
		start := len(im.batch)
		im.batch = g.Append(im.batch)
		text := im.batch[start:]
		switch key := KeyOf(text); {
		case len(text) > surelyReadable && !readable(text):
			im.batch = im.batch[:start]
			im.Refuse(message.Errorf("%s: the game %s is past the limits once it is written clean",
				name, Game{Game: g}.Title()))
		case !im.holds(g.Unamended()) && im.note(key):
			im.pending++
			g.SortTags()
			im.scratch = g.AppendUnsorted(im.scratch[:0])
			im.index.Add(Game{g, sha256.Sum256(im.scratch)}, Span{Offset: start, Length: len(text)}, key)
		default:
			im.batch, im.Known = im.batch[:start], im.Known+1
		}
		if len(im.batch) >= batchSize {
			if err := im.flush(); err != nil {
				return err
			}
		}
	}
	return im.flush()
}

// Refuse counts and reports something that could not be read.
func (im *Importer) Refuse(err error) {
	im.Refused++
	im.Report(err)
}

func readable(text []byte) bool {
	for _, err := range pgn.Read(bytes.NewReader(text)) {
		return err == nil
	}
	return false
}

// Close lets the next import begin.
func (im *Importer) Close() {
	im.library.SaveIndex()
	if im.lock != nil {
		_ = im.lock.Close() // it ends with the program anyway
	}
}

func (im *Importer) learnStored(ctx context.Context) error {
	if im.lock != nil {
		return nil
	}
	lock, err := Lock(ctx, im.library)
	if err != nil {
		return err
	}
	if im.seen, err = im.index.Held(ctx); err != nil {
		return errors.Join(err, lock.Close())
	}
	im.lock = lock
	return nil
}

func (im *Importer) holds(text []byte) bool {
	_, held := im.seen[KeyOf(text)]
	return held
}

// note reports whether a game is new.
func (im *Importer) note(key TextKey) bool {
	before := len(im.seen)
	im.seen[key] = struct{}{}
	return len(im.seen) > before
}

func (im *Importer) flush() error {
	if im.pending == 0 {
		return nil
	}
	file, err := store(im.library, time.Now(), im.batch)
	if err != nil {
		return err
	}
	im.index.Stored(file)
	im.Files = append(im.Files, file.Name())
	im.Added, im.batch, im.pending = im.Added+im.pending, im.batch[:0], 0
	if im.Progress != nil {
		im.Progress()
	}
	return nil
}

func (im *Importer) importRecord(name string, in io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(in, lockstep.MaxRecord+1))
	var record *lockstep.Record
	if err == nil {
		record, err = lockstep.Verify(games.Lookup, data)
	}
	if err != nil {
		im.Refuse(message.Errorf("%s: %w", name, err))
		return nil
	}
	switch added, err := im.library.Adopt(record, false); {
	case errors.As(err, new(library.UnmergeableError)):
		im.Refuse(message.Errorf("%s: %w", name, err))
	case err != nil:
		return err
	case added:
		im.Added++
	default:
		im.Known++
	}
	return nil
}

func (im *Importer) importLetters(name, text string) {
	read, refused := im.Letters(text)
	for _, letter := range read {
		if letter.News {
			im.Added++
		} else {
			im.Known++
		}
	}
	for _, err := range refused {
		im.Refuse(message.Errorf("%s: %w", name, err))
	}
}

// Words sums the import up.
func (im *Importer) Words() string {
	counts := []string{words.Say("%d added", im.Added)}
	if im.Known > 0 {
		counts = append(counts, words.Say("%d already here", im.Known))
	}
	if im.Refused > 0 {
		counts = append(counts, words.Say("%d could not be read", im.Refused))
	}
	return strings.Join(counts, ", ")
}
