// Package helpmate proves that a side cannot checkmate in standard chess or Chess960, even with the
// other's help. It decides by material, by where the pieces can ever get, and by trying every line.
// It knows nothing of clocks, move counters or repetition.
//
// Its answers are part of the rules: they are the same on every processor, and a change to a limit
// or a method here needs a new rules version.
package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// An Effort says how hard to look for a proof.
type Effort uint8

const (
	// Quick is cheap enough for every move: material, locked positions and short forced lines.
	Quick Effort = iota
	// Deep finds all that Quick does, and also visits every position that can arise, if they are few.
	Deep
)

// Impossible reports that no sequence of legal moves lets the side checkmate.
// It may miss such a case, but never invents one. A side that has already mated can mate.
func Impossible(p *board.Position, winner engine.Side, effort Effort) bool {
	return p.LacksMaterial(winner) || forcedLinesFail(p, winner) || effort == Deep && allLinesFail(p, winner)
}

// Dead reports that neither side can checkmate, as far as the effort Quick can tell.
func Dead(p *board.Position) bool {
	return Impossible(p, engine.White, Quick) && Impossible(p, engine.Black, Quick)
}
