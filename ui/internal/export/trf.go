package export

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"rookery/engine/message"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// TournamentTRF writes FIDE's tournament report file, TRF-16. Players are numbered by their seeds.
func TournamentTRF(t *tourney.Tournament) ([]byte, error) {
	seeds, standings := t.Seeds(), map[lockstep.Key]tourney.Standing{}
	for _, s := range t.Standings() {
		if s.Points.Float() >= 100 {
			return nil, message.Errorf("TRF has no room for %v points", s.Points)
		}
		standings[s.Key] = s
	}
	results, rounds := trfResults(t, seeds)
	date := time.UnixMilli(t.UnixMilli).UTC().Format("2006/01/02")
	lines := []string{
		"012 " + eventOf(t.Charter), "042 " + date, fmt.Sprint("062 ", len(seeds)),
		"092 Individual: " + map[tourney.Format]string{
			tourney.Swiss: "Swiss-System", tourney.RoundRobin: "Round Robin", tourney.DoubleRoundRobin: "Double Round Robin",
			tourney.Knockout: "Knockout", tourney.Arena: "Arena",
		}[t.Format],
		"122 " + t.Conditions.Time.String(),
	}
	for i, p := range seeds {
		s, rating := standings[p.Key], ""
		if p.Rating != 0 {
			rating = fmt.Sprint(p.Rating)
		}
		// Sex, title, federation, FIDE id and date of birth are left blank.
		line := fmt.Appendf(nil, "001 %4d      %-33s %4s %27s%4.1f %4d",
			i+1, lockstep.PlainText(p.Name, lockstep.MaxName), rating, "", s.Points.Float(), s.Rank)
		for round := range rounds {
			line = fmt.Append(line, "  ", cmp.Or(results[p.Key][round], "0000 - Z"))
		}
		lines = append(lines, string(line))
	}
	return []byte(strings.Join(lines, "\r\n") + "\r\n"), nil
}

// trfResults gives each player's by round. The format has one game to a round, so a decider gets a further one, and a
// game of an arena the first after its players' last.
func trfResults(t *tourney.Tournament, seeds []tourney.Player) (results map[lockstep.Key]map[int]string, rounds int) {
	numbers, next := map[lockstep.Key]int{}, map[lockstep.Key]int{}
	results = map[lockstep.Key]map[int]string{}
	for i, p := range seeds {
		numbers[p.Key], results[p.Key] = i+1, map[int]string{}
	}
	firsts := make([]int, len(t.Played))
	for number, round := range t.Played {
		firsts[number], rounds = rounds, rounds+1
		for _, g := range round.Games {
			at := max(firsts[number], next[g.Players[engine.White]], next[g.Players[engine.Black]])
			for side := range engine.Nobody {
				player := g.Players[side]
				results[player][at] = fmt.Sprintf("%4d %c %c", numbers[g.Players[side.Other()]], "wb"[side], trfResult(g, side))
				next[player], rounds = at+1, max(rounds, at+1)
			}
		}
	}
	for _, line := range t.Crosstable() {
		for number, outings := range line.Columns {
			if len(outings) == 1 && outings[0].Side == engine.Nobody {
				results[line.Key][firsts[number]] = fmt.Sprintf("0000 - %c", "ZHU"[outings[0].Points])
			}
		}
	}
	return results, rounds
}

func trfResult(g tourney.Game, side engine.Side) byte {
	switch points := g.Score().For(side); {
	case g.Score() == tourney.Undecided:
		return ' '
	case g.Ruling.NoShow:
		return "-=+"[points]
	default:
		return "0=1"[points]
	}
}
