package window

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/board"
)

// A field ties one kind of game's board to the match screen.
type field interface {
	object() fyne.CanvasObject
	// overlay is nil, or something that lies over the panel while it is visible.
	overlay() fyne.CanvasObject
	// rack is nil, or the five floors, which go beside the board.
	rack() fyne.CanvasObject
	// pockets gives none, or the near one and the far one.
	pockets() []*board.Pocket
	// show is called before the screen's shown ply changes to this one.
	show(*lockstep.Ply)
	// acted tells of a new ply before it is shown, and caughtUp that all new ones have been.
	acted(*lockstep.Ply)
	caughtUp()
	tookBack()
	// replay shows once more how the shown ply came about.
	replay(*lockstep.Ply)
	suggest(engine.Action)
	// face brings the place of a legal action into sight, without giving it away.
	face(lockstep.Lane, engine.Action)
	// Cancel drops whatever the player has begun.
	Cancel()
	close()

	// key reports whether the board took a key. keys lists those that it takes.
	key(fyne.KeyName) bool
	keys() [][2]string

	// suspense reports that a new ply is still playing out, so that its result must not be told.
	suspense() bool
	// alert follows the words that say whose move it is.
	alert() string
	amend(*notice)
	standing(engine.Side) standing
	countdown(engine.Side) (left time.Duration, counting bool)
	// tick tells that a running clock shows another time.
	tick()
}

func newField(m *matchScreen) field {
	switch m.view.Terms.Conditions.Game {
	case "flick":
		return newFlickField(m)
	case "tavreli":
		return newTowerField(m)
	}
	if m.hasLayouts() {
		return newLadderField(m)
	}
	return newChessField(m)
}

// mover is the side for which the person may act on the board now, or Nobody.
func (m *matchScreen) mover() engine.Side { return m.moverIn(m.lane) }

func (m *matchScreen) moverIn(lane lockstep.Lane) engine.Side {
	if m.study != nil {
		return m.study.mover(lane)
	}
	if m.underWay() && (lane != m.lane || m.cursor == following) && slices.Contains(app.Waiting(m.view, m.table.Speaker(m.view, lane)), lane) {
		return m.table.Speaker(m.view, lane)
	}
	return engine.Nobody
}

// waiting lists the lanes in which the person may act.
func (m *matchScreen) waiting() (lanes []lockstep.Lane) {
	for lane := range lockstep.Lane(len(m.view.Lanes)) {
		if m.moverIn(lane) != engine.Nobody {
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

func (m *matchScreen) hasLayouts() bool { return m.entry().Audit != nil }

// playing reports that the person has a seat in a match that is under way, and is not browsing.
func (m *matchScreen) playing() bool {
	return m.underWay() && m.view.Started() && m.cursor == following && m.side() != engine.Nobody
}
