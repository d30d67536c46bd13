package engine

// A Level is a computer player's strength. Level 0 plays at random.
type Level uint8

// MaxLevel is the strongest level.
const MaxLevel Level = 8

// A Brief tells a computer player how to choose an action. The same brief and state give the same
// action on every machine, unless Stop cuts the search short.
type Brief struct {
	Side  Side
	Level Level
	Seed  uint64
	// Only narrows the choice to some legal actions, if it has any.
	Only []Action
	// Depth and Nodes replace the level's limits where they are not 0, in a game that is searched by plies.
	Depth int
	Nodes int64

	Stop   func() bool   // polled while searching; may be nil
	Report func(Thought) // called whenever the computer has looked further; may be nil
}

// A Score is an advantage in hundredths of a pawn. In every game, 400 means odds of about ten to one.
type Score int32

// Won is the score of a game that is won on the spot. Each ply that a forced win takes makes it one less.
const Won Score = 1 << 20

// Forced gives the number of plies in which the game is won or lost, if the score says that it is.
func (s Score) Forced() (plies int, forced bool) {
	plies = int(Won - max(s, -s))
	return plies, plies < int(Won/2)
}

// Before is the score as the other side sees it, one ply earlier.
func (s Score) Before() Score {
	if _, forced := s.Forced(); forced {
		return min(max(s, -1), 1) - s
	}
	return -s
}

// Final scores a game that is over, for a side.
func Final(ending Outcome, side Side) Score {
	switch ending.Winner {
	case side:
		return Won
	case Nobody:
		return 0
	default:
		return -Won
	}
}

// A Thought is what a computer player makes of a state so far.
type Thought struct {
	Score Score    // for the brief's side
	Line  []Action // the best action, and the play that it expects to follow
	Depth int
	Nodes int64
}

// Rating is a rough one in standard chess, or 0 for level 0. docs/dev/computer.md says how it was measured.
func (l Level) Rating() int {
	return [...]int{0, 400, 900, 1200, 1500, 1700, 2100, 2400, 2700}[min(l, MaxLevel)]
}
