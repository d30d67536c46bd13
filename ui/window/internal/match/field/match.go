package field

import (
	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/formation"
	"rookery/ui/internal/home"
	"rookery/ui/internal/sandbox"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/match/cursor"
	"rookery/ui/window/internal/match/panel"
	"rookery/ui/window/internal/sound"
	"rookery/ui/window/internal/thread"
)

// A Seat is the part that the person at the window has in what the screen shows.
type Seat struct {
	Side   engine.Side // for which the buttons act in the lane on the board, or Nobody
	Humans [2]bool     // the sides that people here play

	UnderWay bool // a match is being played, here or elsewhere
	Online   bool // it is, or was, this home's own, against another device
	Watching bool // it is between two others
	Shared   bool // two people play on this device
	Study    bool // the board is played outside any match

	// Draft gives the army that Side has to arrange. It writes to the disk.
	Draft func(lockstep.View, *formation.Draft) *formation.Draft
}

// A Screen is what a board asks of the match screen.
type Screen interface {
	Seat() Seat
	// MoverIn is the side for which the person may act in a lane now, or Nobody.
	MoverIn(lockstep.Lane) engine.Side
	// Act plays an action that was chosen with a ply in sight. The board is drawn again, or cancelled, when that is done.
	Act(lane lockstep.Lane, after *lockstep.Ply, action engine.Action)
	Show()
	// ShowAround shows all but the board.
	ShowAround()
	ShowPanel()
}

// A Match is what a board is given.
type Match struct {
	*cursor.Cursor
	Screen
	Banner   *panel.Banner
	Thread   *thread.Thread
	Dialogs  dialogs.Dialogs
	Sound    sound.Speaker
	Settings func() home.Settings
}

// Mover is MoverIn for the lane on the board.
func (m Match) Mover() engine.Side { return m.MoverIn(m.Lane) }

// Move is Act for the ply in sight.
func (m Match) Move(action engine.Action) { m.Act(m.Lane, m.Shown, action) }

// Playing reports that the person has a side in a match that is under way, and is not browsing.
func (m Match) Playing() bool {
	seat := m.Seat()
	return seat.UnderWay && m.View.Started() && m.Following() && seat.Side != engine.Nobody
}

// Premover is the side that may queue moves while it waits, or Nobody.
func (m Match) Premover() engine.Side {
	if seat := m.Seat(); m.Playing() && !seat.Shared {
		return seat.Side
	}
	return engine.Nobody
}

// UpsideDown reports that the far side's pieces face somebody who sits there.
func (m Match) UpsideDown() bool { return m.Settings().UpsideDown && m.Seat().Shared }

// OnClock reports that a person here has a clock running in a lane.
func (s Seat) OnClock(lane lockstep.LaneView) bool {
	return s.UnderWay && lane.Running != engine.Nobody && s.Humans[lane.Running]
}

// Own is the side that is spoken to as "you", or Nobody.
func (s Seat) Own() engine.Side {
	for side := range engine.Nobody {
		if s.Humans[side] && !s.Humans[side.Other()] {
			return side
		}
	}
	return engine.Nobody
}

// Told says what the action that led to a ply did, with any chance turn that followed it.
func Told(ply *lockstep.Ply, settings home.Settings) string {
	action := sandbox.ActionOf(ply)
	told := boardwords.Told(action, settings.ChessNames)
	if action != ply {
		return boardwords.Sentences(told, boardwords.Told(ply, settings.ChessNames))
	}
	return told
}
