package window

import (
	"strings"
	"unicode/utf8"

	"rookery/lockstep"
)

func capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// sentence makes an error fit to show. One that begins with a move or a path keeps its first letter.
func sentence(err error) string {
	text := lockstep.PlainText(err.Error(), lockstep.MaxChat)
	if word, _, _ := strings.Cut(text, " "); strings.ContainsAny(word, "0123456789/.") {
		return text + "."
	}
	return capitalised(text) + "."
}
