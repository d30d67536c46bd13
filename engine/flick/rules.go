// Package flick holds the rules of flick chess, in which pieces are discs that are shot across the board.
// It knows nothing of matches, clocks or screens.
package flick

import (
	"strings"

	"rookery/engine"
)

// The reasons for which a game ends.
const (
	KingFell      engine.Reason = "king_fell"
	BothKingsFell engine.Reason = "both_kings_fell"
	TwelveTurns   engine.Reason = "twelve_turns"
)

// The versions of the rules.
const (
	// Unguarded adds up all the blows that a shot lands on a king, whatever they came through.
	Unguarded engine.RulesVersion = 1 + iota
	// Guarded counts only the hardest, and lets his bodyguards soften it. A shot's pause includes its wind-up.
	Guarded
)

// Rules is one version of the game. Its option "setup" is "hidden" or "open".
type Rules struct{ Version engine.RulesVersion }

// Start gives the game's one lane. With a position, there is no setup.
func (r Rules) Start(setup engine.Setup) ([]engine.Game, error) {
	g := &Game{version: r.Version, life: [2]Life{FullLife, FullLife}}
	var err error
	switch {
	case strings.Contains(setup.Position, "@"):
		err = g.readPosition(setup.Position)
	case setup.Position != "":
		err = g.readFEN(setup.Position)
	case setup.Options["setup"] == "open":
		g.arranging = true
	default:
		g.arranging, g.hidden, g.turn = true, true, engine.TurnBoth
	}
	if err != nil {
		return nil, err
	}
	return []engine.Game{g}, nil
}

// Combine is the outcome of the one lane.
func (Rules) Combine(lanes []engine.Outcome) engine.Outcome { return lanes[0] }
