package bot

import "rookery/engine/internal/board"

// A Weight is what the command tune fits.
type Weight = weight

// Weights are one side's in one variant.
type Weights = weights

// Fitted has the weights of weights.go, by their names there.
func Fitted() map[string]*Weights {
	return map[string]*Weights{
		"antichess": &antichess, "atomic": &atomic, "crazyhouse": &crazyhouse, "hordeWhite": &hordeWhite,
		"hordeBlack": &hordeBlack, "kingOfTheHill": &kingOfTheHill, "racingKings": &racingKings, "threeCheck": &threeCheck,
	}
}

// Uses lists the weights that each side's evaluation sums, if Recording is on. Linear says that the score is that sum.
func Uses(p *board.Position) (uses [2][]Use, linear bool) {
	sum := evaluate(p, &[2]sideEval{{uses: &uses[0]}, {uses: &uses[1]}})
	return uses, adjustForEnding(p, sum) == sum
}

// Phase is how much of a full board is left.
func Phase(p *board.Position) (left, full int32) { return phase(p), fullBoard }

// IsQuiet reports a move that answers no threat and takes nothing.
func IsQuiet(p *board.Position, m board.Move) bool { return !threatened(p) && gain(p, m) == 0 }
