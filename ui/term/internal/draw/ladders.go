package draw

import (
	"fmt"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/internal/boardwords"
)

const ladderHelp = `A square is its floor and its name, like +1e4. Other actions:
  0e1:0f1:+1c3        take a ladder: from, the ladder, the exit
  0d4*0d7             fire a laser at the first enemy in that direction
  pawns, R@0a1        summon three pawns, or a piece; flagpawns in Capture the Flag
  air@+1, tank@0d4    call an airstrike on a floor, or the tanks that a piece holds`

var pickupSigns = [...]byte{
	ladders.Rail: '=', ladders.Prism: '%', ladders.Star: '*', ladders.Mystery: '?',
	ladders.Life: '+', ladders.Tank: 'T', ladders.Airstrike: 'A',
}

// drawFloors shows the floors in two bands, so that they fit 80 columns, and then where the ladders lead and what the
// sides hold.
func drawFloors(lanes []engine.Game, from engine.Side) string {
	gameOn := func(f ladders.Floor) *ladders.Game { return lanes[int(f)%len(lanes)].(*ladders.Game) }
	var b strings.Builder
	for _, band := range [][]ladders.Floor{
		{ladders.Ground, ladders.Ground + 1, ladders.Ground + 2}, {ladders.Ground - 1, ladders.Ground - 2},
	} {
		var rows [10]string
		for _, f := range band {
			for i, row := range floorRows(gameOn(f), f, from) {
				rows[i] += fmt.Sprintf("%-25s", row)
			}
		}
		for _, row := range rows {
			b.WriteString("\n" + strings.TrimRight(row, " "))
		}
		b.WriteString("\n")
	}
	b.WriteString("\n= rail  % prism  * star  ? mystery  + life  T tank  A airstrike  ! armed\n")
	if g := gameOn(ladders.Ground); g.Mode() != ladders.Classic {
		b.WriteString("# ladder" +
			map[ladders.Mode]string{
				ladders.Escape: "  O gate", ladders.Siege: "  O keep", ladders.Flag: "  F flag  O its home  ^ carrier",
			}[g.Mode()])
		b.WriteString(ladderLines(g, from) + "\n")
	}
	for lane := range lanes {
		for side := range engine.Nobody {
			g := lanes[lane].(*ladders.Game)
			if words := boardwords.Holdings(g, side); len(words) > 0 && g.Mode() == ladders.Classic {
				fmt.Fprintf(&b, "%s on %v: %s\n", side.Title(), g.Ground(), strings.Join(words, "; "))
			} else if len(words) > 0 {
				fmt.Fprintf(&b, "%s: %s\n", side.Title(), strings.Join(words, "; "))
			}
		}
	}
	return b.String()
}

func floorRows(g *ladders.Game, f ladders.Floor, from engine.Side) []string {
	turn, title, files := 7*int(from&1), "    Floor "+f.String(), "   "
	if g.Mode() == ladders.Classic {
		title = "    Board " + f.String()
	} else if !g.Unlocked(f) {
		title += ", locked"
	}
	rows := []string{title}
	for i := range 8 {
		rank := (7 - i) ^ turn
		row := fmt.Appendf(nil, " %d  ", rank+1)
		for column := range 8 {
			row = append(row, floorCell(g.At(f.At(chess.SquareAt(column^turn, rank))))...)
		}
		rows, files = append(rows, string(row)), fmt.Sprintf("%s %c", files, 'a'+(i^turn))
	}
	return append(rows, files)
}

func floorCell(c ladders.Cell) string {
	switch piece := string(c.Piece.Letter()); {
	case c.Piece.Role != chess.NoRole && c.Carrier:
		return piece + "^"
	case c.Piece.Role != chess.NoRole && (c.Laser.Shots > 0 || c.Tanks > 0):
		return piece + "!"
	case c.Piece.Role != chess.NoRole:
		return piece + " "
	case c.Ladder:
		return "# "
	case c.Pickup != ladders.NoPickup:
		return string(pickupSigns[c.Pickup]) + " "
	case c.Flag != engine.Nobody:
		return "F "
	case c.Goal != engine.Nobody:
		return "O "
	}
	return ". "
}

// ladderLines says beside which ladder each one of an unlocked floor lets a side out.
func ladderLines(g *ladders.Game, side engine.Side) string {
	text, count := "\n"+side.Title()+"'s ladders:", 0
	for s := range ladders.NoSquare {
		if g.At(s).Ladder && g.Unlocked(s.Floor()) {
			count++
			if count%5 == 0 {
				text += "\n"
			}
			text += fmt.Sprintf("  %v to %v", s, g.Arrival(s, side))
		}
	}
	return text
}
