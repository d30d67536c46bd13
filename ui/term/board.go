package term

import (
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/flick"
)

// drawBoard pictures a state from one side's seat.
func drawBoard(state engine.Game, from engine.Side) string {
	switch g := state.(type) {
	case *chess.Game:
		return drawChess(g, from)
	case *flick.Game:
		return drawDiscs(slices.Collect(g.Pieces()), from) + kingsLine(g)
	}
	return ""
}

func drawChess(g *chess.Game, from engine.Side) string {
	// Seen from Black, both files and ranks run the other way.
	turn := 7 * int(from&1)
	pieces := g.Pieces()
	var b strings.Builder
	for row := range 8 {
		rank := (7 - row) ^ turn
		fmt.Fprintf(&b, "\n %d ", rank+1)
		for column := range 8 {
			letter := byte('.')
			if piece := pieces[chess.SquareAt(column^turn, rank)]; piece.Role != chess.NoRole {
				letter = piece.Letter()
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
