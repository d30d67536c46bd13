package export

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/person"
)

// formula finds what a spreadsheet would calculate. Where lists are separated by semicolons, a cell begins after each.
var formula = regexp.MustCompile(`(^|;)([\s"]*[-+=@－＋＝＠])`)

func asText(cell string) string { return formula.ReplaceAllString(cell, "$1'$2") }

// TournamentCSV writes the standings, with a column for each round, or in an arena for each of a player's games.
func TournamentCSV(t *tourney.Tournament) []byte {
	standings := t.Crosstable()
	rows := [][]string{{"number", "rank", "name", "player", "points", "buchholz", "sonneborn_berger", "wins", "withdrawn"}}
	for round := range columnsOf(standings) {
		rows[0] = append(rows[0], fmt.Sprint("round_", round+1))
	}
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	for i, s := range standings {
		row := []string{
			strconv.Itoa(i + 1), strconv.Itoa(s.Rank), asText(lockstep.PlainText(s.Name, lockstep.MaxName)), s.Key.String(),
			number(s.Points.Float()), number(s.Buchholz.Float()), number(s.SonnebornBerger),
			strconv.Itoa(s.Wins), strconv.FormatBool(s.Withdrawn),
		}
		for _, outings := range s.Columns {
			row = append(row, roundCell(outings))
		}
		rows = append(rows, row)
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // a buffer takes everything
	// Excel reads a file without this mark in the system's old code page.
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return slices.Concat([]byte("\ufeff"), out.Bytes())
	}
	return out.Bytes()
}

func columnsOf(lines []tourney.Line) int {
	if len(lines) == 0 {
		return 0
	}
	return len(lines[0].Columns)
}

// roundCell is in words, such as "won as White against 3", as a spreadsheet takes 1-0 for a date.
func roundCell(outings []tourney.Outing) string {
	var cells []string
	for _, o := range outings {
		if o.Side == engine.Nobody {
			cells = append(cells, [...]string{
				tourney.NoLeave: "bye", tourney.SitsOut: "sat out", tourney.HalfBye: "half-point bye",
			}[o.Leave])
			continue
		}
		verb := [...]string{"lost", "drew", "won"}[o.Points]
		if o.Game.Score() == tourney.Undecided {
			verb = "undecided"
		}
		cell := fmt.Sprintf("%s as %s against %d", verb, o.Side.Title(), o.Opponent)
		if basis := o.Game.Basis(); basis != "" && basis != string(lockstep.Proved) {
			cell += " (" + basis + ")"
		}
		cells = append(cells, cell)
	}
	return strings.Join(cells, ", then ")
}

// TournamentPGN writes every game with its score. One that was not played, or whose moves PGN cannot hold, has only its
// tags.
func TournamentPGN(t *tourney.Tournament) ([]byte, error) {
	var out []byte
	for _, round := range t.Played {
		for _, g := range round.Games {
			game, err := gamePGN(t, g)
			if err != nil {
				return nil, message.Errorf("round %d, board %d: %w", g.Board.Round, g.Board.Number, err)
			}
			game.Result = pgn.Result(g.Score().String())
			if g.Score() == tourney.BothLose {
				game.Result = pgn.Unknown
			}
			game.SetTag("Termination", string(boardTermination(g)))
			out = game.Append(out)
		}
	}
	return out, nil
}

func boardTermination(g tourney.Game) termination {
	switch {
	case g.Score() == tourney.Undecided:
		return unterminated
	case g.Ruling.Score == tourney.Undecided:
		return terminationOf(g.Result)
	case g.Ruling.NoShow:
		return abandoned
	case g.ByHand():
		return endedNormally
	}
	return adjudication
}

func gamePGN(t *tourney.Tournament, g tourney.Game) (*pgn.Game, error) {
	tags := []pgn.Tag{
		{Name: "Event", Value: eventOf(t.Charter)}, {Name: "Site", Value: "Rookery"},
		{Name: "Date", Value: time.UnixMilli(t.UnixMilli).UTC().Format("2006.01.02")},
		{Name: "Round", Value: fmt.Sprintf("%d.%d", g.Board.Round, g.Board.Number)},
		{Name: "White", Value: person.In(t, g.Players[engine.White]).Label()},
		{Name: "Black", Value: person.In(t, g.Players[engine.Black]).Label()},
	}
	if basis := g.Basis(); basis != "" {
		tags = append(tags, pgn.Tag{Name: "Standing", Value: basis})
	}
	if g.Record != nil {
		record, err := lockstep.Verify(games.Lookup, g.Record)
		if err != nil {
			return nil, err
		}
		if v := record.View(); v.Started() && pgn.Holds(v.Starts()[0]) {
			others := slices.DeleteFunc(matchTags(v, false), func(tag pgn.Tag) bool {
				return slices.ContainsFunc(tags, func(own pgn.Tag) bool { return own.Name == tag.Name })
			})
			return movesPGN(v, append(tags, others...))
		}
		tags = append(tags, pgn.Tag{Name: "Match", Value: g.Match.String()})
	}
	chess, _ := games.Lookup("standard", 1)
	start, err := chess.Start(engine.Setup{})
	if err != nil {
		return nil, err
	}
	return pgn.New(start[0], append(tags, pgn.Tag{Name: "Game", Value: titleOf(t.ConditionsOf(g).Game)}))
}

func titleOf(game string) string {
	entry, _ := games.Find(game)
	return cmp.Or(entry.Title, game)
}

func eventOf(c tourney.Charter) string {
	title := cmp.Or(strings.TrimSpace(c.Title), titleOf(c.Conditions.Game)+" tournament")
	return lockstep.PlainText(title, tourney.MaxTitle)
}
