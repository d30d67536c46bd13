package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
)

// An eventLog collects what an action did. A search passes none.
type eventLog []engine.Event

// emit is generic so that nothing is allocated when nobody listens.
func emit[E engine.Event](log *eventLog, event E) {
	if log != nil {
		*log = append(*log, event)
	}
}

// The events, in the order in which they happen within a step.
type (
	// Slide is a piece going from one square of a floor to another, which may be a ladder.
	Slide struct{ From, To Square }
	// Climb is a piece going from a ladder to an exit beside the arrival ladder.
	Climb struct{ Arrival, Exit Square }
	// Beam is a shot, to the last square that it covers.
	Beam struct {
		From, To Square
		Kind     Pickup
	}
	// Bombing is an airstrike.
	Bombing struct{ Floor Floor }
	// Drive is one tank's route, from the caller's square.
	Drive struct{ Route []Square }
	// Muster is a summoned piece appearing.
	Muster struct {
		At    Square
		Piece chess.Piece
	}
	// Unlock is a floor being entered for the first time.
	Unlock struct{ Floor Floor }
	// Death is a piece leaving the board. A flag that it carried goes home.
	Death struct {
		At      Square
		Piece   chess.Piece
		Carrier bool
	}
	// Wound is a hit that a king survives.
	Wound struct {
		At       Square
		Side     engine.Side
		Shielded bool
	}
	// Loot is a piece taking its victim's laser.
	Loot struct{ Laser Laser }
	// Collect is a pickup being taken.
	Collect struct {
		At   Square
		Side engine.Side
		Kind Pickup
	}
	// Seize is the flag being taken from its home.
	Seize struct{ At Square }
	// Appear is a late pickup arriving.
	Appear struct {
		At   Square
		Kind Pickup
	}
	// Reveal is the draw of a mystery laser's type.
	Reveal struct{ Kind Pickup }
)

// Cue is the sound of a move.
func (Slide) Cue() engine.Cue { return engine.CueMove }

// Cue is the sound of a move.
func (Climb) Cue() engine.Cue { return engine.CueMove }

// Cue is the sound of a capture.
func (Beam) Cue() engine.Cue { return engine.CueCapture }

// Cue is the sound of an explosion.
func (Bombing) Cue() engine.Cue { return engine.CueBlast }

// Cue is the sound of an explosion.
func (Drive) Cue() engine.Cue { return engine.CueBlast }

// Cue is the sound of a move.
func (Muster) Cue() engine.Cue { return engine.CueMove }

// Cue is the sound of a move.
func (Unlock) Cue() engine.Cue { return engine.CueMove }

// Cue is the sound of a capture.
func (Death) Cue() engine.Cue { return engine.CueCapture }

// Cue is the sound of a check.
func (Wound) Cue() engine.Cue { return engine.CueCheck }

// Cue is the sound of a capture.
func (Loot) Cue() engine.Cue { return engine.CueCapture }

// Cue is the sound of a move.
func (Collect) Cue() engine.Cue { return engine.CueMove }

// Cue is the sound of a check.
func (Seize) Cue() engine.Cue { return engine.CueCheck }

// Cue is the sound of a move.
func (Appear) Cue() engine.Cue { return engine.CueMove }

// Cue is the sound of a move.
func (Reveal) Cue() engine.Cue { return engine.CueMove }
