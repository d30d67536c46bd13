package lockstep

import (
	"strings"
	"unicode"
)

// PlainText makes anybody's text safe to show on one line: control and direction-changing
// characters go, runs of white space become one space, and at most limit characters are kept.
func PlainText(text string, limit int) string {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\ufeff', r == '\u200b':
			return -1
		}
		return r
	}, text)
	runes := []rune(strings.Join(strings.Fields(visible), " "))
	return strings.TrimSpace(string(runes[:min(len(runes), limit)]))
}

// Label is a name as it is always shown: plain, and followed by its key's fingerprint.
func Label(name string, key Key) string {
	return strings.TrimSpace(PlainText(name, MaxName) + " #" + key.Fingerprint())
}
