package term

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/export"
	"rookery/ui/internal/library"
)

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

func (e exportCommand) exportImported(c *console, lib *library.Library) error {
	g, err := findImported(lib, e.Match)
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
