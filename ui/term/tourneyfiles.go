package term

import (
	"errors"
	"time"

	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/export"
	"rookery/ui/internal/tournament"
)

type tourneyList struct{}

func (tourneyList) Run(c *console) (failure error) {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	all := tournament.List(library.Dir)
	for _, s := range all {
		if s.Problem != nil {
			c.refuse(s.Problem)
			failure = errReported
			continue
		}
		date := time.UnixMilli(s.Charter.UnixMilli)
		c.sayf("%s  %s  %s  %s", s.ID.Short(), date.Format("2006-01-02 15:04"),
			describe.Tournament(s.Charter), describe.Charter(s.Charter))
		emit(c, struct {
			posterJSON
			Date string `json:"date"`
		}{posterOf(s.ID, s.Organiser, s.Charter), date.UTC().Format(time.RFC3339)})
	}
	if len(all) == 0 {
		c.sayf("No tournaments yet. Run one with: rookery-cli tourney host standard --time 3+2")
	}
	return failure
}

type storedTournament struct {
	Tournament string `arg:"" optional:"" help:"An id from tourney list, or its first characters. Defaults to the latest."`
}

func (s storedTournament) read(c *console) (*tourney.Tournament, error) {
	library, err := c.openLibrary()
	if err != nil {
		return nil, err
	}
	stored, err := tournament.Find(library.Dir, s.Tournament)
	if err != nil {
		return nil, err
	}
	return tournament.Read(library.Dir, stored.ID)
}

type tourneyStandings struct{ storedTournament }

func (s tourneyStandings) Run(c *console) error {
	t, err := s.read(c)
	if err == nil {
		c.tellStandings(t, "standings")
	}
	return err
}

type tourneyExport struct {
	storedTournament
	PGN  bool `xor:"format" help:"Every game, with its moves if PGN can hold them."`
	CSV  bool `xor:"format" name:"csv" help:"The standings, with a column for each round."`
	HTML bool `xor:"format" name:"html" help:"The crosstable and every round, as one page to print."`
	TRF  bool `xor:"format" name:"trf" help:"FIDE's tournament report file."`
}

func (e tourneyExport) Run(c *console) error {
	if !e.PGN && !e.CSV && !e.HTML && !e.TRF {
		return usageError{errors.New("choose --pgn or --csv, or --html or --trf")}
	}
	t, err := e.read(c)
	if err != nil {
		return err
	}
	var format string
	var text []byte
	switch {
	case e.CSV:
		format, text = "csv", export.TournamentCSV(t)
	case e.HTML:
		format, text = "html", export.TournamentHTML(t, export.Printed)
	case e.TRF:
		format = "trf"
		text, err = export.TournamentTRF(t)
	default:
		format = "pgn"
		text, err = export.TournamentPGN(t)
	}
	if err != nil {
		return err
	}
	emit(c, map[string]string{"tournament": t.ID.String(), format: string(text)})
	if !c.json {
		c.write(text)
	}
	return nil
}
