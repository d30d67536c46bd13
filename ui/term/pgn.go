package term

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"rookery/engine"
	"rookery/engine/pgn"
	"rookery/ui/internal/imports"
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

// encodingFlag is for the commands that read PGN.
type encodingFlag struct {
	Encoding pgn.Encoding `help:"The encoding of text that is not Unicode, such as windows-1251. Defaults to windows-1252." placeholder:"NAME"`
}

func (f encodingFlag) reader(c *console) imports.Reader {
	return imports.Reader{Encoding: f.Encoding, Warn: func(warning error) {
		if errors.As(warning, new(imports.AssumedEncodingError)) {
			warning = fmt.Errorf("%w; if that is wrong, name its encoding, as in --encoding windows-1251", warning)
		}
		c.progressf("")
		c.complain(warning)
	}}
}

type pgnCommand struct {
	encodingFlag
	Files []string `arg:"" name:"file" sep:"none" help:"PGN files; - is standard input."`
}

type gameJSON struct {
	Game     string            `json:"game"`
	Tags     map[string]string `json:"tags"`
	Start    string            `json:"start"`
	Actions  []engine.Action   `json:"actions"`
	Position string            `json:"position"`
	Result   pgn.Result        `json:"result"`
	Warnings []string          `json:"warnings,omitempty"`
}

func gameAsJSON(file string, g *pgn.Game) gameJSON {
	out := gameJSON{
		Game: g.Rules(), Tags: map[string]string{}, Start: g.Start(),
		Actions: g.Actions(), Position: g.End(), Result: g.Result,
	}
	for _, tag := range g.Tags() {
		out.Tags[tag.Name] = tag.Value
	}
	for _, warning := range g.Warnings() {
		out.Warnings = append(out.Warnings, fmt.Sprintf("%s:%v", file, warning))
	}
	return out
}

func (p pgnCommand) Run(c *console) (failure error) {
	var text []byte
	count := 0
	clean := func(name string, in io.Reader) error {
		for g, err := range p.reader(c).Games(name, in) {
			switch {
			case c.failure != nil:
				return nil
			case err != nil:
				c.refuse(err)
				failure = errReported
			case c.json:
				emit(c, gameAsJSON(name, g))
			default:
				text = g.Append(text[:0])
				c.write(text)
			}
			count++
			if count%10_000 == 0 && !isTerminal(c.out) {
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
	encodingFlag
	Files []string `arg:"" name:"file" sep:"none" help:"PGN files, exported records and texts with letters in them; - is standard input."`
}

func (i importCommand) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	importer := collectionOf(library).NewImporter(c.refuse)
	defer importer.Close()
	importer.Reader, importer.Letters = i.reader(c), c.readLetters
	var failure error
	for _, path := range i.Files {
		if err := c.withInput(path, func(name string, in io.Reader) error {
			gauge := imports.NewGauge(context.Background(), in, sizeOf(in))
			importer.Progress = func() { c.progressf("%s%s", percent(gauge.Done()), importer.Words()) }
			// Each batch is stored whole, so Ctrl-C may simply end the program.
			failure = importer.Import(context.Background(), name, gauge)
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

// sizeOf is 0 for a pipe.
func sizeOf(in io.Reader) int64 {
	if file, is := in.(*os.File); is {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

// percent begins a line of progress. It is empty while nothing is known to be done.
func percent(done float64) string {
	if done == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f%%: ", 100*done)
}
