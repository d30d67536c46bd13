package draw

import (
	"bytes"
	"fmt"
	"strings"

	"rookery/engine"
	"rookery/engine/flick"
)

// Discs gives each square two rows of eight columns. A piece is its letter, a capital for White, and its number.
func Discs(pieces []flick.Piece, from engine.Side) string {
	const rows, columns, across = 16, 64, 8 * flick.Span
	var grid [rows][]byte
	for row := range grid {
		light, dark := "        ", " . . . ."
		grid[row] = []byte(strings.Repeat([]string{light + dark, dark + light}[row/2%2], 4))
	}
	for _, p := range pieces {
		at := p.At
		if from == engine.Black {
			at = at.Turned()
		}
		label := string(p.Figure().Letter()) + p.ID.String()[1:]
		line, wanted := grid[(across/2-at.Y)*rows/across], int((across/2+at.X)*columns/across)-1
		// A label gives way to those already drawn, by as little as it can.
		for try := range 2 * columns {
			column := wanted + (try+1)/2*(try%2*2-1)
			if end := column + len(label); column >= 0 && end <= columns && len(bytes.Trim(line[column:end], " .")) == 0 {
				copy(line[column:], label)
				break
			}
		}
	}
	turn, rim := 7*int(from&1), "\n   +"+strings.Repeat("-", columns)+"+"
	var b strings.Builder
	b.WriteString(rim)
	for row, line := range grid {
		fmt.Fprintf(&b, "\n %c |%s|", []byte{' ', '1' + byte((7-row/2)^turn)}[row%2], line)
	}
	b.WriteString(rim + "\n")
	for column := range 8 {
		fmt.Fprintf(&b, "%8c", 'a'+(column^turn))
	}
	return b.String() + "\n"
}

func kingsLine(g *flick.Game) (line string) {
	if g.SetupTime() > 0 {
		return ""
	}
	for side := range engine.Nobody {
		line += fmt.Sprintf("\n%s's king: %d life", side.Title(), g.Life(side))
		if g.Exposed(side) {
			line += ", and exposed!"
		}
	}
	return line + "\n"
}

const flickHelp = `  w3>16384, w3>90deg  shoot piece 3 at an angle, anticlockwise from the direction a1 to h1
  w3>@e8, w3>b12      shoot it at a square, or at a piece
  aim SHOT            show the first contact, without shooting
  K@c2                move the king
While setting up:
  a2a3, shuffle       move a piece, or take the next ready-made formation
  done, setup:…       play the formation shown, or a named or listed one`
