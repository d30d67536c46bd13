// Package chess holds the rules of standard chess and of the variants played on one ordinary board.
// It knows nothing of matches, clocks or screens.
package chess

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// A variant says how one game differs from standard chess. Its hooks run once a position, never once a square.
type variant interface {
	// tag opens the state bytes, so that no two games or rules versions share a state hash.
	tag() string
	startFEN(engine.Setup) (string, error)
	kingTakesRook() bool
	// ending is the outcome that the position alone decides.
	ending(p *board.Position, canMove bool) engine.Outcome
	// cannotWin must never be true of a side that can win.
	cannotWin(*board.Position, engine.Side) bool
}

// Rules is one version of one chess game.
type Rules struct{ variant variant }

// Standard is version 1 of standard chess.
func Standard() Rules { return Rules{standard{}} }

// Chess960 is version 1 of Chess960. Its option "position" is 0 to 959, or "random".
func Chess960() Rules { return Rules{chess960{}} }

// Start gives the game's one lane. The setup's position, if any, is a FEN.
func (r Rules) Start(setup engine.Setup) ([]engine.Game, error) {
	fen := setup.Position
	if fen == "" {
		var err error
		if fen, err = r.variant.startFEN(setup); err != nil {
			return nil, err
		}
	}
	position, err := board.ParseFEN(fen)
	if err != nil {
		return nil, err
	}
	return []engine.Game{newGame(r.variant, position, nil)}, nil
}

// Combine is the outcome of the one lane.
func (Rules) Combine(lanes []engine.Outcome) engine.Outcome { return lanes[0] }
