package term

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/export"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/library"
)

type historyCommand struct {
	All bool `help:"Add other players' rated matches, which were fetched for the ratings."`
}

type historyJSON struct {
	Match    string            `json:"match"`
	Date     string            `json:"date"`
	Game     string            `json:"game"`
	Time     string            `json:"time"`
	Rated    bool              `json:"rated"`
	White    string            `json:"white"`
	Black    string            `json:"black"`
	Plies    int               `json:"plies"`
	Outcome  *outcomeJSON      `json:"outcome"`
	Standing lockstep.Standing `json:"standing"`
}

func (h historyCommand) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	read := library.History
	if h.All {
		read = library.All
	}
	history, failure := read()
	for _, s := range history {
		if s.Problem != nil {
			c.complain(s.Problem)
			failure = errReported
			emit(c, struct {
				Match string `json:"match"`
				Error string `json:"error"`
			}{s.ID.String(), s.Problem.Error()})
			continue
		}
		conditions := s.Terms.Conditions
		c.sayf("%s  %s  %s  %s  %s", s.ID.Short(), s.Terms.Date().Format("2006-01-02 15:04"),
			describe.Conditions(conditions), s.Title(inFull), describe.Result(s.Result))
		emit(c, historyJSON{
			s.ID.String(), s.Terms.Date().UTC().Format(time.RFC3339),
			conditions.Game, conditions.Time.String(), conditions.Rated,
			describe.Player(inFull, s.Players[engine.White], s.Local()),
			describe.Player(inFull, s.Players[engine.Black], s.Local()),
			s.Plies, outcomeOf(s.Result.Outcome), s.Result.Standing,
		})
	}
	listed := len(history)
	for g, err := range imports.All(library) {
		listed++
		if c.failure != nil {
			break
		} else if err != nil {
			c.refuse(err)
			failure = errReported
			continue
		}
		c.sayf("%s  imported  %s  %s  %s", g.ID.Short(), g.Occasion(), g.Title(), g.Result)
		emit(c, historyJSON{
			Match: g.ID.String(), Date: g.Tag("Date"), Game: g.Rules(), Time: g.Tag("TimeControl"),
			White: g.Tag("White"), Black: g.Tag("Black"), Plies: g.Plies(),
			Outcome: outcomeOf(g.Outcome()), Standing: describe.Unsigned,
		})
	}
	if listed == 0 && failure == nil {
		c.sayf("No matches yet. Start one with: rookery-cli play standard")
	}
	return failure
}

type exportCommand struct {
	Match string `arg:"" help:"A match id from history, or its first characters."`
	PGN   bool   `help:"Write the moves as PGN, for other chess programs. It carries no signatures."`
}

func (e exportCommand) Run(c *console) error {
	lib, err := c.openLibrary()
	if err != nil {
		return err
	}
	s, err := lib.Find(e.Match)
	if errors.Is(err, library.ErrNoMatch) {
		return e.exportImported(c, lib)
	} else if err != nil {
		return err
	}
	record, _, err := lib.Record(s.ID)
	switch {
	case err != nil:
		return err
	case e.PGN:
		text, err := export.MatchPGN(record.View(), s.Local())
		if err != nil {
			return err
		}
		c.showPGN(s.ID, text)
	case c.json:
		emit(c, struct {
			Match  string `json:"match"`
			Record []byte `json:"record"`
		}{s.ID.String(), record.Share()})
	case isTerminal(c.out):
		return usageError{fmt.Errorf(
			"a record is not text: send it to a file, as in rookery-cli export %[1]s > %[1]s.rookery", s.ID.Short())}
	default:
		c.write(record.Share())
	}
	return nil
}

func (e exportCommand) exportImported(c *console, library *library.Library) error {
	g, err := imports.Find(library, e.Match)
	switch {
	case err != nil:
		return err
	case !e.PGN:
		return fmt.Errorf("%s came as PGN, so it has no signed record: add --pgn", g.ID.Short())
	}
	c.showPGN(g.ID, g.String())
	return nil
}

func (c *console) showPGN(id lockstep.MatchID, text string) {
	c.sayf("%s", strings.TrimSuffix(text, "\n"))
	emit(c, struct {
		Match string `json:"match"`
		PGN   string `json:"pgn"`
	}{id.String(), text})
}

type verifyCommand struct {
	Files []string `arg:"" name:"file" sep:"none" help:"Exported records; - is standard input."`
}

type verdictJSON struct {
	File     string             `json:"file"`
	Match    *string            `json:"match"`
	Valid    bool               `json:"valid"`
	Outcome  *outcomeJSON       `json:"outcome"`
	Standing *lockstep.Standing `json:"standing"`
	Error    string             `json:"error,omitempty"`
}

func (v verifyCommand) Run(c *console) (failure error) {
	for _, name := range v.Files {
		record, err := verifyFile(c, name)
		if err != nil {
			verdict := verdictJSON{File: name, Error: err.Error()}
			if errors.Is(err, lockstep.ErrUnsupported) {
				verdict.Standing = new(lockstep.Standing("unsupported"))
			}
			emit(c, verdict)
			c.complain(err)
			failure = errReported
			continue
		}
		view := record.View()
		emit(c, verdictJSON{name, new(view.ID.String()), true, outcomeOf(view.Result.Outcome), &view.Result.Standing, ""})
		c.sayf("%s: valid. Match %s, %s – %s. %s (%s).", lockstep.PlainText(name, 200), view.ID.Short(),
			view.Players[engine.White].Label(), view.Players[engine.Black].Label(),
			describe.Outcome(view.Result.Outcome), view.Result.Standing)
	}
	return failure
}

func verifyFile(c *console, name string) (*lockstep.Record, error) {
	var data []byte
	var err error
	if name == "-" {
		data, err = io.ReadAll(io.LimitReader(c.in, lockstep.MaxRecord+1))
	} else {
		data, err = archive.ReadFile(name)
	}
	if err != nil {
		return nil, err
	}
	record, err := lockstep.Verify(games.Lookup, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return record, nil
}
