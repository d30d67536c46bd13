package imports

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/library"
)

// arrivalLayout begins a file's name, so that names sort by the time of import.
const arrivalLayout = "20060102-150405.000000"

// A File is one of those in which a library keeps its imported games.
type File struct {
	Path     string
	Size     int64
	Modified time.Time
}

func folderOf(l *library.Library) string { return filepath.Join(l.Dir, "imports") }

// Lock waits until no other import or deletion is changing a library's files.
func Lock(ctx context.Context, l *library.Library) (io.Closer, error) {
	return disk.AwaitLock(ctx, folderOf(l))
}

// Files lists them, the latest first.
func Files(l *library.Library) (files []File, _ error) {
	entries, err := os.ReadDir(folderOf(l))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range slices.Backward(entries) {
		if filepath.Ext(entry.Name()) != ".pgn" {
			continue
		}
		files = append(files, fileAt(filepath.Join(folderOf(l), entry.Name())))
	}
	return files, nil
}

// fileAt also gives a file that cannot be examined, so that reading it reports the cause.
func fileAt(path string) File {
	info, err := os.Stat(path)
	if err != nil {
		return File{Path: path}
	}
	return File{path, info.Size(), info.ModTime()}
}

func store(l *library.Library, arrival time.Time, text []byte) (File, error) {
	path := filepath.Join(folderOf(l),
		fmt.Sprintf("%s-%s.pgn", arrival.UTC().Format(arrivalLayout), lockstep.MatchID(sha256.Sum256(text)).Short()))
	if err := archive.WriteFile(path, text); err != nil {
		return File{}, message.Errorf("the games could not be saved: %w", err)
	}
	return fileAt(path), nil
}

// Name is without the folder.
func (f File) Name() string { return filepath.Base(f.Path) }

// Arrival is when its games were imported.
func (f File) Arrival() time.Time {
	name := f.Name()
	if arrival, err := time.Parse(arrivalLayout, name[:min(len(name), len(arrivalLayout))]); err == nil {
		return arrival
	}
	return f.Modified
}

// Games reads the file, and holds only one game at a time.
func (f File) Games() iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		file, err := os.Open(f.Path)
		if err != nil {
			yield(Game{}, err)
			return
		}
		defer file.Close()
		f.GamesIn(file)(yield)
	}
}

// GamesIn is Games for text that has been read from the file.
func (f File) GamesIn(in io.Reader) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		var text []byte
		for g, err := range (Reader{}).Games(f.Path, in) {
			var game Game
			if err == nil {
				text = g.AppendUnsorted(text[:0])
				game = Game{g, sha256.Sum256(text)}
			} else {
				err = message.Errorf("%w; mend that file, or delete it and import its games again", err)
			}
			if !yield(game, err) {
				return
			}
		}
	}
}

// All gives the games that came as PGN, the latest file first. It holds only one at a time.
func All(l *library.Library) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		files, err := Files(l)
		if err != nil {
			yield(Game{}, err)
		}
		for _, file := range files {
			for g, err := range file.Games() {
				if !yield(g, err) {
					return
				}
			}
		}
	}
}

// A Span is where a game is likely to be in its file. Whoever reads it checks, as the file may have been edited.
type Span struct {
	_              struct{} `cbor:",toarray"`
	Offset, Length int
}

// Spans cuts a file's text before each tag Event. In clean text that begins each game, and no other line.
func Spans(text []byte) (spans []Span) {
	for offset := 0; offset < len(text); {
		length := 1 + bytes.Index(text[offset:], []byte("\n[Event "))
		if length == 0 {
			length = len(text) - offset
		}
		spans, offset = append(spans, Span{Offset: offset, Length: length}), offset+length
	}
	return spans
}

func (s Span) of(text []byte) []byte { return text[s.Offset : s.Offset+s.Length] }

// Text is empty if the span cannot be read.
func (f File) Text(at Span) []byte {
	file, err := os.Open(f.Path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text := make([]byte, at.Length)
	if _, err := file.ReadAt(text, int64(at.Offset)); err != nil {
		return nil
	}
	return text
}

// onlyGame is the zero Game unless a text is one game that can be read.
func (f File) onlyGame(text []byte) (only Game) {
	for g, err := range f.GamesIn(bytes.NewReader(text)) {
		if err != nil || only.Game != nil {
			return Game{}
		}
		only = g
	}
	return only
}

// Game reads the whole file only if the game is not where it is thought to be.
func (f File) Game(id lockstep.MatchID, at Span) (Game, error) {
	if g := f.onlyGame(f.Text(at)); g.ID == id {
		return g, nil
	}
	for g, err := range f.Games() {
		if err == nil && g.ID == id {
			return g, nil
		}
	}
	return Game{}, message.Errorf("the game %s is no longer in %s", id.Short(), f.Path)
}
