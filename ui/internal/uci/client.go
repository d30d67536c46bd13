package uci

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/games"
	"rookery/lockstep"
)

// Patience is how long an engine may take to start, and to answer once its time for a move is up.
type Patience struct{ Start, Overtime time.Duration }

// UsualPatience lets an engine load a large network from a slow disk.
var UsualPatience = Patience{Start: 15 * time.Second, Overtime: 3 * time.Second}

// An Engine is an outside program that is running. It is not safe for concurrent use.
type Engine struct {
	Name string // plain text
	// Score is the last that the engine reported, for the side that it moved.
	Score engine.Score

	*process
	patience Patience
	options  map[string][]string // by name in lower case, with a combo's values
}

// A FaultError says what an engine did wrong.
type FaultError struct{ Engine, What string }

func (f *FaultError) Error() string { return "the engine " + f.Engine + " " + f.What }

// Start runs a program and learns what it can do. Close it afterwards.
func Start(ctx context.Context, program string, patience Patience) (*Engine, error) {
	path, err := Locate(program)
	if err != nil {
		return nil, err
	}
	e := &Engine{
		Name: lockstep.PlainText(filepath.Base(path), lockstep.MaxName), patience: patience, options: map[string][]string{},
	}
	if e.process, err = startProcess(path); err != nil {
		return nil, &FaultError{e.Name, "cannot be started: " + err.Error()}
	}
	e.tell("uci")
	if _, err := e.await(ctx, "uciok", patience.Start, e.learn); err != nil {
		e.Close()
		return nil, e.blame(err, "does not speak UCI: it gave no uciok in "+patience.Start.String())
	}
	return e, nil
}

// Close ends the program.
func (e *Engine) Close() { e.close() }

func (e *Engine) blame(err error, ifSilent string) error {
	switch {
	case errors.Is(err, errSilent):
		return &FaultError{e.Name, ifSilent}
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	}
	return &FaultError{e.Name, err.Error()}
}

func (e *Engine) learn(words []string) {
	const mostOptions = 1_000
	_, named := split(words, "name")
	name, details := split(named, "type")
	switch {
	case len(name) == 0:
	case words[0] == "id":
		e.Name = lockstep.PlainText(strings.Join(named, " "), lockstep.MaxName)
	case words[0] == "option" && len(e.options) < mostOptions:
		_, values := split(details, "var")
		e.options[strings.ToLower(strings.Join(name, " "))] = values
	}
}

// settings are the commands that make the engine play a game.
func (e *Engine) settings(game string) (lines []string, _ error) {
	entry, _ := games.Find(game)
	d, err := dialectOf(game)
	if err != nil {
		return nil, &FaultError{e.Name, "cannot play " + entry.Title + ": UCI is only for chess and its variants"}
	}
	_, shuffles := e.options[strings.ToLower(chess960Option)]
	offered := e.options[strings.ToLower(variantOption)]
	i := slices.IndexFunc(offered, func(name string) bool { return slices.Contains(d.names, strings.ToLower(name)) })
	if i >= 0 {
		lines = append(lines, setting(variantOption, offered[i]))
	}
	if d.variant == chess.Chess960 && !shuffles || d.variant > chess.Chess960 && i < 0 {
		return nil, lackError{&FaultError{e.Name, "does not play " + entry.Title}}
	}
	if shuffles {
		lines = append(lines, setting(chess960Option, strconv.FormatBool(d.variant == chess.Chess960)))
	}
	return lines, nil
}

type lackError struct{ error }

func (e lackError) Unwrap() error { return e.error }

// Lacks reports an error that says only that a sound engine does not have a game.
func Lacks(err error) bool { return errors.As(err, new(lackError)) }

func setting(name, value string) string { return "setoption name " + name + " value " + value }

// Plays reports why the engine cannot play a game.
func (e *Engine) Plays(game string) error {
	_, err := e.settings(game)
	return err
}

// NewGame readies the engine for a game, with any further options.
func (e *Engine) NewGame(ctx context.Context, game string, options map[string]string) error {
	lines, err := e.settings(game)
	if err != nil {
		return err
	}
	for name, value := range options {
		if _, known := e.options[strings.ToLower(name)]; !known {
			return &FaultError{e.Name, "has no option " + name}
		}
		lines = append(lines, setting(name, value))
	}
	e.tell(append(lines, "ucinewgame", "isready")...)
	if _, err := e.await(ctx, "readyok", e.patience.Start, func([]string) {}); err != nil {
		return e.blame(err, "hangs: it was not ready in "+e.patience.Start.String())
	}
	return nil
}

// Choose gives the engine's legal move after a ply of the game that it was readied for. After an error it can only be
// closed.
func (e *Engine) Choose(ctx context.Context, ply *lockstep.Ply, limit time.Duration) (engine.Action, error) {
	line := ply.Line()
	position := []string{"position fen", line[0].Step.Next.(*chess.Game).FEN(), "moves"}
	for _, played := range line[1:] {
		position = append(position, string(played.Action))
	}
	e.tell(strings.TrimSuffix(strings.Join(position, " "), " moves"),
		fmt.Sprint("go movetime ", max(1, limit.Milliseconds())))
	answer, err := e.await(ctx, "bestmove", limit+e.patience.Overtime/10, e.noteScore)
	if errors.Is(err, errSilent) {
		e.tell("stop")
		answer, err = e.await(ctx, "bestmove", e.patience.Overtime, e.noteScore)
	}
	switch {
	case err != nil:
		return "", e.blame(err, "hangs: it gave no move when it was told to stop")
	case len(answer) == 0 || answer[0] == "(none)" || answer[0] == "0000":
		return "", &FaultError{e.Name, "found no move, though there is one"}
	}
	action, err := ply.Step.Next.(*chess.Game).Parse(answer[0])
	if err != nil {
		return "", &FaultError{e.Name, "played an illegal move: " + lockstep.PlainText(err.Error(), lockstep.MaxChat)}
	}
	return action, nil
}

func (e *Engine) noteScore(words []string) {
	_, rank := split(words, "multipv")
	if _, score := split(words, "score"); len(score) >= 2 && (len(rank) == 0 || rank[0] == "1") {
		n, _ := strconv.ParseInt(score[1], 10, 16) // one that is out of range is clamped
		e.Score = engine.Score(n)
		switch {
		case score[0] == "mate" && n > 0:
			e.Score = engine.Won - 2*e.Score + 1
		case score[0] == "mate":
			e.Score = -engine.Won - 2*e.Score
		}
	}
}
