// Package notice is what the window tells the player and offers to do, as data. It knows no widget.
package notice

import (
	"strings"
	"unicode/utf8"

	"rookery/lockstep"
	"rookery/ui/internal/words"
)

// A Notice is news with the things that can be done about it.
type Notice struct {
	Title, Detail string
	Alarming      bool
	Stressed      bool  // the detail matters as much as the title
	Task          bool  // the detail is a lesson's task or point: it is large, and news goes in the title
	Urgent        bool  // it interrupts a review
	Offer         Offer // Accept is not among the actions, because it has places of its own
	Actions       []Action
	// Tools are the game's own buttons. A small panel shows them in the place of actions that are Routine.
	Tools   []Action
	Routine bool
}

// An Offer is what Accept agrees to.
type Offer struct {
	Subject string // tells it from the offer before; empty if there is none
	Accept  func()
}

// A Weight is how much a button stands out.
type Weight uint8

// The weights.
const (
	Usual Weight = iota
	Quiet
	Strong
	Danger
)

// An Action is a button. One with nothing to do is disabled.
type Action struct {
	Label  string
	Do     func()
	Weight Weight
	// Icon stands for the label in a row, if it is set.
	Icon string
	// Binds marks one that may appear by itself, and that one press makes final.
	Binds bool
	// Spare marks one that a small panel may leave out.
	Spare bool
}

// Plain is an ordinary action.
func Plain(label string, do func()) Action { return Action{Label: label, Do: do} }

// Primary is the action that the player is expected to take.
func Primary(label string, do func()) Action { return Action{Label: label, Do: do, Weight: Strong} }

// OnlyIf disables the action unless it is enabled.
func (a Action) OnlyIf(enabled bool) Action {
	if !enabled {
		a.Do = nil
	}
	return a
}

// Capitalised begins a text with a capital.
func Capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// Sentence makes an error fit to show. One that begins with a move or a path keeps its first letter.
func Sentence(err error) string {
	text := lockstep.PlainText(words.Explain(err), lockstep.MaxChat)
	if word, _, _ := strings.Cut(text, " "); strings.ContainsAny(word, "0123456789/.") {
		return words.Say("%s.", text)
	}
	return words.Say("%s.", Capitalised(text))
}
