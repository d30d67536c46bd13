package term

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	xterm "golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/tournament"
)

// A console is a command's surroundings: its streams and the flags that all commands share.
type console struct {
	in          io.Reader
	out, errOut io.Writer
	json        bool
	home        string
	opened      *home.Home             // nil until a command opens it
	settings    home.Settings          // of that home
	tournament  *tournament.Tournament // nil unless the match is one of its games
	pausing     bool                   // the player is not ready for its next game
	failure     error                  // the first failed write

	reading sync.Once
	typed   chan string
	held    string // a line that has been read and waits for its moment, which may come after the match
}

func (c *console) write(data []byte) {
	if _, err := c.out.Write(data); err != nil && c.failure == nil {
		c.failure = fmt.Errorf("cannot write the output: %w", err)
	}
}

// sayf prints a line for people, and nothing with --json.
func (c *console) sayf(format string, args ...any) {
	if !c.json {
		c.write(fmt.Appendf(nil, format+"\n", args...))
	}
}

// emit prints an object with --json, and nothing without.
func emit[Object any](c *console, object Object) {
	if c.json {
		var line bytes.Buffer
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false) // a shot has a > in it
		c.failure = errors.Join(c.failure, encoder.Encode(object))
		c.write(line.Bytes())
	}
}

// complain prints an error as one plain line, whatever file names and strangers have put in it.
func (c *console) complain(err error) {
	const maxLine = 1_000
	_, _ = fmt.Fprintln(c.errOut, "rookery-cli:", lockstep.PlainText(strings.ReplaceAll(err.Error(), "\n", "; "), maxLine))
}

// progressf shows passing news on a terminal. An empty format clears it.
func (c *console) progressf(format string, args ...any) {
	if !c.json && isTerminal(c.errOut) {
		_, _ = fmt.Fprintf(c.errOut, "\r\x1b[K"+format, args...)
	}
}

func isTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && xterm.IsTerminal(int(file.Fd()))
}

// lines gives the lines of input that are not blank, and is closed at the end. It takes a byte-order mark,
// UTF-16 and any line ends, and cuts a line that is absurdly long into pieces.
func (c *console) lines() <-chan string {
	c.reading.Do(func() {
		c.typed = make(chan string)
		in := c.in
		if !isTerminal(in) {
			in = transform.NewReader(in, unicode.BOMOverride(transform.Nop))
		}
		go func() {
			defer close(c.typed)
			scanner := bufio.NewScanner(in)
			scanner.Split(splitLines)
			for scanner.Scan() {
				if line := strings.TrimSpace(scanner.Text()); line != "" {
					c.typed <- line
				}
			}
		}()
	})
	return c.typed
}

func splitLines(data []byte, atEOF bool) (advance int, line []byte, _ error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	if atEOF && len(data) > 0 || len(data) >= bufio.MaxScanTokenSize {
		return len(data), data, nil
	}
	return 0, nil, nil
}

func (c *console) openLibrary() (*library.Library, error) {
	dir, err := home.Locate(c.home)
	return home.OpenLibrary(dir), err
}

func (c *console) openHome() (*home.Home, error) {
	dir, err := home.Locate(c.home)
	if err != nil {
		return nil, err
	}
	h, err := home.Open(dir)
	switch {
	case errors.Is(err, disk.ErrInUse):
		return nil, fmt.Errorf("%w; close that one, or play as somebody else with --home DIR", err)
	case errors.As(err, new(*home.LostIdentityError)):
		return nil,
			fmt.Errorf(
				"%w; bring it back with rookery-cli identity restore FILE, or start anew with rookery-cli identity new",
				err)
	case err == nil && h.Settings.Problem != nil:
		return nil, errors.Join(h.Settings.Problem, h.Close())
	case err == nil:
		c.opened, c.settings = h, h.Settings.Get()
	}
	return h, err
}

type outcomeJSON struct {
	Winner *string       `json:"winner"`
	Reason engine.Reason `json:"reason"`
}

func outcomeOf(o engine.Outcome) *outcomeJSON {
	switch {
	case !o.Over():
		return nil
	case o.Winner == engine.Nobody:
		return &outcomeJSON{Reason: o.Reason}
	}
	return &outcomeJSON{new(o.Winner.String()), o.Reason}
}

// list makes a nil slice print as [] and not as null.
func list[T any](items []T) []T { return append([]T{}, items...) }
