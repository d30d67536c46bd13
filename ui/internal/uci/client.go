package uci

import (
	"context"
	"errors"
	"fmt"
	"maps"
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

	*process
	patience Patience
	options  map[string][]string // by name in lower case, with the words that declare each
	// kingTakesRook says that castling is written so in the game that it was readied for.
	kingTakesRook bool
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
		e.options[strings.ToLower(strings.Join(name, " "))] = details
	}
}

// variantSettings are the commands that make the engine play a game.
func (e *Engine) variantSettings(game string) (lines []string, _ error) {
	entry, _ := games.Find(game)
	d, err := dialectOf(game)
	if err != nil {
		return nil, &FaultError{e.Name, "cannot play " + entry.Title + ": UCI is only for chess and its variants"}
	}
	_, offered := split(e.options[strings.ToLower(variantOption)], "var")
	i := slices.IndexFunc(offered, func(name string) bool { return slices.Contains(d.names, strings.ToLower(name)) })
	if i >= 0 {
		lines = append(lines, setting(variantOption, offered[i]))
	}
	if d.variant == chess.Chess960 && !e.has(chess960Option) || d.variant > chess.Chess960 && i < 0 {
		return nil, lackError{&FaultError{e.Name, "does not play " + entry.Title}}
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
	_, err := e.variantSettings(game)
	return err
}

// NewGame readies the engine for a game from a start, with any further options.
func (e *Engine) NewGame(ctx context.Context, game string, start engine.Game, options Options) error {
	lines, err := e.variantSettings(game)
	if err != nil {
		return err
	}
	first := start.(*chess.Game)
	e.kingTakesRook = first.Variant() == chess.Chess960 || !first.CastlesAsUsual()
	if e.has(chess960Option) {
		lines = append(lines, setting(chess960Option, strconv.FormatBool(e.kingTakesRook)))
	} else if e.kingTakesRook {
		return lackError{&FaultError{e.Name, "cannot castle as this position does: it lacks " + chess960Option}}
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if !e.has(name) {
			return &FaultError{e.Name, "has no option " + name}
		}
		lines = append(lines, setting(name, options[name]))
	}
	e.tell(append(lines, "ucinewgame", "isready")...)
	if _, err := e.await(ctx, "readyok", e.patience.Start, func([]string) {}); err != nil {
		return e.blame(err, "hangs: it was not ready in "+e.patience.Start.String())
	}
	return nil
}

// A Limit is how long an engine may think. Nodes may end that sooner, unless it is 0.
type Limit struct {
	Time  time.Duration
	Nodes int64
}

// Think gives the engine's legal move after a ply of the game that it was readied for, and the line that it expects.
// The depth is 0 if it gave no score. After an error it can only be closed.
func (e *Engine) Think(ctx context.Context, ply *lockstep.Ply, limit Limit) (thought engine.Thought, _ error) {
	g := ply.Step.Next.(*chess.Game).Undrawn()
	order := fmt.Sprint("go movetime ", max(1, limit.Time.Milliseconds()))
	if limit.Nodes > 0 {
		order += fmt.Sprint(" nodes ", limit.Nodes)
	}
	e.tell(e.position(ply), order)
	var last info
	answer, err := e.await(ctx, "bestmove", limit.Time+e.patience.Overtime/10, last.note)
	if errors.Is(err, errSilent) {
		e.tell("stop")
		answer, err = e.await(ctx, "bestmove", e.patience.Overtime, last.note)
	}
	switch {
	case err != nil:
		return thought, e.blame(err, "hangs: it gave no move when it was told to stop")
	case len(answer) == 0 || answer[0] == "(none)" || answer[0] == nullMove:
		return thought, &FaultError{e.Name, "found no move, though there is one"}
	}
	action, err := g.Parse(answer[0])
	if err != nil {
		return thought, &FaultError{e.Name, "played an illegal move: " + lockstep.PlainText(err.Error(), lockstep.MaxChat)}
	}
	thought = engine.Thought{Score: last.score, Depth: last.depth, Line: readLine(g, last.line)}
	if len(thought.Line) == 0 || thought.Line[0] != action {
		thought.Line = []engine.Action{action}
	}
	return thought, nil
}

// position is the command that sets up the state after a ply.
func (e *Engine) position(ply *lockstep.Ply) string {
	line := ply.Line()
	words := []string{"position fen", line[0].Step.Next.(*chess.Game).FEN(), "moves"}
	for _, played := range line[1:] {
		words = append(words, moveWord(played.Previous.Step.Next.(*chess.Game), played.Action, e.kingTakesRook))
	}
	return strings.TrimSuffix(strings.Join(words, " "), " moves")
}

// An info is what an engine last said of its best line.
type info struct {
	score engine.Score
	depth int
	line  []string
}

func (i *info) note(words []string) {
	const longest = 64
	words, _ = split(words, "string")
	_, rank := split(words, "multipv")
	_, rest := split(words, "score")
	if score, read := readScore(rest); read && (len(rank) == 0 || rank[0] == "1") {
		_, line := split(words, "pv")
		i.score, i.depth, i.line = score, max(1, numberAfter(words, "depth")), line[:min(len(line), longest)]
	}
}
