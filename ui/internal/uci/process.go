package uci

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

var errSilent = errors.New("no answer")

// Locate gives the whole path of a program that was typed or pasted, so that it holds from any folder.
func Locate(typed string) (string, error) {
	path := strings.Trim(typed, " \t\r\n\ufeff\"'“”")
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(path), "~/") {
		path = filepath.Join(home, path[2:])
	}
	if path == "" {
		return "", errors.New("no engine is named: give its program's path")
	}
	candidates := []string{path}
	if filepath.Base(path) == path {
		// Debian keeps its engines off the PATH of root, and of some desktops.
		candidates = append(candidates, "/usr/games/"+path, "."+string(filepath.Separator)+path)
	}
	for _, candidate := range candidates {
		if found, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(found)
		}
	}
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("the engine %s is not a program that may be run", path)
	}
	return "", fmt.Errorf("there is no engine at %s", path)
}

// A process is a running program, as lines in and out.
type process struct {
	command *exec.Cmd
	in, out *os.File
	lines   chan string   // closed when its output ends
	exited  chan struct{} // closed once command.ProcessState is set
	told    chan struct{} // closed once the last lines are written; nil before the first
}

func startProcess(path string) (*process, error) {
	stdin, in, inErr := os.Pipe()
	out, stdout, outErr := os.Pipe()
	p := &process{command: exec.Command(path), in: in, out: out, lines: make(chan string), exited: make(chan struct{})}
	// Engines look for their books and networks beside themselves.
	p.command.Dir, p.command.Stdin, p.command.Stdout = filepath.Dir(path), stdin, stdout
	hideConsole(p.command)
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = p.command.Start()
	}
	_, _ = stdin.Close(), stdout.Close()
	if err != nil {
		_, _ = in.Close(), out.Close()
		return nil, err
	}
	go func() {
		defer close(p.exited)
		_ = p.command.Wait() // ProcessState tells how it ended
	}()
	go p.read()
	return p, nil
}

// read cuts a line that is absurdly long into pieces.
func (p *process) read() {
	defer close(p.lines)
	for reader := bufio.NewReaderSize(p.out, 64<<10); ; {
		line, _, err := reader.ReadLine()
		if err != nil {
			return
		}
		p.lines <- strings.TrimPrefix(string(line), "\ufeff")
	}
}

// tell never blocks the caller, though the program may have stopped reading. What comes of it shows in the answer.
func (p *process) tell(lines ...string) {
	before, done := p.told, make(chan struct{})
	p.told = done
	go func() {
		defer close(done)
		if before != nil {
			<-before // a stop must not overtake its go
		}
		_, _ = p.in.WriteString(strings.Join(lines, "\n") + "\n")
	}()
}

// await gives the words of the first line that begins with one, after showing those of each line before it.
func (p *process) await(ctx context.Context, word string, patience time.Duration, other func([]string)) ([]string, error) {
	timeout := time.NewTimer(patience)
	defer timeout.Stop()
	for {
		select {
		case line, more := <-p.lines:
			switch words := strings.Fields(line); {
			case !more:
				p.close()
				return nil, fmt.Errorf("has stopped (%v)", p.command.ProcessState)
			case len(words) > 0 && words[0] == word:
				return words[1:], nil
			case len(words) > 0:
				other(words)
			}
		case <-timeout.C:
			return nil, errSilent
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// close asks the program to quit, and then kills it.
func (p *process) close() {
	const grace = 100 * time.Millisecond
	p.tell("quit")
	select {
	case <-p.exited:
	case <-time.After(grace):
		_ = p.command.Process.Kill() // it may have just ended
		<-p.exited
	}
	_, _ = p.in.Close(), p.out.Close()
	for more := true; more; {
		_, more = <-p.lines
	}
}
