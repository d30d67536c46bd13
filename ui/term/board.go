package term

import (
	"fmt"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
)

// drawBoard pictures a state from one side's seat.
func drawBoard(state engine.Game, from engine.Side) string {
	g, ok := state.(*chess.Game)
	if !ok {
		return ""
	}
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
