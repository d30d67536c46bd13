package draw

import (
	"fmt"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/ui/internal/boardwords"
)

func drawChess(g *chess.Game, from engine.Side) string {
	// Seen from Black, both files and ranks run the other way.
	turn := 7 * int(from&1)
	pieces := g.Pieces()
	var b strings.Builder
	for row := range 8 {
		rank := (7 - row) ^ turn
		fmt.Fprintf(&b, "\n %d ", rank+1)
		for column := range 8 {
			square, letter := chess.SquareAt(column^turn, rank), byte('.')
			if piece := pieces[square]; piece.Role != chess.NoRole {
				letter = piece.Letter()
			} else if g.IsGoal(square) {
				letter = '*'
			}
			fmt.Fprintf(&b, " %c", letter)
		}
	}
	b.WriteString("\n\n   ")
	for column := range 8 {
		fmt.Fprintf(&b, " %c", 'a'+(column^turn))
	}
	return b.String() + "\n"
}

// tallies gives a line for each pocket or counter that the variant has.
func tallies(g *chess.Game) (lines string) {
	for side := range engine.Nobody {
		words := boardwords.Tally(g, side)
		if g.Variant() == chess.Crazyhouse {
			for role, count := range g.Pocket(side) {
				words += strings.Repeat(string(chess.Piece{Side: side, Role: chess.Role(role)}.Letter()), int(count))
			}
			words = "pocket [" + words + "]"
		}
		if words != "" {
			lines += "\n" + side.Title() + ": " + words
		}
	}
	if g.MustCapture() {
		lines += "\n" + g.Mover().Title() + " must capture."
	}
	if lines != "" {
		lines += "\n"
	}
	return lines
}
