package export

import (
	"bytes"
	_ "embed"
	"html/template"
	"slices"
	"strconv"
	"sync"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
)

// A Use is what a page of results is for.
type Use uint8

// The uses.
const (
	Printed Use = iota // with every round
	Live               // it reloads itself, and begins with the games that are being played
)

//go:embed results.html
var resultsSource string

var resultsTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(resultsSource))
})

type resultsPage struct {
	Title, Subtitle, Announcement string
	Language                      words.Language
	Reloads                       bool
	Tables                        []resultsTable
}

// A resultsTable has its names in the columns that Named marks.
type resultsTable struct {
	Caption, Note string
	Head          []string
	Named         map[int]bool
	Rows          [][]string
}

// TournamentHTML writes the pairings and the standings as one page, which needs no other file and runs no script.
func TournamentHTML(t *tourney.Tournament, use Use) []byte {
	names := person.Namer{}.With(person.Field(t)...)
	page := resultsPage{
		Language: words.Spoken(),
		Title:    describe.Tournament(t.Charter),
		Subtitle: describe.List(describe.Progress(t), describe.Charter(t.Charter), describe.Day(time.UnixMilli(t.UnixMilli))),
		Tables:   []resultsTable{crosstable(t, names)},
	}
	for number := range t.Played {
		page.Tables = append(page.Tables, roundTable(t, names, number, use))
	}
	if use == Live {
		slices.Reverse(page.Tables[1:])
		page.Reloads, page.Announcement = true, lockstep.PlainText(t.Announcement.Text, tourney.MaxAnnouncement)
	}
	if use == Live && !t.Over && len(t.Played) > 0 {
		slices.Reverse(page.Tables[:2])
	}
	var out bytes.Buffer
	if err := resultsTemplate().Execute(&out, page); err != nil {
		panic(err) // the template is part of the program
	}
	return out.Bytes()
}

func crosstable(t *tourney.Tournament, names person.Namer) resultsTable {
	head, rows := describe.Crosstable(names, t)
	return resultsTable{
		Caption: words.Say("Standings"), Note: describe.CrosstableKey(), Head: head,
		Named: map[int]bool{describe.NameColumn: true}, Rows: rows,
	}
}

func roundTable(t *tourney.Tournament, names person.Namer, number int, use Use) resultsTable {
	round, name := t.Played[number], func(key lockstep.Key) string { return names.Name(person.In(t, key)) }
	table := resultsTable{
		Caption: describe.Round(t, number+1), Named: map[int]bool{1: true, 2: true},
		Head: []string{words.Say("Board"), describe.Side(engine.White), describe.Side(engine.Black), words.Say("Result")},
	}
	for _, g := range round.Games {
		if use == Live && t.Format == tourney.Arena && !t.Over && !g.Open() {
			continue
		}
		table.Rows = append(table.Rows, []string{
			strconv.Itoa(g.Board.Number), name(g.Players[engine.White]), name(g.Players[engine.Black]),
			describe.Board(t, g),
		})
	}
	for _, r := range round.Idle() {
		table.Rows = append(table.Rows, []string{"", name(r.Player), "", describe.Leave(r.Leave)})
	}
	return table
}
