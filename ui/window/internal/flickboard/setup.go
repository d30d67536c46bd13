package flickboard

import (
	"cmp"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/formation"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/notice"
)

// A setup is the army that the person is arranging. Each change is stored, so it is made in the background.
type setup struct {
	match field.Match
	side  engine.Side // who has to arrange, or Nobody
	// stored is touched only in the background, and draft is its latest copy. Both are nil until the first comes.
	stored, draft *formation.Draft
	deadline      *time.Timer
}

// follow keeps a draft in hand for as long as the match wants it.
func (s *setup) follow() {
	m, seat := s.match, s.match.Seat()
	side, view := seat.Side, m.View
	if seat.Study {
		side = m.Mover()
	}
	if side == engine.Nobody || seat.Draft == nil || gameOf(m.Head().Ply).SetupTime() == 0 ||
		!seat.Study && (!seat.UnderWay || !m.Head().CanAct[side]) {
		side = engine.Nobody
	}
	if side == s.side {
		return
	}
	s.side, s.stored = side, nil
	s.take(nil)
	if side == engine.Nobody {
		return
	}
	m.Thread.InOrder(func() func() {
		stored := seat.Draft(view, nil)
		draft := *stored
		return func() {
			if s.side == side {
				s.stored = stored
				s.take(&draft)
				m.Show()
			}
		}
	})
}

// take has a draft stand as it is when its time is up.
func (s *setup) take(draft *formation.Draft) {
	s.draft = draft
	if s.deadline != nil {
		s.deadline.Stop()
	}
	if draft == nil || !draft.Limited() {
		return
	}
	s.deadline = s.match.Thread.After(draft.Left(), func() {
		if s.draft == draft {
			s.match.Follow()
			s.match.Show()
			s.done()
		}
	})
}

func (s *setup) edit(change func(*formation.Draft)) {
	stored := s.stored
	s.match.Thread.InOrder(func() func() {
		change(stored)
		draft := *stored
		return func() {
			if s.stored == stored {
				s.take(&draft)
				s.match.Show()
			}
		}
	})
}

// shift moves the piece on the board at once, because it may have been dragged there.
func (s *setup) shift(from, to flick.Square) {
	moved, err := s.draft.Move(from, to)
	s.match.Banner.Warn(err)
	if err == nil {
		s.draft.Formation = moved
		s.edit(func(d *formation.Draft) { _ = d.Shift(from, to) }) // the copy has taken the same move
	}
	s.match.Show()
}

// done comes after any change that is still on its way.
func (s *setup) done() {
	stored := s.stored
	s.match.Thread.InOrder(func() func() {
		action := stored.Action()
		return func() {
			if s.stored == stored {
				s.match.Move(action)
			}
		}
	})
}

// addTo puts the person's own unrevealed army on the board, and says why a half is empty.
func (s *setup) addTo(state *State) {
	m := s.match
	side := m.Seat().Side
	switch {
	case s.draft != nil && s.draft.Covered():
		state.Mover, state.Cover = engine.Nobody, words.Say("%s, look away", describe.Side(side.Other()))
		if s.isOpen() {
			state.Cover = words.Say("%s arranges", describe.Side(side))
		}
		return
	case s.draft != nil:
		state.Army = new(s.draft.Formation)
	case s.side != engine.Nobody, m.Seat().Study:
		// The draft is on its way, or there is none.
		state.Mover = engine.Nobody
	case !m.Seat().Shared && !m.Seat().Watching:
		if chosen, err := flick.ParseFormation(side, string(m.View.Lanes[0].Chosen[side])); err == nil {
			state.Army = &chosen
		}
	}
	for owner := range engine.Nobody {
		switch {
		case !s.isOpen():
			state.Captions[owner] = words.Say("%s's army is hidden", describe.Side(owner))
		case owner == engine.White:
			state.Captions[owner] = words.Say("%s arranges first", describe.Side(owner))
		default:
			state.Captions[owner] = words.Say("%s arranges next", describe.Side(owner))
		}
	}
}

func (s *setup) isOpen() bool { return !gameOf(s.match.Head().Ply).Hidden() }

func (s *setup) amend(n *notice.Notice, selection string) {
	m := s.match
	switch {
	case s.draft != nil && s.draft.Covered():
		n.Title = words.Say("Pass the device to %s", describe.Side(s.draft.Side()))
		n.Detail = words.Say("The board stays covered until you are ready.")
		n.Actions = append([]notice.Action{notice.Primary(words.Say("Ready"), func() { s.edit((*formation.Draft).Ready) })},
			n.Actions...)
	case s.draft != nil:
		name := words.Lookup(s.draft.Name())
		n.Title = words.Say("Arrange your army: %s", cmp.Or(name, words.Say("your own")))
		if m.Seat().Shared {
			n.Title = words.Say("%s arranges: %s", describe.Side(s.draft.Side()), cmp.Or(name, words.Say("own setup")))
		}
		n.Detail = cmp.Or(n.Detail, selection, words.Say("Drag pieces to empty squares of your half."))
		n.Actions = append([]notice.Action{
			notice.Plain(words.Say("Shuffle"), func() { s.edit((*formation.Draft).Shuffle) }),
			notice.Plain(words.Say("Undo"), func() { s.edit((*formation.Draft).Undo) }).OnlyIf(s.draft.CanUndo()),
			notice.Primary(words.Say("Done placing"), s.done),
		}, slices.DeleteFunc(n.Actions, func(a notice.Action) bool { return a.Spare })...)
	case s.side != engine.Nobody, m.Seat().Study:
	case m.View.Levelled || m.View.Lanes[0].Chosen[m.Seat().Side] != "":
		n.Title = words.Say("Waiting for %s's army", describe.Side(m.Seat().Side.Other()))
	}
}
