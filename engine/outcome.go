package engine

// A Reason says why a game ended, or why a draw may be claimed.
type Reason string

// Reasons that several games share.
const (
	Checkmate        Reason = "checkmate"
	Stalemate        Reason = "stalemate"
	DeadPosition     Reason = "dead_position"
	Threefold        Reason = "threefold"
	Fivefold         Reason = "fivefold"
	FiftyMoves       Reason = "fifty"
	SeventyFiveMoves Reason = "seventyfive"
	Timeout          Reason = "timeout"
	TimeoutDraw      Reason = "timeout_cannot_win"
)

// Reasons from the chess variants.
const (
	NoPieces    Reason = "no_pieces"
	Explosion   Reason = "explosion"
	HordeTaken  Reason = "horde_taken"
	HillReached Reason = "hill"
	RaceWon     Reason = "race"
	RaceTied    Reason = "race_tied"
	ThirdCheck  Reason = "three_checks"
)

// An Outcome is how a game ended. The zero value means that it goes on.
type Outcome struct {
	Winner Side
	Reason Reason
}

// Win is the outcome in which the side wins.
func Win(s Side, why Reason) Outcome { return Outcome{s, why} }

// Draw is the outcome in which nobody wins.
func Draw(why Reason) Outcome { return Outcome{Nobody, why} }

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Reason != "" }
