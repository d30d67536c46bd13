package pgn

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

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
			return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), isGap), " ")
		}
		afterSpace = r == ' '
	}
	return strings.Trim(text, " ")
}
