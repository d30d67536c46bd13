package draw

import (
	"fmt"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
	"rookery/ui/internal/boardwords"
)

// drawTowers shows each top piece, a capital for White, with a warrior's mark and the tower's height. Every tower is
// then listed.
func drawTowers(g *tavreli.Game, from engine.Side) string {
	turn := 7 * int(from&1)
	var b, lists strings.Builder
	for row := range 8 {
		rank, line := (7-row)^turn, ""
		for column := range 8 {
			square := chess.SquareAt(column^turn, rank)
			tower := g.Tower(square)
			line += fmt.Sprintf("%-5s", towerCell(tower))
			if len(tower) > 1 {
				fmt.Fprintf(&lists, "\n%v, from the top: %s", square, boardwords.Tower(tower))
			}
		}
		fmt.Fprintf(&b, "\n %d  %s", rank+1, strings.TrimRight(line, " "))
	}
	b.WriteString("\n\n")
	for column := range 8 {
		fmt.Fprintf(&b, "%5c", 'a'+(column^turn))
	}
	if lists.Len() > 0 {
		b.WriteString("\n" + lists.String())
	}
	return b.String() + "\n"
}

func towerCell(tower []tavreli.Piece) string {
	if len(tower) == 0 {
		return "."
	}
	top := tower[0]
	cell := string(top.Kind().Letter() + byte(top.Side())*('a'-'A'))
	if top.Kind() == tavreli.Warrior {
		cell += strings.ToLower(string(top.Mark().Letter()))
	} else if top.Mark() != tavreli.NoKind {
		cell += "~"
	}
	if len(tower) > 1 {
		cell += fmt.Sprint(len(tower))
	}
	return cell
}
