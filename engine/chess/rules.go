// Package chess plays standard chess and the variants on one ordinary board: a position with its past,
// the draws, the computer player, and a view for screens. It knows nothing of matches or clocks.
package chess

import (
	"cmp"
	"encoding/binary"
	"strconv"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// A Variant is one of the chess games. Its String is its name in the catalogue.
type Variant = board.Variant

// The variants.
const (
	Standard      = board.Standard
	Chess960      = board.Chess960
	Antichess     = board.Antichess
	Atomic        = board.Atomic
	Crazyhouse    = board.Crazyhouse
	Horde         = board.Horde
	KingOfTheHill = board.KingOfTheHill
	RacingKings   = board.RacingKings
	ThreeCheck    = board.ThreeCheck
)

// Rules is version 1 of a variant. Chess960 has the option "position", which is 0 to 959, or "random".
type Rules struct{ Variant Variant }

// Start gives the game's one lane. The setup's position, if any, is a FEN.
func (r Rules) Start(setup engine.Setup) ([]engine.Game, error) {
	fen := r.Variant.StartFEN()
	if r.Variant == Chess960 {
		number := binary.BigEndian.Uint64(setup.Seed[:]) % 960
		if text := setup.Options["position"]; text != "" && text != "random" {
			var err error
			if number, err = strconv.ParseUint(text, 10, 16); err != nil || number >= 960 {
				return nil, message.Errorf("position %q is not random or a number from 0 to 959", text)
			}
		}
		fen = board.Chess960FEN(int(number))
	}
	position, err := board.ParseFEN(r.Variant, cmp.Or(setup.Position, fen))
	if err != nil {
		return nil, err
	}
	return []engine.Game{newGame(position, nil, false)}, nil
}

// Pasted gives the FEN that a person means by a FEN or an EPD line. Start reads stored games too, so it takes rights to
// castle as they are written.
func (r Rules) Pasted(text string) string {
	return board.WithoutLeftoverRights(r.Variant, board.PlainFEN(text))
}

// Recount starts a game that was played elsewhere, and so may go on past an automatic draw.
func (r Rules) Recount(fen string) (*Game, error) {
	position, err := board.ParseFEN(r.Variant, fen)
	if err != nil {
		return nil, err
	}
	return newGame(position, nil, true), nil
}

// Combine is the outcome of the one lane.
func (Rules) Combine(lanes []engine.Outcome) engine.Outcome { return lanes[0] }
