package window

import (
	"rookery/engine"
	"rookery/lockstep"
)

// A study lets the person play on the match screen's board outside any match: a review, a lesson or a diagram.
type study interface {
	// tip ends the line of the lane on the board.
	tip() *lockstep.Ply
	// mover is the side for which the person may act in a lane, or Nobody.
	mover(lockstep.Lane) engine.Side
	act(lockstep.Lane, engine.Action) error
	notice() notice
	title() string
}

// tip ends the line that the person can step through.
func (m *matchScreen) tip() *lockstep.Ply {
	if m.study != nil {
		return m.study.tip()
	}
	return m.head().Ply
}

// act plays an action that was chosen with a ply in sight.
func (m *matchScreen) act(lane lockstep.Lane, after *lockstep.Ply, action engine.Action) {
	if m.study == nil {
		m.settle(m.table.Do(m.table.Speaker(m.view, lane), lockstep.Act{Lane: lane, Action: action, After: after}))
		return
	}
	m.clearBanner()
	if err := m.study.act(lane, action); err != nil {
		m.field.Cancel()
		m.warn(err)
	}
}

// suggestWhenKnown shows an action that takes thought to find, unless the board has changed by then.
func (m *matchScreen) suggestWhenKnown(find func() (engine.Action, error)) {
	ply := m.shown
	m.shell.background(func() func() {
		action, err := find()
		return func() {
			if err == nil && m.shown == ply && m.ctx.Err() == nil {
				m.field.suggest(action)
			}
		}
	})
}
