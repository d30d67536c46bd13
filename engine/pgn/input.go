package pgn

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rookery/engine/message"
)

// pieceSize is about how much is decoded at a time.
const pieceSize = 16 << 10

// An Input is a file's text, which it reads as UTF-8. What is Unicode already stays so, and the rest is in one encoding.
type Input struct {
	encoding Encoding
	source   *bufio.Reader
	pieces   *bufio.Scanner // nil until the first read
	ready    []byte
	first    []byte
}

// NewInput reads nothing yet.
func NewInput(in io.Reader, e Encoding) *Input {
	var unmarked transform.Transformer = transform.Nop
	if e.passesForUTF8() {
		unmarked = e.table().NewDecoder()
	}
	text := transform.NewReader(bufio.NewReaderSize(in, pieceSize), unicode.BOMOverride(unmarked))
	return &Input{encoding: e, source: bufio.NewReaderSize(text, pieceSize)}
}

// FirstEncoded is the first word so far that was not Unicode, as the file has it, or nil.
func (in *Input) FirstEncoded() []byte { return in.first }

// Read fails for a file of another format.
func (in *Input) Read(p []byte) (int, error) {
	if in.pieces == nil {
		head, _ := in.source.Peek(8) // a failure comes again at the next read
		if err := otherFormat(string(head)); err != nil {
			return 0, err
		}
		in.pieces = bufio.NewScanner(in.source)
		in.pieces.Buffer(make([]byte, pieceSize), 2*pieceSize)
		in.pieces.Split(splitPieces)
	}
	for len(in.ready) == 0 {
		if !in.pieces.Scan() {
			if err := in.pieces.Err(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		in.ready = in.decode(in.pieces.Bytes())
	}
	n := copy(p, in.ready)
	in.ready = in.ready[n:]
	return n, nil
}

// splitPieces gives whole lines. It cuts a very long one at a space, which no encoding has inside a letter.
func splitPieces(data []byte, atEOF bool) (advance int, piece []byte, _ error) {
	end := 1 + bytes.LastIndexAny(data, "\r\n")
	switch {
	case end > 0:
	case len(data) == 0 || !atEOF && len(data) < pieceSize:
		return 0, nil, nil
	case atEOF:
		// A file in UTF-8 may be cut off inside a letter.
		if whole := wholeLetters(data); utf8.Valid(whole) && utf8.RuneCount(whole) < len(whole) {
			return len(data), whole, nil
		}
		end = len(data)
	case bytes.IndexByte(data, ' ') >= 0:
		end = 1 + bytes.LastIndexByte(data, ' ')
	default:
		end = len(wholeLetters(data))
	}
	return end, data[:end], nil
}

// wholeLetters leaves out a last letter of UTF-8 that lacks its end.
func wholeLetters(text []byte) []byte {
	for start := len(text) - 1; start >= max(0, len(text)-utf8.UTFMax); start-- {
		if utf8.RuneStart(text[start]) && !utf8.FullRune(text[start:]) {
			return text[:start]
		}
	}
	return text
}

func (in *Input) decode(piece []byte) (text []byte) {
	if utf8.Valid(piece) {
		return piece
	}
	for len(piece) > 0 {
		end := 1 + bytes.IndexAny(piece, in.encoding.stretchEnds())
		if end == 0 {
			end = len(piece)
		}
		stretch := piece[:end]
		if !utf8.Valid(stretch) {
			in.noteFirst(stretch)
			stretch = in.encoding.decode(stretch)
		}
		text, piece = append(text, stretch...), piece[end:]
	}
	return text
}

func (in *Input) noteFirst(stretch []byte) {
	const margin = 20 // bytes of a long word on each side of its first odd one
	if in.first != nil {
		return
	}
	words := bytes.FieldsFunc(stretch, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"(),;`, r) })
	word := bytes.Trim(words[slices.IndexFunc(words, func(word []byte) bool { return !utf8.Valid(word) })], "{}[]")
	odd := bytes.IndexRune(word, utf8.RuneError)
	in.first = bytes.Clone(word[max(0, odd-margin):min(len(word), odd+margin)])
}

// otherFormat names what a file is, if its first bytes say that it is not plain text.
func otherFormat(head string) error {
	if strings.HasPrefix(head, "PK\x03\x04") {
		return message.Errorf("this is a zip or Word file: unpack it, or save it as plain text")
	}
	for magic, name := range map[string]string{
		"\x1f\x8b": "gzip", "\x28\xb5\x2f\xfd": "zstd", "\x50\x2a\x4d\x18": "zstd", "BZh9": "bzip2",
		"\xfd7zXZ": "xz", "7z\xbc\xaf": "7z", "{\\rtf": "RTF", "%PDF": "PDF",
	} {
		if strings.HasPrefix(head, magic) {
			return message.Errorf("this is a %s file: unpack it, or save it as plain text", name)
		}
	}
	return nil
}
