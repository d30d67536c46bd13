package projector

import (
	"cmp"
	"strconv"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
)

func nameCell(t *tourney.Tournament, names person.Namer, key lockstep.Key) cell {
	player := person.In(t, key)
	return cell{names.Name(player), names.Mark(player)}
}

func standingRows(t *tourney.Tournament, names person.Namer) (rows [][]cell) {
	for i, s := range t.Standings() {
		row := []cell{{text: strconv.Itoa(s.Rank)}, nameCell(t, names, s.Key), {text: s.Points.String()}}
		if len(t.Played) == 0 {
			row[0].text, row[2].text = strconv.Itoa(i+1), ""
		}
		rows = append(rows, row)
	}
	return rows
}

// pairingRows has only the open games of an arena.
func pairingRows(t *tourney.Tournament, names person.Namer) (rows [][]cell) {
	for _, g := range t.Current().Games {
		score := cmp.Or(describe.BareScore(g), "–")
		switch {
		case g.NeedsRuling():
			score = "?"
		case !g.Open() && t.Format == tourney.Arena:
			continue
		}
		rows = append(rows, []cell{
			{text: strconv.Itoa(g.Board.Number)}, nameCell(t, names, g.Players[engine.White]),
			{text: score}, nameCell(t, names, g.Players[engine.Black]),
		})
	}
	for _, r := range t.Current().Idle() {
		rows = append(rows, []cell{{}, nameCell(t, names, r.Player), {}, {text: describe.Leave(r.Leave)}})
	}
	return rows
}
