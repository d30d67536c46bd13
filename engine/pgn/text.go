package pgn

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	encodings "golang.org/x/text/encoding/unicode"
)

// narrowed turns UTF-16 into UTF-8. Without a byte-order mark, it shows in the zeros beside the first letters.
func narrowed(in io.Reader) io.Reader {
	buffered := bufio.NewReader(in)
	head, _ := buffered.Peek(4) // a failure comes again at the next read
	order := encodings.LittleEndian
	switch start := string(head) + "...."; {
	case start[:2] == "\xfe\xff" || start[0] == 0 && start[2] == 0 && start[1] != 0:
		order = encodings.BigEndian
	case start[:2] == "\xff\xfe" || start[1] == 0 && start[3] == 0 && start[0] != 0:
	default:
		return buffered
	}
	return encodings.UTF16(order, encodings.UseBOM).NewDecoder().Reader(buffered)
}

// otherFormat names what a file is, if its first bytes say that it is not plain text.
func otherFormat(head string) error {
	for magic, name := range map[string]string{
		"\x1f\x8b": "gzip", "\x28\xb5\x2f\xfd": "zstd", "\x50\x2a\x4d\x18": "zstd", "BZh9": "bzip2", "\xfd7zXZ": "xz", "7z\xbc\xaf": "7z", "PK\x03\x04": "zip or Word", "{\\rtf": "RTF", "%PDF": "PDF",
	} {
		if strings.HasPrefix(head, magic) {
			return fmt.Errorf("this is a %s file: unpack it, or save it as plain text", name)
		}
	}
	return nil
}

// decoded takes what is not UTF-8 for Windows-1252, which includes Latin-1. One file may mix the two.
func decoded(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var b strings.Builder
	for i := range len(text) {
		b.WriteRune(charmap.Windows1252.DecodeByte(text[i]))
	}
	return b.String()
}

// isGap is true of spaces, and of whatever could steer a terminal.
func isGap(r rune) bool {
	if r < 0x7f {
		return r <= ' '
	}
	return r <= 0xa0 || r > 0x600 && (unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff')
}

// plain makes text one trimmed line with single spaces.
func plain(text string) string {
	afterSpace := false
	for _, r := range text {
		if r == utf8.RuneError || isGap(r) && (r != ' ' || afterSpace) {
			return strings.Join(strings.FieldsFunc(decoded(text), isGap), " ")
		}
		afterSpace = r == ' '
	}
	return strings.Trim(text, " ")
}
