package term

import (
	"context"
	"errors"
	"io"
	"os"

	"rookery/engine"
	"rookery/engine/pgn"
	"rookery/ui/internal/app"
)

// withInput opens a file, or standard input for -, and gives the name by which errors call it.
func (c *console) withInput(path string, use func(name string, in io.Reader) error) error {
	if path == "-" {
		return use("standard input", c.in)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(path, file)
}

// refuse reports one thing that could not be read, while the command goes on.
func (c *console) refuse(err error) {
	report := struct {
		Error string `json:"error"`
		Line  int    `json:"line,omitempty"`
	}{Error: err.Error()}
	if placed, ok := errors.AsType[*pgn.Error](err); ok {
		report.Line = placed.Line
	}
	emit(c, report)
	c.progressf("")
	c.complain(err)
}

type pgnCommand struct {
	Files []string `arg:"" name:"file" sep:"none" help:"PGN files; - is standard input."`
}

type gameJSON struct {
	Game     string            `json:"game"`
	Tags     map[string]string `json:"tags"`
	Start    string            `json:"start"`
	Actions  []engine.Action   `json:"actions"`
	Position string            `json:"position"`
	Result   pgn.Result        `json:"result"`
}

func (p pgnCommand) Run(c *console) (failure error) {
	var text []byte
	count := 0
	clean := func(name string, in io.Reader) error {
		for g, err := range app.ReadPGN(name, in) {
			switch {
			case c.failure != nil:
				return nil
			case err != nil:
				c.refuse(err)
				failure = errReported
			case c.json:
				tags := map[string]string{}
				for _, tag := range g.Tags() {
					tags[tag.Name] = tag.Value
				}
				emit(c, gameJSON{g.Rules(), tags, g.Start(), g.Actions(), g.End(), g.Result})
			default:
				text = g.Append(text[:0])
				c.write(text)
			}
			if count++; count%10_000 == 0 && !isTerminal(c.out) {
				c.progressf("%d games", count)
			}
		}
		return nil
	}
	for _, path := range p.Files {
		if err := c.withInput(path, clean); err != nil {
			c.refuse(err)
			failure = errReported
		}
	}
	c.progressf("")
	return failure
}

type importCommand struct {
	Files []string `arg:"" name:"file" sep:"none" help:"PGN files and exported records; - is standard input."`
}

func (i importCommand) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	importer := library.Importer(c.refuse)
	defer importer.Close()
	importer.Progress = func() { c.progressf("%s", importer.Words()) }
	var failure error
	for _, path := range i.Files {
		if err := c.withInput(path, func(name string, in io.Reader) error {
			// Each batch is stored whole, so Ctrl-C may simply end the program.
			failure = importer.Import(context.Background(), name, in)
			return nil
		}); err != nil {
			importer.Refuse(err)
		}
		if failure != nil {
			break
		}
	}
	c.progressf("")
	c.sayf("%s.", importer.Words())
	emit(c, struct {
		Added   int `json:"added"`
		Known   int `json:"known"`
		Refused int `json:"refused"`
	}{importer.Added, importer.Known, importer.Refused})
	if failure == nil && importer.Refused > 0 {
		return errReported
	}
	return failure
}
