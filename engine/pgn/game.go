// Package pgn reads games of chess, its variants and Tavreli as people and sites save them, and writes them in PGN's
// export format. It knows nothing of matches or files.
package pgn

import (
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/board"
	"rookery/engine/message"
	"rookery/engine/tavreli"
)

// A Result is 1-0, 0-1, 1/2-1/2 or *.
type Result string

// The results.
const (
	WhiteWins Result = "1-0"
	BlackWins Result = "0-1"
	Drawn     Result = "1/2-1/2"
	Unknown   Result = "*"
)

// ResultOf is the result for an outcome.
func ResultOf(o engine.Outcome) Result {
	if !o.Over() {
		return Unknown
	}
	return [...]Result{engine.White: WhiteWins, engine.Black: BlackWins, engine.Nobody: Drawn}[o.Winner]
}

// A Tag is one line of a game's header.
type Tag struct{ Name, Value string }

// A Game is what PGN holds of one game. Every move in it is legal.
type Game struct {
	Result Result

	tags       []Tag // with plain values
	start, end state
	main       line

	warnings  []*Error
	unamended []byte
}

// Holds reports whether a game can be written as PGN.
func Holds(g engine.Game) bool {
	switch g.(type) {
	case *chess.Game, *tavreli.Game:
		return true
	}
	return false
}

// New begins a game from a state for which Holds is true.
func New(start engine.Game, tags []Tag) (_ *Game, err error) {
	var p state
	switch s := start.(type) {
	case *chess.Game:
		p.chess, err = board.ParseFEN(s.Variant(), s.FEN())
	case *tavreli.Game:
		p, err = towersFrom(s.FEN())
	default:
		err = message.Errorf("this game cannot be written as PGN")
	}
	g := &Game{Result: Unknown, start: p, end: p}
	for _, t := range tags {
		g.tags = append(g.tags, Tag{t.Name, plain(t.Value)})
	}
	return g, err
}

// Play adds a move, and a comment if that is not empty.
func (g *Game) Play(action engine.Action, comment string) error {
	var legal board.MoveList
	g.end.generate(&legal)
	m, err := g.end.advance(&legal, string(action))
	if err == nil {
		g.main.add(m)
		g.main.remark(plain(comment))
	}
	return err
}

// Tag is the value of a tag, or empty.
func (g *Game) Tag(name string) string {
	if i := g.find(name); i >= 0 {
		return g.tags[i].Value
	}
	return ""
}

// SetTag adds a tag, or changes its value.
func (g *Game) SetTag(name, value string) {
	if i := g.find(name); i >= 0 {
		g.tags[i].Value = plain(value)
	} else {
		g.tags = append(g.tags, Tag{name, plain(value)})
	}
}

func (g *Game) find(name string) int {
	return slices.IndexFunc(g.tags, func(t Tag) bool { return t.Name == name })
}

// Tags lists them as they were read. In writing, Result, Variant, SetUp and FEN come from the game itself.
// A value may share memory with much of the input, so copy one that is to be kept for long.
func (g *Game) Tags() []Tag { return slices.Clone(g.tags) }

// Rules is the game's name in the catalogue.
func (g *Game) Rules() string { return g.start.name() }

// Recount gives the first state, from which the actions can be played even past an automatic draw.
func (g *Game) Recount() (engine.Game, error) {
	if g.start.towers != nil {
		return g.start.towers, nil
	}
	return chess.Rules{Variant: g.start.chess.Variant()}.Recount(g.Start())
}

// Start is the first position, as a FEN.
func (g *Game) Start() string { return g.start.fen() }

// End is the position after the main line, as a FEN.
func (g *Game) End() string { return g.end.fen() }

// Actions lists the main line.
func (g *Game) Actions() []engine.Action {
	actions := make([]engine.Action, 0, g.main.plies)
	for n := range g.main.start().Line() {
		actions = append(actions, g.action(n.Move))
	}
	return actions
}

// Plies is the length of the main line.
func (g *Game) Plies() int { return g.main.plies }
