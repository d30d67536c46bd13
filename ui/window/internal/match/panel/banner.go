package panel

import (
	"context"
	"errors"
	"time"

	"rookery/lockstep/session"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

const (
	newsLasts    = 6 * time.Second
	confirmLasts = 4 * time.Second
)

// A Banner is what the panel says for a moment: news, or that a button waits for a second press.
type Banner struct {
	Thread  *thread.Thread
	Changed func()

	news  *news
	armed *confirmation
}

type news struct {
	words    string
	alarming bool
}

// A confirmation is a button that has had its first press.
type confirmation struct {
	id    any
	words string
}

// Clear drops both, and leaves it to the caller to show the panel.
func (b *Banner) Clear() { b.news, b.armed = nil, nil }

// Disarm forgets a first press.
func (b *Banner) Disarm() { b.armed = nil }

// Inform shows news.
func (b *Banner) Inform(words string) { b.announce(&news{words: words}, true) }

// Warn shows an error, if it is one. A failed save stays until a move succeeds.
func (b *Banner) Warn(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		b.announce(&news{notice.Sentence(err), true}, !errors.Is(err, session.ErrNotSaved))
	}
}

// Warning is the error that is shown, or empty.
func (b *Banner) Warning() string {
	if b.news == nil || !b.news.alarming {
		return ""
	}
	return b.news.words
}

func (b *Banner) announce(latest *news, passing bool) {
	b.news = latest
	b.Changed()
	if passing {
		b.Thread.After(newsLasts, func() {
			if b.news == latest {
				b.news = nil
				b.Changed()
			}
		})
	}
}

// Twice makes an action wait for a second press, under another label and with words that ask for it.
// The id tells the action from others.
func (b *Banner) Twice(id any, a notice.Action, label, words string) notice.Action {
	switch {
	case a.Do == nil:
		return a
	case b.armed != nil && b.armed.id == id:
		return notice.Action{Label: label, Do: a.Do, Weight: notice.Danger}
	}
	return notice.Plain(a.Label, func() {
		armed := &confirmation{id, words}
		b.armed = armed
		b.Changed()
		b.Thread.After(confirmLasts, func() {
			if b.armed == armed {
				b.armed = nil
				b.Changed()
			}
		})
	})
}

// Amend puts the banner in the place of a notice's detail.
func (b *Banner) Amend(n *notice.Notice) {
	switch {
	case b.armed != nil:
		n.Detail, n.Alarming = b.armed.words, false
	case b.news != nil && n.Task && !b.news.alarming:
		n.Title = b.news.words
	case b.news != nil:
		n.Detail, n.Alarming = b.news.words, b.news.alarming
	}
}
