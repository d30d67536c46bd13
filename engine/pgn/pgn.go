// Package pgn writes chess games in PGN's export format. It knows nothing of matches.
package pgn

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/board"
)

const lineWidth = 79

// A Tag is one line of a game's header.
type Tag struct{ Name, Value string }

// A Move is a move in SAN, with the time that its player had left after it.
type Move struct {
	SAN   string
	Clock *time.Duration // nil in an untimed game
}

// A Game is what PGN holds of one game.
type Game struct {
	Event, Site, White, Black string
	Date                      time.Time
	Variant                   string // empty for standard chess
	Extra                     []Tag
	Start                     *chess.Game
	Moves                     []Move
	Outcome                   engine.Outcome
}

func (g Game) result() string {
	if !g.Outcome.Over() {
		return "*"
	}
	return [...]string{engine.White: "1-0", engine.Black: "0-1", engine.Nobody: "1/2-1/2"}[g.Outcome.Winner]
}

func (g Game) tags() []Tag {
	tags := []Tag{
		{"Event", g.Event}, {"Site", g.Site}, {"Date", g.Date.Format("2006.01.02")}, {"Round", "-"},
		{"White", g.White}, {"Black", g.Black}, {"Result", g.result()},
	}
	if g.Variant != "" {
		tags = append(tags, Tag{"Variant", g.Variant})
	}
	if fen := g.Start.FEN(); fen != board.StartFEN || g.Variant != "" {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", fen})
	}
	return append(tags, g.Extra...)
}

// quoted keeps any text inside its one tag.
func quoted(value string) string {
	oneLine := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, value)
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(oneLine) + `"`
}

func (g Game) tokens() (tokens []string) {
	for i, move := range g.Moves {
		ply := i + int(g.Start.Mover())
		number := g.Start.MoveNumber() + ply/2
		switch {
		case ply%2 == 0:
			tokens = append(tokens, fmt.Sprintf("%d.", number))
		case i == 0 || g.Moves[i-1].Clock != nil:
			tokens = append(tokens, fmt.Sprintf("%d...", number))
		}
		if tokens = append(tokens, move.SAN); move.Clock != nil {
			seconds := int(*move.Clock / time.Second)
			tokens = append(tokens, fmt.Sprintf("{ [%%clk %d:%02d:%02d] }", seconds/3600, seconds/60%60, seconds%60))
		}
	}
	return append(tokens, g.result())
}

func (g Game) String() string {
	var b strings.Builder
	for _, tag := range g.tags() {
		fmt.Fprintf(&b, "[%s %s]\n", tag.Name, quoted(tag.Value))
	}
	column := lineWidth
	for _, token := range g.tokens() {
		separator := " "
		if column += 1 + len(token); column > lineWidth {
			separator, column = "\n", len(token)
		}
		b.WriteString(separator)
		b.WriteString(token)
	}
	return b.String() + "\n\n"
}
