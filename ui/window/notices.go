package window

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// A notice is news with the things that can be done about it.
type notice struct {
	title, detail string
	alarming      bool
	stressed      bool  // the detail matters as much as the title
	offer         offer // Accept is not among the actions, because it has places of its own
	actions       []action
	// tools are the game's own buttons. A small panel shows them in the place of actions that are routine.
	tools   []action
	routine bool
}

// An action is a button. One with nothing to do is disabled.
type action struct {
	label      string
	do         func()
	importance widget.Importance
	binds      bool // the panel ignores a press that comes just after it has appeared
}

func plain(label string, do func()) action { return action{label: label, do: do} }

func primary(label string, do func()) action {
	return action{label: label, do: do, importance: widget.HighImportance}
}

// binding marks an action that may appear by itself, and that one press makes final.
func (a action) binding() action {
	a.binds = true
	return a
}

func (a action) onlyIf(enabled bool) action {
	if !enabled {
		a.do = nil
	}
	return a
}

func (a action) dress(b *look.Button) *look.Button {
	b.OnTapped = a.do
	if b.Text != a.label || b.Importance != a.importance {
		b.Text, b.Importance = a.label, a.importance
		b.Refresh()
	}
	if a.do == nil {
		b.Disable()
	} else {
		b.Enable()
	}
	return b
}

func buttons(actions ...action) (objects []fyne.CanvasObject) {
	for _, a := range actions {
		objects = append(objects, a.dress(look.NewButton("", nil)))
	}
	return objects
}

// opponentNotice is a challenge that waits for an answer, or else the search in progress.
func (s *shell) opponentNotice() (notice, bool) {
	switch {
	case len(s.challenges) > 0:
		c := s.challenges[0]
		name := lockstep.Label(c.Name, c.Invite.Host)
		answer := func(accept bool) {
			c.Answer(accept)
			s.challenges = slices.DeleteFunc(s.challenges, func(other *app.Challenge) bool { return other == c })
			s.refresh()
			if accept {
				s.join(name, c.Invite, &c.Conditions)
			}
		}
		return notice{
			title: name + " challenges you", detail: app.SeatWords(c.Conditions, c.Computer),
			offer: offer{fmt.Sprintf("%p", c), func() { answer(true) }}, actions: []action{plain("Decline", func() { answer(false) })},
		}, true
	case s.search != nil:
		return notice{detail: s.search.words, actions: []action{plain("Cancel", func() {
			s.cancelSearch()
			s.refresh()
		})}}, true
	}
	return notice{}, false
}

func (s *shell) showNotices() {
	var all []notice
	if s.problem != nil {
		all = append(all, notice{detail: sentence(s.problem), alarming: true, actions: []action{plain("OK", func() {
			s.problem = nil
			s.showNotices()
		})}})
	}
	opponent, ok := s.opponentNotice()
	if ok {
		all = append(all, opponent)
	}
	var cards []item
	if n, due := s.summons(); due {
		cards = append(cards, s.summonsItem(n))
	}
	for _, n := range all {
		cards = append(cards, item{n.title + n.detail + n.offer.subject, func() fyne.CanvasObject {
			if n.offer.subject != "" {
				return challengeCard(n, s.accept)
			}
			return noticeCard(n)
		}})
	}
	s.accept.show(opponent.offer, func() {
		look.SetVisible(s.notices, cards != nil)
		if s.noticeList.showItems(cards) {
			s.layOutNotices()
		}
		s.main.Layout.Layout(s.main.Objects, s.main.Size())
	})
}

func (s *shell) layOutNotices() {
	s.notices.Refresh()
	s.main.Layout.Layout(s.main.Objects, s.main.Size())
}

// cardPlaces is how many places Accept has in a card, to the left of the other answers.
const cardPlaces = 2

// challengeCard has the other answers on the right, where every other card has its button.
func challengeCard(n notice, accept *acceptButton) fyne.CanvasObject {
	const widest, gap = 140, 6
	others := look.Flow(buttons(n.actions...)...)
	answers := look.Custom(others.MinSize, func(size fyne.Size) {
		free, width := region{0, 0, size.Width, size.Height}, whole(min(widest, (size.Width-cardPlaces*gap)/(cardPlaces+1)))
		free.right(width, gap).holds(others)
		for range accept.place + 1 {
			free.right(width, gap).holds(accept.Button)
		}
	}, accept.Button, others)
	return look.Card(look.Caption(n.title, n.detail), answers)
}

func noticeCard(n notice) fyne.CanvasObject {
	if n.title != "" {
		return rowCard(n.title, n.detail, n.actions...)
	}
	text := look.Body(n.detail).Lines(8)
	if n.alarming {
		text.Colour = theme.ColorNameError
	}
	return look.Card(look.Row(text, buttons(n.actions...)...))
}
