// Package words is the message catalogue. A message's key is its English text, as a format of fmt's, so the code
// reads as the screen does. It knows no screen, and nothing that is stored or sent may come from it.
package words

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"

	"rookery/engine/message"
)

// current is nil in English, and so always in the terminal. Every message is then its own key.
var current atomic.Pointer[i18n.Localizer]

// Load makes a catalogue, in go-i18n's JSON, the one that all messages come from. Its name is like es.json.
func Load(name string, catalogue []byte) error {
	bundle := i18n.NewBundle(language.English)
	file, err := bundle.ParseMessageFileBytes(catalogue, name)
	if err == nil {
		current.Store(i18n.NewLocalizer(bundle, file.Tag.String()))
	}
	return err
}

func find(config i18n.LocalizeConfig, source string) string {
	localizer := current.Load()
	if localizer == nil {
		return source
	}
	config.TemplateParser = template.IdentityParser{}
	text, err := localizer.Localize(&config)
	if err != nil {
		return source
	}
	return text
}

// Say gives a whole sentence or label. The format is a constant.
func Say(format string, args ...any) string {
	if false {
		_ = fmt.Sprintf(format, args...) // has vet check the callers
	}
	return fill(Lookup(format), args)
}

// Count gives a message that has plural forms. The count is the first argument of both formats.
func Count(n int, one, other string, args ...any) string {
	source := other
	if n == 1 {
		source = one
	}
	return fill(find(i18n.LocalizeConfig{MessageID: other, PluralCount: n}, source), append([]any{n}, args...))
}

// Lookup gives a text that a lower layer has marked with message.Fixed.
func Lookup(text string) string { return find(i18n.LocalizeConfig{MessageID: text}, text) }

// Tell gives a lower layer's message.
func Tell(m message.Message) string { return fill(Lookup(m.Format), m.Args) }

// Explain gives an error's text. What the system or a library says stays as it is.
func Explain(err error) string {
	switch e := err.(type) { //nolint:errorlint // only the outermost error's text is wanted
	case *message.Error:
		return Tell(e.Message)
	case interface{ Message() message.Message }:
		return Tell(e.Message())
	}
	// An error that only joins or marks others says what they say.
	causes := []error{errors.Unwrap(err)}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		causes = joined.Unwrap()
	}
	if together := errors.Join(causes...); together == nil || together.Error() != err.Error() {
		return err.Error()
	}
	lines := make([]string, len(causes))
	for i, cause := range causes {
		lines[i] = Explain(cause)
	}
	return strings.Join(lines, "\n")
}

func fill(format string, args []any) string {
	filled := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			filled[i] = Explain(arg)
		case message.Message:
			filled[i] = Tell(arg)
		default:
			filled[i] = arg
		}
	}
	return fmt.Sprintf(strings.ReplaceAll(format, "%w", "%v"), filled...)
}
