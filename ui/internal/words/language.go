package words

import (
	"cmp"
	"embed"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
)

// Each translation begins as a copy of en.json, which a test gathers from the code.
//
//go:embed translations
var translations embed.FS

// A Language is named by its code in ISO 639-1.
type Language string

// English needs no catalogue.
const English Language = "en"

var ownNames = map[Language]string{English: "English", "es": "Español", "ru": "Русский"}

// Languages lists them in the order of their codes.
func Languages() []Language { return slices.Sorted(maps.Keys(ownNames)) }

// Name is the language's own for itself.
func (l Language) Name() string { return ownNames[l] }

// Nearest is the language of a locale such as es-MX, or else English.
func Nearest(locale string) Language {
	if code, _, _ := strings.Cut(locale, "-"); Language(code).Name() != "" {
		return Language(code)
	}
	return English
}

var spoken atomic.Pointer[Language]

// Spoken is the language that messages now come in.
func Spoken() Language { return *cmp.Or(spoken.Load(), new(English)) }

// Use has all messages come in a language from now on. One that this program lacks is taken for English.
func Use(l Language) {
	l = Nearest(string(l))
	if l == Spoken() {
		return
	}
	spoken.Store(&l)
	if l == English {
		current.Store(nil)
		return
	}
	name := "translations/" + string(l) + ".json"
	catalogue, _ := translations.ReadFile(name) // it then fails to load
	if err := Load(name, catalogue); err != nil {
		panic(err) // the translations are part of the program
	}
}
