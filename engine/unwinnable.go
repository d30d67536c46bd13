package engine

// An Unwinnable game can tell that a side has no way left to win, and ends once neither has.
type Unwinnable interface {
	CannotWin(Side) bool
	// PlayingOn is the same state, but not ended for that reason.
	PlayingOn() Game
}
