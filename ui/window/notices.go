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
	subject       string // tells apart notices that read alike
	alarming      bool
	stressed      bool // the detail matters as much as the title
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
}

func plain(label string, do func()) action   { return action{label, do, widget.MediumImportance} }
func primary(label string, do func()) action { return action{label, do, widget.HighImportance} }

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
			if s.refresh(); accept {
				s.join(name, c.Invite, &c.Conditions)
			}
		}
		return notice{title: name + " challenges you", detail: app.SeatWords(c.Conditions, c.Computer), subject: fmt.Sprintf("%p", c), actions: []action{
			primary("Accept", func() { answer(true) }), plain("Decline", func() { answer(false) }),
		}}, true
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
	if n, ok := s.opponentNotice(); ok {
		all = append(all, n)
	} else if n, ok := s.dueNotice(); ok && s.tabs.current != tourneyTab {
		all = append(all, n)
	}
	look.SetVisible(s.notices, all != nil)
	if s.noticeList.show(len(all), func(i int) string { return all[i].title + all[i].detail + all[i].subject }, func(i int) fyne.CanvasObject { return noticeCard(all[i]) }) {
		s.notices.Refresh()
	}
	s.main.Layout.Layout(s.main.Objects, s.main.Size())
}

func noticeCard(n notice) fyne.CanvasObject {
	if n.title != "" {
		return look.Card(look.Caption(n.title, n.detail), look.Flow(buttons(n.actions...)...))
	}
	text := look.Body(n.detail).Lines(8)
	if n.alarming {
		text.Colour = theme.ColorNameError
	}
	return look.Card(look.Row(text, buttons(n.actions...)...))
}
