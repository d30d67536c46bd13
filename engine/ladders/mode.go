package ladders

import "rookery/engine"

// A Mode is one of the five games. Its String is its name in the catalogue.
type Mode uint8

// The modes.
const (
	Escape Mode = iota
	Hunt
	Siege
	Flag
	Classic
)

func (m Mode) String() string { return [...]string{"escape", "hunt", "siege", "flag", "classic5"}[m] }

// The ways in which only these games end.
const (
	KingKilled   engine.Reason = "king_killed"
	GateReached  engine.Reason = "gate"
	KeepHeld     engine.Reason = "keep"
	FlagCaptured engine.Reason = "flag"
	ThreeBoards  engine.Reason = "three_boards"
	BoardsSplit  engine.Reason = "boards_split"
)

// SiegeTurns is at the start of how many turns in a row a side must hold the keep.
const SiegeTurns = 3

const (
	boardsToWin = 3
	// gateDistance is the least number of king steps from a side's last ladder to its gate.
	gateDistance = 5
	// lateAfter is after how many plies the late pickups appear.
	lateAfter = 6
)
