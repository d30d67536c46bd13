package describe

import (
	"fmt"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
)

// NameColumn is that of a crosstable's names.
const NameColumn = 2

// Crosstable gives the heads of its columns, and a row for each player.
func Crosstable(names person.Namer, t *tourney.Tournament) (head []string, rows [][]string) {
	lines := t.Crosstable()
	for i, line := range lines {
		row := []string{strconv.Itoa(i + 1), strconv.Itoa(line.Rank), names.Name(person.In(t, line.Key)), line.Points.String()}
		head = []string{words.Say("No."), words.Say("Place"), words.Say("Player"), words.Say("Points")}
		for column, played := range line.Columns {
			head, row = append(head, strconv.Itoa(column+1)), append(row, outings(played))
		}
		if t.Format == tourney.Swiss {
			head, row = append(head, words.Say("Buchholz")), append(row, line.Buchholz.String())
		}
		if t.Format != tourney.Knockout {
			head, row = append(head, words.Say("S-B")), append(row, fmt.Sprint(line.SonnebornBerger))
		}
		rows = append(rows, row)
	}
	return head, rows
}

// CrosstableKey explains the cells.
func CrosstableKey() string {
	return words.Say("3w1 is a game against number 3, as White, for 1 point. A forfeit is + or −.")
}

func outings(played []tourney.Outing) string {
	var cells []string
	for _, o := range played {
		points := o.Points.String()
		switch {
		case o.Side == engine.Nobody:
			cells = append(cells, words.Say("bye %s", points))
			continue
		case o.Game.Score() == tourney.Undecided:
			points = "…"
		case o.Game.Ruling.NoShow:
			points = map[bool]string{true: "+", false: "−"}[o.Points > 0]
		}
		cells = append(cells, [...]string{words.Say("%dw%s", o.Opponent, points), words.Say("%db%s", o.Opponent, points)}[o.Side])
	}
	return strings.Join(cells, " ")
}
