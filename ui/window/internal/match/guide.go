package match

import (
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/lockstep"
)

// A Guide is a Source whose plies branch. It keeps the place in them itself, and has parts of its own beside the board.
type Guide interface {
	// Place is the index of the ply to be shown, in the line that Tip ends.
	Place() int
	// Visit tells that the person has browsed to a ply of that line.
	Visit(*lockstep.Ply)
	// ShowBeside brings its own parts up to date.
	ShowBeside()
	// Attend tells whether anybody looks at the window.
	Attend(looking bool)

	Clock(engine.Side) (left time.Duration, timed bool)
	PGN() (string, error)

	// Keys lists those that TakeKey and TakeRune take.
	Keys() [][2]string
	TakeKey(fyne.KeyName)
	TakeRune(rune)
}

// Attend tells the screen whether anybody looks at the window.
func (s *Screen) Attend(looking bool) {
	if guide, is := s.Source.(Guide); is {
		guide.Attend(looking)
	}
}
