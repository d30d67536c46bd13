package engine

// A RulesVersion fixes a game's rules, layouts and state bytes for good.
type RulesVersion uint16

// Options holds a game's settings by name.
type Options map[string]string

// A Setup is everything that decides how a game starts.
type Setup struct {
	Options  Options
	Position string // in the game's own notation; empty for the usual start
	Seed     Seed
}

// Rules is one version of one game, as a match needs it.
type Rules interface {
	// Start gives the first state of each lane. Whether it fails does not depend on the seed.
	Start(Setup) ([]Game, error)
	// Combine gives the match's outcome from the outcome of each lane.
	Combine(lanes []Outcome) Outcome
}
