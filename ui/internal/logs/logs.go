// Package logs keeps what log/slog is given in a bounded file in the home, with any crash, as evidence for a report.
// Whatever looks like a key or an invite is cut short on its way there. It knows nothing of what is logged.
package logs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"rookery/ui/internal/version"
)

// maxFile bounds each of the two files: the one that is written, and the one before it.
const maxFile = 512 << 10

func pathsIn(dir string) (current, previous, crash string) {
	current = filepath.Join(dir, "log.txt")
	return current, filepath.Join(dir, "log.old.txt"), filepath.Join(dir, "crash.txt")
}

var (
	secret = regexp.MustCompile(`(\b[0-9a-fA-F]{6})[0-9a-fA-F]{26,}|(12D3KooW\w{4})\w+|(rookery:)\w{16,}`)
	// A trace shows the first bytes of each argument, which may be a secret.
	arguments = regexp.MustCompile(`(?m)\([{?.,} ]*0x[^()]*\)$`)
)

// A sink is wherever the log goes at the moment. It drops what it cannot write: a log must never stop a game.
type sink struct {
	mu sync.Mutex
	to io.Writer
}

func (s *sink) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.to != nil {
		_, _ = s.to.Write(secret.ReplaceAll(line, []byte("$1$2$3…")))
	}
	return len(line), nil
}

// use gives the way to stop, which does nothing if another writer has taken over.
func (s *sink) use(w io.Writer) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.to = w
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.to == w {
			s.to = nil
		}
	}
}

var file, screen sink

// debugWhilePrinting spares the formatting of lines that nobody would see.
type debugWhilePrinting struct{ slog.Handler }

func (debugWhilePrinting) Enabled(context.Context, slog.Level) bool {
	screen.mu.Lock()
	defer screen.mu.Unlock()
	return screen.to != nil
}

// Begin takes over slog's default logger, which is silent until Print or Keep. Package log stays as it is, since
// libraries write to it what we have not vetted.
var Begin = sync.OnceFunc(func() {
	writer, flags := log.Writer(), log.Flags()
	slog.SetDefault(slog.New(slog.NewMultiHandler(
		slog.NewTextHandler(&file, nil), debugWhilePrinting{slog.NewTextHandler(&screen, nil)})))
	log.SetOutput(writer)
	log.SetFlags(flags)
})

// Print also shows the log as it is written, with what is too frequent for the file.
func Print(w io.Writer) (stop func()) {
	Begin()
	return screen.use(w)
}

// Keep writes the log into a home, which the program must hold.
func Keep(dir string) (stop func()) {
	Begin()
	current, previous, crash := pathsIn(dir)
	leave := file.use(&rotating{current, previous})
	if trace, _ := os.ReadFile(crash); len(trace) > 0 {
		slog.Error("the last run crashed")
		_, _ = file.Write(arguments.ReplaceAll(trace[:min(len(trace), maxFile/4)], []byte("(…)")))
	}
	if out, err := os.OpenFile(crash, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err == nil {
		_ = debug.SetCrashOutput(out, debug.CrashOptions{}) // a crash is still printed
		_ = out.Close()                                     // the runtime holds a copy
	}
	slog.Info("started", "version", version.Number, "system", runtime.GOOS+"/"+runtime.GOARCH)
	return func() {
		slog.Info("stopped")
		leave()
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
		_ = os.Remove(crash) // an empty one says nothing
	}
}

// rotating opens its file for each line. Lines are rare, and Windows cannot rename a file that is open.
type rotating struct{ current, previous string }

func (r *rotating) Write(line []byte) (int, error) {
	if info, err := os.Stat(r.current); err == nil && info.Size()+int64(len(line)) > maxFile {
		if err := os.Rename(r.current, r.previous); err != nil {
			return 0, err
		}
	}
	out, err := os.OpenFile(r.current, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return 0, err
	}
	n, err := out.Write(line[:min(len(line), maxFile)])
	return n, errors.Join(err, out.Close())
}

// Read gives all that a home's log holds, the oldest line first.
func Read(dir string) ([]byte, error) {
	current, previous, _ := pathsIn(dir)
	older, err := os.ReadFile(previous)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	newer, err := os.ReadFile(current)
	return slices.Concat(older, newer), err
}
