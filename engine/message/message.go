// Package message lets any layer write a sentence for players that a front end can still translate: it keeps the
// format apart from what fills it. It knows no language but the source's, and no screen.
package message

import "fmt"

// A Message is a whole sentence or label, as a format of fmt's and its arguments.
type Message struct {
	Format string
	Args   []any
}

// New takes a constant format, which is the message's key in the catalogue.
func New(format string, args ...any) Message {
	if false {
		_ = fmt.Sprintf(format, args...) // has vet check the callers
	}
	return Message{format, args}
}

func (m Message) String() string { return fmt.Sprintf(m.Format, m.Args...) }

// Fixed marks a constant text, such as a game's rules, for the catalogue.
func Fixed(text string) string { return text }

// An Error is one that a player may read.
type Error struct {
	Message
	formatted error
}

// Errorf is fmt.Errorf for an error that a player may read.
func Errorf(format string, args ...any) error {
	return &Error{Message{format, args}, fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.formatted.Error() }

// Unwrap leads to whatever the format wraps.
func (e *Error) Unwrap() error { return e.formatted }
