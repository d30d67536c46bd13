package window

import (
	"cmp"
	"time"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/window/internal/flickboard"
)

// takeDraft keeps the formation in hand for as long as the match wants it.
func (f *flickField) takeDraft() {
	m := f.match
	if m.table == nil {
		return
	}
	if draft := m.table.Draft(m.view, f.draft); draft != f.draft {
		f.draft = draft
		f.startDeadline()
	}
}

func (f *flickField) stopDeadline() {
	if f.deadline != nil {
		f.deadline.Stop()
	}
}

func (f *flickField) startDeadline() {
	f.stopDeadline()
	if draft := f.draft; draft != nil && draft.Limited() {
		f.deadline = f.match.shell.after(f.match.ctx, draft.Left(), func() {
			if f.draft == draft {
				f.match.browse(len(f.match.line))
				f.done()
			}
		})
	}
}

func (f *flickField) countdown(side engine.Side) (time.Duration, bool) {
	if f.draft == nil || f.draft.Side() != side || !f.draft.Limited() {
		return 0, false
	}
	return f.draft.Left(), true
}

// addSetup puts the person's own unrevealed army on the board, and says why a half is empty.
func (f *flickField) addSetup(state *flickboard.State) {
	m := f.match
	side := m.side()
	switch {
	case f.draft != nil && f.draft.Covered():
		state.Mover, state.Cover = engine.Nobody, side.Other().Title()+", look away"
		if f.openSetup() {
			state.Cover = side.Title() + " arranges"
		}
		return
	case f.draft != nil:
		state.Army = new(f.draft.Formation)
	case !m.sharedDevice() && !m.watching():
		if chosen, err := flick.ParseFormation(side, string(m.view.Lanes[0].Chosen[side])); err == nil {
			state.Army = &chosen
		}
	}
	for owner := range engine.Nobody {
		state.Captions[owner] = owner.Title() + "'s army is hidden"
		if f.openSetup() {
			state.Captions[owner] = owner.Title() + " arranges " + [...]string{"first", "next"}[owner]
		}
	}
}

func (f *flickField) openSetup() bool {
	return f.match.view.Terms.Conditions.Options["setup"] == "open"
}

func (f *flickField) ready() {
	f.draft.Ready()
	f.startDeadline()
	f.match.show()
}

func (f *flickField) shift(from, to flick.Square) {
	f.match.shell.report(f.draft.Shift(from, to))
	f.match.show()
}

func (f *flickField) shuffle() {
	f.draft.Shuffle()
	f.match.show()
}

func (f *flickField) done() { f.match.move(f.draft.Action()) }

func (f *flickField) amendSetup(n *notice) {
	m := f.match
	switch {
	case f.draft != nil && f.draft.Covered():
		n.title, n.detail = "Pass the device to "+f.draft.Side().Title(), "The board stays covered until you are ready."
		n.actions = append([]action{primary("Ready", f.ready)}, n.actions...)
	case f.draft != nil:
		n.title = "Arrange your army: " + cmp.Or(f.draft.Name(), "your own")
		if m.sharedDevice() {
			n.title = f.draft.Side().Title() + " arranges: " + cmp.Or(f.draft.Name(), "own setup")
		}
		n.detail = cmp.Or(n.detail, f.selectionWords(), "Drag pieces to empty squares of your half.")
		n.actions = append([]action{plain("Shuffle", f.shuffle), primary("Done placing", f.done)}, n.actions...)
	case m.view.Levelled || m.view.Lanes[0].Chosen[m.side()] != "":
		n.title = "Waiting for " + m.side().Other().Title() + "'s army"
	}
}
