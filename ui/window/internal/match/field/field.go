// Package field is what the match screen and a game's board know of each other. It names no game.
package field

import (
	"time"

	"rookery/ui/internal/boardwords"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/sound"
)

// A Field ties one family's board to the match screen. The interfaces that follow are for what only some boards have.
type Field interface {
	Plane
	Object() fyne.CanvasObject
	// Draw is called before the cursor's Shown changes to this ply.
	Draw(*lockstep.Ply)
	// Acted tells of a new ply before it is drawn.
	Acted(*lockstep.Ply)
	Suggest(engine.Action)
	// Cancel drops whatever the player has begun.
	Cancel()
	// Alert is what the mover must know, such as a check. It is empty if there is nothing.
	Alert() string
	Tally(engine.Side) Tally
	// Keys lists the board's own keys and gestures, each with what it does.
	Keys() [][2]string
}

// A Plane tells where things are on a board, for drawing over it. Places are from the board's top left corner.
type Plane interface {
	// SquareAt gives a name that CentreOf takes, or none off the board.
	SquareAt(fyne.Position) string
	CentreOf(square string) (_ fyne.Position, inSight bool)
	// WayOf gives the ends of an action's arrow.
	WayOf(action *lockstep.Ply) (from, to fyne.Position, inSight bool)
	// HandOverArrows has each that is drawn with the right button given to keep, until it is called with nil.
	HandOverArrows(keep func(from, to fyne.Position, held fyne.KeyModifier))
}

// A Tally is how a side is doing: the pieces that it has won, and a few words, which may follow pictures.
type Tally struct {
	Won   []art.Figure
	Signs boardwords.Signs
	Words string
}

// A Keyboard takes keys of its own.
type Keyboard interface {
	// TakeKey reports whether it did.
	TakeKey(fyne.KeyName) bool
}

// An Amender has things of its own to say and offer on the panel.
type Amender interface{ Amend(*notice.Notice) }

// A Premover lets the player queue moves.
type Premover interface {
	// PlayPremoves is called once all new plies have been drawn.
	PlayPremoves()
}

// A Replayer can show once more how the ply in sight came about.
type Replayer interface{ Replay(*lockstep.Ply) }

// An Animated board takes time to play a ply out.
type Animated interface {
	// Suspense reports that a new ply is still playing out, so that its result must not be told.
	Suspense() bool
	// Halt ends what is playing, and forgets what waits to be played.
	Halt()
}

// A Countdown gives a side a time of its own, in the place of its clock.
type Countdown interface {
	Countdown(engine.Side) (left time.Duration, counting bool)
}

// Floors is a board that shows one of several floors, and all of them in a rack beside it.
type Floors interface {
	RackObject() fyne.CanvasObject
	// Reveal brings the place of a legal action into sight, without giving it away.
	Reveal(lockstep.Lane, engine.Action)
	// Tick tells that a running clock shows another time.
	Tick()
}

// Pocketed is a board whose players may hold pieces in hand.
type Pocketed interface {
	// PocketRows gives none, or the near one and the far one.
	PocketRows() []Pocket
}

// A Pocket is the pieces that one player holds.
type Pocket interface {
	fyne.CanvasObject
	SetCompact(bool)
}

// A Selector can show where the piece on a square, such as e4, may go.
type Selector interface{ ShowReach(square string) }

// InSuspense is false for a board that is not Animated.
func InSuspense(f Field) bool {
	animated, is := f.(Animated)
	return is && animated.Suspense()
}

// Halt does nothing to a board that is not Animated.
func Halt(f Field) {
	if animated, is := f.(Animated); is {
		animated.Halt()
	}
}

// Reveal does nothing to a board with no Floors, which is in sight all over.
func Reveal(f Field, lane lockstep.Lane, action engine.Action) {
	if floors, has := f.(Floors); has {
		floors.Reveal(lane, action)
	}
}

// SoundOf is that of the loudest thing in a step.
func SoundOf(step engine.Step) sound.Sound {
	var cue engine.Cue
	for _, event := range step.Events {
		cue = max(cue, event.Cue())
	}
	return map[engine.Cue]sound.Sound{
		engine.CueMove: sound.Move, engine.CueCapture: sound.Capture,
		engine.CueCheck: sound.Check, engine.CueBlast: sound.Blast,
	}[cue]
}
